package link

import (
	"crypto/rand"
	"io"
	"sync"
)

// Switchboard hands a relay's connection to whoever launched its browser. The
// zero value is ready for use.
type Switchboard struct {
	mu       sync.Mutex
	expected map[string]chan io.ReadWriteCloser
}

// Expect returns a token that is good for one call, and where that call arrives.
func (s *Switchboard) Expect() (token string, calls <-chan io.ReadWriteCloser, forget func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.expected == nil {
		s.expected = map[string]chan io.ReadWriteCloser{}
	}
	token, line := rand.Text(), make(chan io.ReadWriteCloser, 1)
	s.expected[token] = line
	return token, line, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.expected, token)
		select {
		case unanswered := <-line:
			_ = unanswered.Close()
		default:
		}
	}
}

// Put takes over a connection, and closes it if nobody expects its token.
func (s *Switchboard) Put(token string, conn io.ReadWriteCloser) {
	s.mu.Lock()
	defer s.mu.Unlock()
	line, ok := s.expected[token]
	if !ok {
		_ = conn.Close()
		return
	}
	delete(s.expected, token)
	line <- conn
}
