package mcpserver

import (
	"bufio"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func piped(t *testing.T) (*stream, net.Conn) {
	ours, theirs := net.Pipe()
	s := newStream(ours)
	t.Cleanup(func() { _, _ = s.Close(), theirs.Close() })
	return s, theirs
}

func TestAFloodIsReadAtItsPace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, client := piped(t)
		go func() { _, _ = io.WriteString(client, strings.Repeat("{}\n", 2200)) }()
		began, lines := time.Now(), bufio.NewReader(s)
		for _, step := range []struct {
			lines int
			by    time.Duration
		}{{200, 0}, {2000, 2 * time.Second}} {
			for range step.lines {
				if line, err := lines.ReadString('\n'); line != "{}\n" {
					t.Fatal(line, err)
				}
			}
			if took := time.Since(began).Round(time.Millisecond); took != step.by {
				t.Errorf("%d lines were read after %s, want %s", step.lines, took, step.by)
			}
		}
	})
}

func TestAClientThatDoesNotReadIsNotReadAndHoldsUpNoWriter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, client := piped(t)
		go func() { _, _ = io.WriteString(client, "{}\n{}\n{}\n") }()
		heard := func(replied int) <-chan error {
			if _, err := s.Write(make([]byte, replied)); err != nil {
				t.Fatal(err)
			}
			read := make(chan error, 1)
			go func() {
				_, err := s.Read(make([]byte, 100))
				read <- err
			}()
			synctest.Wait()
			return read
		}
		if len(heard(mostUnread)) == 0 {
			t.Fatal("it is not heard at the limit")
		}
		read := heard(1)
		if len(read) > 0 {
			t.Fatal("it is heard past the limit")
		}
		if _, err := io.CopyN(io.Discard, client, mostUnread+1); err != nil || <-read != nil {
			t.Fatal("it is not heard once it has caught up", err)
		}

		read = heard(mostUnread + 1)
		if _ = s.Close(); <-read == nil {
			t.Error("a closed stream is read")
		}
		time.Sleep(lastWords)
		synctest.Wait()
		if _, err := client.Read(make([]byte, 1)); err == nil {
			t.Error("the connection has outlasted its session")
		}
	})
}
