package localapi

import (
	"encoding/json"
	"io"
	"net/http"

	"errand/backend/api"
	"errand/backend/internal/serve/mcpserver"
	"errand/backend/internal/work/runner"
)

// serveMCP turns a request, whose body holds the client's options, into a stream of MCP messages.
func (s *Server) serveMCP(w http.ResponseWriter, r *http.Request) {
	var options runner.ClientOptions
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 2<<20))
	if err != nil || json.Unmarshal(body, &options) != nil {
		writeError(w, api.Errorf(api.BadArgs, "The MCP server's options cannot be read. Start it with `errand mcp`."))
		return
	}
	server, err := mcpserver.New(s.Runner, options, s.About.Version)
	if err != nil {
		writeError(w, err)
		return
	}
	if conn := upgrade(w, "mcp"); conn != nil {
		_ = server.Serve(r.Context(), conn) // how the client went is of no more use to anyone
	} else {
		server.Close(r.Context())
	}
}
