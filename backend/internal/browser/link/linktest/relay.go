package linktest

import (
	"crypto/rand"
	"errors"
	"io"
	"log"
	"net"
	"os"
	"path/filepath"
	"strings"
)

// Exchange takes the calls of real browsers, with no backend. The test's own program is their relay.
type Exchange struct {
	// Dir is the home folder while the tests run, and so holds every file of every browser.
	Dir string
}

// Main is the body of a TestMain. Started by a browser, it is the relay. Else it runs the tests, and
// meanwhile gives answer each relay's call with its token.
func (e *Exchange) Main(answer func(token string, call io.ReadWriteCloser), tests func()) {
	if len(os.Args) > 1 && os.Args[1] == "relay" {
		relay()
		return
	}
	var err error
	if e.Dir, err = os.MkdirTemp("", "link-"); err != nil {
		log.Fatal(err)
	}
	socket, err := net.ListenUnix("unix", &net.UnixAddr{Name: e.socket()})
	if err = errors.Join(err, os.Setenv("HOME", e.Dir), os.Setenv("TMPDIR", e.Dir)); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(e.Dir)
	go func() {
		for call, err := socket.Accept(); err == nil; call, err = socket.Accept() {
			token := make([]byte, len(rand.Text()))
			_, _ = io.ReadFull(call, token) // nobody expects half a token
			answer(string(token), call)
		}
	}()
	tests()
}

// RelayEnv is the environment of a relay that calls with a token.
func (e *Exchange) RelayEnv(token string) []string {
	return []string{"TEST_SOCKET=" + e.socket(), "TEST_TOKEN=" + token}
}

func (e *Exchange) socket() string { return filepath.Join(e.Dir, "socket") }

func relay() {
	if conn, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: os.Getenv("TEST_SOCKET")}); err == nil {
		go func() {
			_, _ = io.Copy(conn, io.MultiReader(strings.NewReader(os.Getenv("TEST_TOKEN")), os.Stdin))
			_ = conn.Close()
		}()
		_, _ = io.Copy(os.Stdout, conn)
	}
}
