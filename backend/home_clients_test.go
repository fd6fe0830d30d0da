package backend_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/backend"
	"errand/backend/client"
)

func TestAnMCPClientCannotBackUpRestoreOrErase(t *testing.T) {
	skipIfShort(t)
	u := newComputer(t).start(backend.Config{ThrowAway: true, Approve: "all"})
	var opened atomic.Bool
	window, err := u.b.ServeUI(t.Context(), "127.0.0.1:0", http.HandlerFunc(func(http.ResponseWriter, *http.Request) { opened.Store(true) }))
	u.must(err)
	stream, err := u.MCP(t.Context(), client.MCPOptions{Sets: []string{"browse", "extra", "watch", "inspect"}})
	u.must(err)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "curious"}, nil).Connect(t.Context(), &mcp.IOTransport{Reader: stream, Writer: stream}, nil)
	u.must(err)
	defer session.Close()
	for _, name := range []string{"backup", "export", "restore", "erase"} {
		if result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: name}); err == nil && !result.IsError {
			t.Errorf("it has the tool %s", name)
		}
	}
	// Nor by the window's own page, though it has the token and every card is approved.
	for _, address := range []string{window, strings.Replace(window, "/?", "/ui/data/export?", 1)} {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "open_url", Arguments: map[string]string{"url": address}})
		u.must(err)
		if text, _ := result.Content[0].(*mcp.TextContent); !strings.HasPrefix(text.Text, "no-grant: ") || opened.Load() {
			t.Errorf("opening %s gave %s", address, text.Text)
		}
	}
}
