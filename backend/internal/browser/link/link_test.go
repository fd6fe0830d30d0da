package link_test

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"errand/backend/api"
	"errand/backend/internal/browser/link"
	"errand/backend/internal/browser/link/linktest"
)

func linked(t *testing.T, protocol int) (*link.Link, *linktest.Arm) {
	t.Helper()
	arm := linktest.New(t, protocol, "firefox", map[string]linktest.Method{
		"echo": func(params json.RawMessage) (any, error) { return params, nil },
		"fail": func(json.RawMessage) (any, error) { return nil, errors.New("tab-gone") },
	})
	l, err := link.Accept(arm.Backend)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.Close)
	return l, arm
}

func frame(text string) string {
	return string(binary.NativeEndian.AppendUint32(nil, uint32(len(text)))) + text
}

type stream struct {
	io.Reader
	io.Writer
	closed bool
}

func (s *stream) Close() error {
	s.closed = true
	return nil
}

func TestAHelloMayArriveByteByByte(t *testing.T) {
	l, err := link.Accept(&stream{Reader: iotest.OneByteReader(strings.NewReader(frame(`{"hello":{"protocol":7,"browser":"chromium"}}`)))})
	if err != nil || l.Hello != (link.Hello{Protocol: 7, Browser: "chromium"}) {
		t.Fatalf("got %+v, %v", l, err)
	}
	<-l.Done()
}

func TestABadFirstFrameClosesTheConnection(t *testing.T) {
	for name, input := range map[string]string{
		"nothing": "", "half a length": "\x01\x00", "cut short": frame(`{"hello":{}}`)[:9],
		"no JSON": frame("hello"), "no hello": frame(`{"id":1}`), "4 GiB": "\xff\xff\xff\xff",
	} {
		conn := &stream{Reader: strings.NewReader(input)}
		if _, err := link.Accept(conn); err == nil || !conn.closed {
			t.Errorf("%s: error %v, closed %v", name, err, conn.closed)
		}
	}
}

func TestLongRequestsGoInPiecesThatABrowserTakes(t *testing.T) {
	l, _ := linked(t, link.Protocol)
	var calls sync.WaitGroup
	// Quotes double at each escaping, and no piece may end inside a character.
	for _, unit := range []string{"a", `"`, `\`, "<", "茶", "a🍵"} {
		calls.Go(func() {
			sent, got := strings.Repeat(unit, (1<<20+1000)/len(unit)), ""
			if err := l.Call(t.Context(), "echo", sent, &got); err != nil || got != sent {
				t.Errorf("%q: %d of %d bytes came back, %v", unit, len(got), len(sent), err)
			}
		})
	}
	calls.Wait()
}

func TestACallEndsWithAFailureItsContextOrTheLink(t *testing.T) {
	l, arm := linked(t, link.Protocol)
	if f, ok := errors.AsType[*link.Failure](l.Call(t.Context(), "fail", nil, nil)); !ok || f.Code != "tab-gone" {
		t.Errorf("got the failure %v", f)
	}
	ended := make(chan error)
	ctx, cancel := context.WithCancel(t.Context())
	go func() { ended <- l.Call(ctx, "hang", nil, nil) }()
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancel: %v", err)
	}
	go func() { ended <- l.Call(t.Context(), "hang", nil, nil) }()
	arm.Close()
	if err := <-ended; !errors.Is(err, link.ErrClosed) {
		t.Errorf("after a close: %v", err)
	}
}

func TestAMismatchTellsBothSidesWhichToUpdate(t *testing.T) {
	for protocol, want := range map[int]string{link.Protocol - 1: "Update the extension", link.Protocol + 1: "Update Errand"} {
		l, arm := linked(t, protocol)
		_, err := l.Welcome(t.Context(), link.Welcome{})
		if told := fmt.Sprint((<-arm.Heard)["refused"]); !strings.Contains(told, want) || told != api.AsError(err).Message {
			t.Errorf("protocol %d: the arm heard %q, and the caller %v", protocol, told, err)
		}
	}
}

func TestAnEventIsHeardBeforeALaterReply(t *testing.T) {
	l, arm := linked(t, link.Protocol)
	heard := 0
	link.On(l, "moved", func(n int) { heard = n })
	arm.Send(map[string]any{"event": "unheard"})
	arm.Send(map[string]any{"event": "moved", "params": 7})
	if err := l.Call(t.Context(), "echo", nil, nil); err != nil || heard != 7 {
		t.Errorf("heard %d, %v", heard, err)
	}
}

func TestEveryRequestOfTheArmsIsAnswered(t *testing.T) {
	l, arm := linked(t, link.Protocol)
	link.Serve(l, "do", func(ctx context.Context, method string) error { return l.Call(ctx, method, nil, nil) })
	for i, c := range []struct {
		name   string
		params any
		want   string
	}{{"do", "echo", "<nil>"}, {"do", "fail", "tab-gone"}, {"do", 5, "cannot unmarshal"}, {"novel", nil, "Update Errand"}} {
		arm.Send(map[string]any{"ask": i + 1, "event": c.name, "params": c.params})
		if m := <-arm.Heard; m["answer"] != float64(i+1) || !strings.Contains(fmt.Sprint(m["error"]), c.want) {
			t.Errorf("%+v was answered with %v", c, m)
		}
	}
}

func TestALaunchTokenIsGoodForOneCall(t *testing.T) {
	var board link.Switchboard
	token, calls, forget := board.Expect()
	defer forget()
	stranger, first, second := &stream{}, &stream{}, &stream{}
	board.Put("another", stranger)
	board.Put(token, first)
	board.Put(token, second)
	if <-calls != io.ReadWriteCloser(first) || first.closed || !stranger.closed || !second.closed {
		t.Errorf("closed: the stranger %v, the first %v, the second %v", stranger.closed, first.closed, second.closed)
	}
}
