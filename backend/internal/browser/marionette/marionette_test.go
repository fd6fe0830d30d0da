package marionette

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"strings"
	"testing"
	"testing/iotest"
)

func framed(text string) string { return fmt.Sprintf("%d:%s", len(text), text) }

func TestFramesAreCountedInBytes(t *testing.T) {
	in := bufio.NewReader(iotest.OneByteReader(strings.NewReader(framed(`"茶:"`) + framed("[]"))))
	for _, want := range []string{`"茶:"`, "[]"} {
		if got, err := readFrame(in); err != nil || string(got) != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestBadFramesAreRefused(t *testing.T) {
	for _, input := range []string{"", ":", "12", "5:abc", "-1:", "x:", "99999999999:", strings.Repeat("1", 5000) + ":"} {
		if _, err := readFrame(bufio.NewReader(strings.NewReader(input))); err == nil {
			t.Errorf("%.20q was read", input)
		}
	}
}

// listen serves one connection, and returns its port.
func listen(t *testing.T, serve func(net.Conn)) int {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		if conn, err := listener.Accept(); err == nil {
			defer conn.Close()
			serve(conn)
		}
	}()
	return int(netip.MustParseAddrPort(listener.Addr().String()).Port())
}

func TestCommandsGetTheirOwnReplies(t *testing.T) {
	port := listen(t, func(conn net.Conn) {
		fmt.Fprint(conn, framed(`{"applicationType":"gecko","marionetteProtocol":3}`))
		for in := bufio.NewReader(conn); ; {
			var (
				kind, id int
				command  string
			)
			frame, err := readFrame(in)
			if err != nil || json.Unmarshal(frame, &[]any{&kind, &id, &command}) != nil || command == "Quit" {
				return
			}
			reply := fmt.Sprintf(`[1,%d,null,{"value":%q}]`, id, command)
			if command == "Fail" {
				reply = fmt.Sprintf(`[1,%d,{"error":"no such alert"},null]`, id)
			}
			fmt.Fprint(conn, framed(`[1,999,null,{"value":"stray"}]`), framed(reply))
		}
	})
	s, err := Dial(t.Context(), port)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	var got struct{ Value string }
	if err := s.Call(t.Context(), "Echo", nil, &got); err != nil || got.Value != "Echo" {
		t.Errorf("got %+v, %v", got, err)
	}
	if err := s.Call(t.Context(), "Fail", nil, nil); !Is(err, "no such alert") {
		t.Errorf("got %v", err)
	}
	if err := s.Call(t.Context(), "Quit", nil, nil); !errors.Is(err, net.ErrClosed) {
		t.Errorf("got %v", err)
	}
}

func TestAnotherProgramIsSentNothing(t *testing.T) {
	for _, greeting := range []string{"", "220 Hello: mail", framed(`{"applicationType":"other"}`)} {
		ctx, cancel := context.WithCancel(t.Context())
		heard := make(chan []byte)
		port := listen(t, func(conn net.Conn) {
			if fmt.Fprint(conn, greeting); greeting == "" {
				cancel() // as the caller's patience would
			}
			data, _ := io.ReadAll(conn)
			heard <- data
		})
		if _, err := Dial(ctx, port); err == nil {
			t.Errorf("%q passed for Firefox", greeting)
		}
		if data := <-heard; len(data) > 0 {
			t.Errorf("after %q, it was sent %q", greeting, data)
		}
		cancel()
	}
}
