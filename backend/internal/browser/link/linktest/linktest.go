// Package linktest plays the arm's end of a link, for tests.
package linktest

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"net"
	"sync"
	"testing"
)

// browserLimit is the longest message that a browser takes.
const browserLimit = 1 << 20

// Method answers a call. An error becomes the arm's failure.
type Method func(params json.RawMessage) (any, error)

// Arm is an arm that has said hello.
type Arm struct {
	// Backend is the end of the connection to hand to the code under test.
	Backend net.Conn
	// Heard gets every message that is no call. It is closed when the link has ended.
	Heard chan map[string]any

	conn    net.Conn
	writing sync.Mutex
}

// New returns an arm of a browser ("firefox" or "chromium") that speaks a protocol. A call of any other method is never answered.
func New(t *testing.T, protocol int, browser string, methods map[string]Method) *Arm {
	a := &Arm{Heard: make(chan map[string]any, 100)}
	a.conn, a.Backend = net.Pipe()
	t.Cleanup(a.Close)
	go func() {
		defer close(a.Heard)
		defer a.Close()
		a.Send(map[string]any{"hello": map[string]any{"protocol": protocol, "browser": browser}})
		for data := a.whole(); data != nil; data = a.whole() {
			a.hear(data, methods)
		}
	}()
	return a
}

// whole reads a message and joins its pieces. Like a browser, it hangs up on a frame that is too long.
func (a *Arm) whole() []byte {
	var joined []byte
	for {
		var size uint32
		if binary.Read(a.conn, binary.NativeEndian, &size) != nil || size > browserLimit {
			return nil
		}
		data := make([]byte, size)
		var m struct {
			Piece string
			Last  bool
		}
		if _, err := io.ReadFull(a.conn, data); err != nil || json.Unmarshal(data, &m) != nil {
			return nil
		}
		if m.Piece == "" {
			return data
		}
		if joined = append(joined, m.Piece...); m.Last {
			return joined
		}
	}
}

func (a *Arm) hear(data []byte, methods map[string]Method) {
	var call struct {
		ID     int
		Method string
		Params json.RawMessage
	}
	_ = json.Unmarshal(data, &call) // what is no call has no method
	if call.Method == "" {
		var m map[string]any
		_ = json.Unmarshal(data, &m)
		a.Heard <- m
	} else if method := methods[call.Method]; method != nil {
		if result, err := method(call.Params); err != nil {
			a.Send(map[string]any{"id": call.ID, "error": map[string]string{"code": err.Error()}})
		} else {
			a.Send(map[string]any{"id": call.ID, "result": result})
		}
	}
}

// Send writes a message. A link that has ended loses it.
func (a *Arm) Send(message any) {
	data, _ := json.Marshal(message)
	a.writing.Lock()
	defer a.writing.Unlock()
	_, _ = a.conn.Write(append(binary.NativeEndian.AppendUint32(nil, uint32(len(data))), data...)) //nolint:gosec // a test's message
}

// Close hangs up.
func (a *Arm) Close() { _ = a.conn.Close() }
