package backend_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"errand/backend"
	"errand/backend/api"
	"errand/backend/client"
	"errand/backend/internal/system/limittest"
)

// failureIn reads an MCP server's next reply, and returns it as an error if it is one.
func failureIn(replies *bufio.Reader) error {
	line, err := replies.ReadString('\n')
	if strings.Contains(line, `"error":`) || strings.Contains(line, `"isError":true`) {
		return errors.New(line)
	}
	return err
}

func mcpStream(t *testing.T, c *client.Client, options client.MCPOptions) (io.ReadWriteCloser, *bufio.Reader) {
	stream, err := c.MCP(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = stream.Close() })
	return stream, bufio.NewReader(stream)
}

func TestAnMCPBatchAtAndPastTheLimit(t *testing.T) {
	_, c := open(t, backend.Config{Temporary: true})
	limittest.Edge(t, 64<<10, "a batch of them 64 KiB", func(n int) error {
		stream, replies := mcpStream(t, c, client.MCPOptions{})
		fmt.Fprint(stream, limittest.Padded(` [{"jsonrpc":"2.0","id":1,"method":"ping"}`, n-1), "]\n")
		return failureIn(replies)
	})
}

func TestMCPClientsAtAndPastTheLimit(t *testing.T) {
	_, c := open(t, backend.Config{Temporary: true})
	var last io.Closer
	attend := func(int) error {
		stream, err := c.MCP(t.Context(), client.MCPOptions{})
		if err == nil {
			last = stream
			t.Cleanup(func() { _ = stream.Close() })
		}
		return err
	}
	limittest.Count(t, 40, "busy: 40 MCP clients", attend)
	_ = last.Close()
	for limit := time.Now().Add(time.Minute); attend(0) != nil; time.Sleep(time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatal("a client that has left keeps its place")
		}
	}
}

func TestMCPCallsAtAndPastTheLimit(t *testing.T) {
	thinks := make(chan struct{}, 100)
	model := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		thinks <- struct{}{}
		<-r.Context().Done()
	}))
	t.Cleanup(model.Close)
	_, c := open(t, backend.Config{Temporary: true})
	// This run has the turn, so no call is answered unless it is refused.
	if _, err := c.Start(t.Context(), api.RunRequest{Goal: "Think", Planner: &api.PlannerChoice{Kind: api.LlamaServer, BaseURL: model.URL}}); err != nil {
		t.Fatal(err)
	}
	<-thinks
	sizes := map[int]int{33: 0, 17: 1 << 20}
	if testing.Short() {
		delete(sizes, 17)
	}
	for calls, size := range sizes {
		stream, replies := mcpStream(t, c, client.MCPOptions{Sets: []string{"browse"}})
		fmt.Fprintln(stream, `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"a","version":"1"}}}`)
		if err := failureIn(replies); err != nil {
			t.Fatal(err)
		}
		for id := range calls {
			fmt.Fprintf(stream, `{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"list_tabs","arguments":%s}}}`+"\n", id+1, limittest.Padded("{", max(1, size-1)))
		}
		if err := failureIn(replies); err == nil || !strings.Contains(err.Error(), "busy: 32 calls, or 16 MiB") {
			t.Fatalf("the last of %d calls gave %v", calls, err)
		}
		fmt.Fprintln(stream, `{"jsonrpc":"2.0","id":99,"method":"ping"}`)
		if err := failureIn(replies); err != nil {
			t.Errorf("more than one of %d calls was refused: %v", calls, err)
		}
	}
}
