// Package link speaks to the arm in native-messaging frames, which the relay
// passes on byte for byte. It knows no method of the arm's.
package link

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"unicode/utf8"

	"errand/backend/api"
)

// Protocol is the version of the messages. The arm states its own in its first.
const Protocol = 1

const (
	maxMessage = 64 << 20
	// A browser closes the port on a message over 1 MiB. A piece is JSON inside
	// a JSON string, so escaping can double it.
	maxPiece = 400 << 10
)

// ErrClosed means that the arm, or its browser, has gone.
var ErrClosed = errors.New("the link to the browser is closed")

// Failure is a method's failure, as the arm reports it.
type Failure struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (f *Failure) Error() string { return f.Code + ": " + f.Message }

// Hello is the arm's first message.
type Hello struct {
	Protocol int    `json:"protocol"`
	Browser  string `json:"browser"`
}

type message struct {
	Hello  *Hello          `json:"hello"`
	ID     int64           `json:"id"`
	Result json.RawMessage `json:"result"`
	Error  *Failure        `json:"error"`
	// Event names something that the arm tells of by itself, with its Params.
	Event  string          `json:"event"`
	Params json.RawMessage `json:"params"`
}

// Link is one connection to an arm.
type Link struct {
	Hello Hello

	conn    io.ReadWriteCloser
	done    chan struct{}
	writing sync.Mutex

	mu      sync.Mutex
	last    int64
	waiting map[int64]chan message
	hearers map[string]func(json.RawMessage)
}

// Accept reads the arm's Hello from conn, and returns the Link. It closes conn on failure.
func Accept(conn io.ReadWriteCloser) (*Link, error) {
	in := bufio.NewReaderSize(conn, 64<<10)
	first, err := read(in)
	switch {
	case err != nil:
	case first.Hello == nil:
		err = errors.New("the arm's first message is no hello")
	case first.Hello.Protocol < Protocol:
		err = api.Errorf(api.NoBrowser, "The Errand extension in this browser is older than the app. Update the extension.")
	case first.Hello.Protocol > Protocol:
		err = api.Errorf(api.NoBrowser, "The Errand extension in this browser is newer than the app. Update Errand.")
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	l := &Link{Hello: *first.Hello, conn: conn, done: make(chan struct{}), waiting: map[int64]chan message{}, hearers: map[string]func(json.RawMessage){}}
	go l.listen(in)
	return l, nil
}

func (l *Link) listen(in io.Reader) {
	defer close(l.done)
	defer l.conn.Close()
	for {
		m, err := read(in)
		if err != nil {
			return
		}
		l.mu.Lock()
		if reply, ok := l.waiting[m.ID]; ok {
			delete(l.waiting, m.ID)
			reply <- m
		}
		hear := l.hearers[m.Event]
		l.mu.Unlock()
		if hear != nil {
			hear(m.Params)
		}
	}
}

// On sets the one function that hears an event of the arm's. It has run before
// any later message is read, so it must not wait for the link.
func On[P any](l *Link, event string, hear func(P)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.hearers[event] = func(raw json.RawMessage) {
		var params P
		if json.Unmarshal(raw, &params) == nil {
			hear(params)
		}
	}
}

// Call runs a method of the arm's, and decodes its result into result unless that is nil.
func (l *Link) Call(ctx context.Context, method string, params, result any) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	reply := make(chan message, 1)
	l.mu.Lock()
	l.last++
	id := l.last
	l.waiting[id] = reply
	l.mu.Unlock()
	defer func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		delete(l.waiting, id)
	}()

	request, err := json.Marshal(map[string]any{"id": id, "method": method, "params": params})
	if err != nil {
		return err
	}
	if l.send(request) != nil {
		return ErrClosed
	}
	select {
	case m := <-reply:
		if m.Error != nil {
			return m.Error
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(m.Result, result)
	case <-l.done:
		return ErrClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l *Link) send(request []byte) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	if len(request) <= maxPiece {
		return write(l.conn, request)
	}
	for len(request) > 0 {
		n := min(len(request), maxPiece)
		for n < len(request) && !utf8.RuneStart(request[n]) {
			n--
		}
		piece, err := json.Marshal(map[string]any{"piece": string(request[:n]), "last": n == len(request)})
		if err == nil {
			err = write(l.conn, piece)
		}
		if err != nil {
			return err
		}
		request = request[n:]
	}
	return nil
}

// Done is closed when the link has ended.
func (l *Link) Done() <-chan struct{} { return l.done }

// Close ends the link.
func (l *Link) Close() {
	_ = l.conn.Close()
	<-l.done
}

func read(in io.Reader) (message, error) {
	var (
		m    message
		size uint32
	)
	if err := binary.Read(in, binary.NativeEndian, &size); err != nil {
		return m, err
	}
	if size > maxMessage {
		return m, fmt.Errorf("a message of %d bytes is over the limit", size)
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(in, data); err != nil {
		return m, err
	}
	err := json.Unmarshal(data, &m)
	return m, err
}

func write(out io.Writer, data []byte) error {
	_, err := out.Write(append(binary.NativeEndian.AppendUint32(nil, uint32(len(data))), data...)) //nolint:gosec // a piece is far below 4 GiB
	return err
}
