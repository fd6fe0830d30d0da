package backend_test

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"errand/backend"
	"errand/backend/api"
	"errand/backend/client"
	"errand/backend/internal/system/limittest"
)

func TestRequestsAtAndPastTheLimits(t *testing.T) {
	_, c := open(t, backend.Config{Temporary: true})
	// What passes the limits is then refused for naming nothing that exists.
	try := func(method, path, body string) error {
		reply, err := c.Stream(t.Context(), method, path, strings.NewReader(body))
		if err == nil {
			return reply.Close()
		} else if api.HasCode(err, api.NotFound) {
			return nil
		}
		return err
	}
	limittest.Edge(t, 2<<20, "", func(n int) error {
		return try("POST", "/v1/cards/none/answer", limittest.Padded(`{"answer":"deny"}`, n))
	})
	limittest.Edge(t, api.MaxAttached, "20", func(n int) error {
		return try("POST", "/v1/runs", `{"goal":"Read","attach":["none"`+strings.Repeat(`,"none"`, n-1)+`]}`)
	})
}

func TestAnMCPMessageAtAndPastTheLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("it sends 32 MiB")
	}
	_, c := open(t, backend.Config{Temporary: true})
	limittest.Edge(t, 16<<20, "too-large: A message may have 16 MiB", func(n int) error {
		stream, err := c.MCP(t.Context(), client.MCPOptions{})
		if err != nil {
			t.Fatal(err)
		}
		defer stream.Close()
		go func() {
			_, _ = io.WriteString(stream, limittest.Padded(`{"jsonrpc":"2.0","id":1,"method":"ping"`, n-1)+"}\n")
		}() // a refusal cuts it off
		return failureIn(bufio.NewReader(stream))
	})
}
