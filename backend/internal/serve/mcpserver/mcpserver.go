// Package mcpserver offers Errand's tools to one MCP client. It only
// translates: every call goes to the runner, and through the dispatcher.
//
// It runs in the backend, and `errand mcp` only carries its bytes. So a
// connection is one run, which ends with it however the client goes.
package mcpserver

import (
	"context"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/backend/api"
	"errand/backend/internal/guard/shield"
	"errand/backend/internal/system/wait"
	"errand/backend/internal/tools/inspect"
	"errand/backend/internal/work/runner"
)

// progressEvery is how often a client hears that a card still waits. Clients
// restart a call's time limit at each such notice.
const progressEvery = 5 * time.Second

// mostCalls bounds a client's calls that are under way or queued. Together they may be as large as one message.
const mostCalls = 32

// Server is the MCP server of one connection.
type Server struct {
	mcp    *mcp.Server
	client *runner.Client

	// mu guards the count of the calls that are under way or queued, and of their arguments' bytes.
	mu           sync.Mutex
	calls, bytes int
}

// New returns the Server for a client with the given options, or says what is wrong with them.
func New(r *runner.Runner, options runner.ClientOptions, version string) (*Server, error) {
	instructions := shield.Explained + " The user approves whatever is sent, so a call may wait."
	if options.Bench {
		options.Sets, instructions = nil, "Each task starts in a new browser, at its url. Tasks run one at a time."
	}
	if slices.Contains(options.Sets, "inspect") {
		instructions += " " + inspect.Explained
	}
	tools, err := runner.ClientTools(options.Sets)
	if err != nil {
		return nil, err
	}
	client, err := r.Attend(options)
	if err != nil {
		return nil, err
	}
	s := &Server{client: client, mcp: mcp.NewServer(&mcp.Implementation{Name: "errand", Title: "Errand", Version: version}, &mcp.ServerOptions{Instructions: instructions + client.Briefing()})}
	for _, t := range tools {
		s.add(t, s.call)
	}
	if options.Bench || slices.Contains(options.Sets, "browse") {
		s.add(taskTool(), s.runTask)
	}
	return s, nil
}

// add offers a tool. Its failure is a result, whose text starts with the code.
func (s *Server) add(t api.Tool, handle mcp.ToolHandler) {
	open, destructive := true, !t.ReadOnly
	s.mcp.AddTool(&mcp.Tool{
		Name: t.Name, Description: t.Description, InputSchema: t.Schema,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: t.ReadOnly, DestructiveHint: &destructive, OpenWorldHint: &open},
	}, func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		result, err := s.inTurn(ctx, req, handle)
		if err != nil {
			result = textResult(shield.FenceError(api.AsError(err).Error()))
			result.IsError = true
		}
		return result, nil
	})
}

// inTurn handles a call, unless too many of the client's are ahead of it.
func (s *Server) inTurn(ctx context.Context, req *mcp.CallToolRequest, handle mcp.ToolHandler) (*mcp.CallToolResult, error) {
	size := len(req.Params.Arguments)
	if !s.count(1, size) {
		return nil, api.Errorf(api.Busy, "%d calls, or %d MiB of them, may be under way or queued at once. Wait for their results, and call again.", mostCalls, longestMessage>>20)
	}
	defer s.count(-1, -size)
	return handle(ctx, req)
}

func (s *Server) count(calls, bytes int) (fits bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if fits = s.calls+calls <= mostCalls && s.bytes+bytes <= longestMessage; fits {
		s.calls, s.bytes = s.calls+calls, s.bytes+bytes
	}
	return fits
}

// Serve speaks MCP on conn until either side ends.
func (s *Server) Serve(ctx context.Context, conn io.ReadWriteCloser) error {
	defer s.client.Capture(ctx)()
	defer s.client.Close(ctx)
	paced := newStream(conn)
	// The SDK's own limit is for a message of several lines. It counts the line breaks around it.
	return s.mcp.Run(ctx, &mcp.IOTransport{Reader: paced, Writer: paced, MaxLineLength: longestMessage + len("\r\n\r\n")})
}

// Close is for a Server that will not be served.
func (s *Server) Close(ctx context.Context) { s.client.Close(ctx) }

func textResult(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}

func (s *Server) call(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	step, err := s.client.Call(ctx, caller(ctx, req), api.Call{Tool: req.Params.Name, Args: req.Params.Arguments})
	if err != nil {
		return nil, err
	}
	fence := shield.Fence
	if !step.OK {
		fence = shield.FenceError
	}
	result := textResult(fence(step.Text))
	result.IsError = !step.OK
	if step.Image != nil {
		result.Content = append(result.Content, &mcp.ImageContent{Data: step.Image, MIMEType: "image/png"})
	}
	return result, nil
}

// caller names the client, and keeps it posted while a card waits.
func caller(ctx context.Context, req *mcp.CallToolRequest) runner.Caller {
	var by runner.Caller
	if info := req.ClientInfo(); info != nil {
		if by.Name = info.Title; by.Name == "" {
			by.Name = info.Name
		}
	}
	token, notices := req.Params.GetProgressToken(), 0.0
	by.Waits = func(card api.Card) func() {
		waiting, settle := context.WithCancel(ctx)
		done := make(chan struct{})
		go func() {
			defer close(done)
			for token != nil && waiting.Err() == nil {
				notices++
				// A client that has gone is noticed by the call's own context.
				_ = req.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: token, Progress: notices, Message: "Waiting for the user: " + shield.Inert(card.Title)})
				_ = wait.For(waiting, progressEvery) // the loop asks waiting
			}
		}()
		return func() {
			settle()
			<-done
		}
	}
	return by
}
