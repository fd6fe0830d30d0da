package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"golang.org/x/time/rate"

	"errand/backend/api"
)

const (
	// longestMessage bounds a client's message, in bytes, and longestBatch a list
	// of them, whose replies are all held at once. A longer one ends its session.
	longestMessage = 16 << 20
	longestBatch   = 64 << 10
	// linesAtOnce and linesPerSecond are how fast a client's messages are read.
	linesAtOnce    = 200
	linesPerSecond = 1000
	// mostUnread is how many bytes of replies may wait for a client that is still listened to.
	mostUnread = 1 << 20
	// lastWords is how long a client has to take its replies when its session ends.
	lastWords = time.Second
)

// stream is a client's connection as the SDK gets it. The SDK queues all that it can
// read, and each reply waits in a goroutine until it is written. So a stream reads
// no faster than messages are handled and replies are taken, and no Write waits for the client.
type stream struct {
	conn io.ReadWriteCloser

	// These are Read's. The line has had so many bytes, and may have most.
	in         *bufio.Reader
	pace       *rate.Limiter
	line, most int

	mu      sync.Mutex
	changed *sync.Cond
	replies [][]byte
	unread  int
	closed  bool
}

func newStream(conn io.ReadWriteCloser) *stream {
	s := &stream{conn: conn, in: bufio.NewReaderSize(conn, 32<<10), pace: rate.NewLimiter(linesPerSecond, linesAtOnce)}
	s.changed = sync.NewCond(&s.mu)
	go s.send()
	return s
}

// Read returns no more than the rest of a line.
func (s *stream) Read(p []byte) (int, error) {
	if s.line == 0 {
		if s.most = 0; !s.awaitRoom() {
			return 0, io.EOF
		}
		_ = s.pace.Wait(context.Background()) // nothing cuts it short
	}
	if _, err := s.in.Peek(1); err != nil {
		return 0, err
	}
	next, _ := s.in.Peek(min(len(p), s.in.Buffered()))
	text, _, whole := bytes.Cut(next, []byte("\n"))
	if start := bytes.TrimSpace(text); s.most == 0 && len(start) > 0 {
		if s.most = longestMessage; start[0] == '[' {
			s.most = longestBatch
		}
	}
	if s.line += len(text); s.most > 0 && s.line > s.most {
		return 0, s.refuse(api.Errorf(api.TooLarge, "A message may have %d MiB, and a batch of them %d KiB. This session has ended: connect again, and send less.", longestMessage>>20, longestBatch>>10))
	}
	n := len(text)
	if whole {
		n, s.line = n+1, 0
	}
	return s.in.Read(p[:n])
}

// refuse tells the client why its session ends. The id of a message that was not read is null.
func (s *stream) refuse(why error) error {
	reply, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": nil, "error": jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: why.Error()}}) // strings always encode
	_, _ = s.Write(append(reply, '\n'))
	return why
}

// awaitRoom waits for a client that is behind with its replies, and reports whether it is still there.
func (s *stream) awaitRoom() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.unread > mostUnread && !s.closed {
		s.changed.Wait()
	}
	return !s.closed
}

func (s *stream) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return 0, io.ErrClosedPipe
	}
	s.replies, s.unread = append(s.replies, bytes.Clone(p)), s.unread+len(p)
	s.changed.Broadcast()
	return len(p), nil
}

// send writes the replies, until the last of a closed stream or until the client has gone.
func (s *stream) send() {
	defer s.conn.Close()
	defer s.end()
	for reply := s.nextReply(0); reply != nil; reply = s.nextReply(len(reply)) {
		if _, err := s.conn.Write(reply); err != nil {
			return
		}
	}
}

// nextReply notes that so many bytes were taken, and waits for a reply. It returns nil when no more will come.
func (s *stream) nextReply(taken int) (reply []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unread -= taken
	s.changed.Broadcast()
	for len(s.replies) == 0 && !s.closed {
		s.changed.Wait()
	}
	if len(s.replies) > 0 {
		reply, s.replies[0], s.replies = s.replies[0], nil, s.replies[1:]
	}
	return reply
}

func (s *stream) end() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	s.changed.Broadcast()
}

// Close returns at once. The connection is closed when its replies are taken, or soon after.
func (s *stream) Close() error {
	s.end()
	time.AfterFunc(lastWords, func() { _ = s.conn.Close() })
	return nil
}
