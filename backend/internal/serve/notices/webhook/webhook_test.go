package webhook

import (
	"bufio"
	"errors"
	"io"
	"mime"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"unicode/utf8"

	"errand/backend/api"
)

func TestAddressesAndTokensAsPeopleTypeThem(t *testing.T) {
	const topic, sam = "https://push.example/topic", "Basic c2FtOnDDpCBzcw==" // sam:pä ss
	for typed, want := range map[[2]string]Target{
		{" push.example/topic/\n", " tk_1 "}:                {topic, "Bearer tk_1"},
		{"<HTTPS://Push.Example:443/topic#x>", ""}:          {topic, ""},
		{topic, "bearer tk_1"}:                              {topic, "Bearer tk_1"},
		{topic, "Authorization: Basic abc="}:                {topic, "Basic abc="},
		{topic, "sam:pä ss"}:                                {topic, sam},
		{"https://sam:p%C3%A4%20ss@push.example/topic", ""}: {topic, sam},
		{"localhost:8080/ntfy/a_b?cache=no", ""}:            {"http://localhost:8080/ntfy/a_b?cache=no", ""},
		{"büro.example/topic", ""}:                          {"https://xn--bro-hoa.example/topic", ""},
	} {
		if got, err := Parse(Ntfy, typed[0], typed[1]); got != want || err != nil {
			t.Errorf("%q is %+v (%v), want %+v", typed, got, err, want)
		}
	}
	for _, typed := range [][2]string{
		{"", ""}, {"hush", ""}, {"hush.example", ""}, {"push.example/hush hush", ""}, {"ftp://push.example/hush", ""}, {"/hush", ""},
		{"https://hush hush/topic", ""}, {topic, "hush\r\nX: y"}, {topic, "hush hush"}, {"https://a:hush@push.example/t", "hush"},
		{topic, strings.Repeat("hush", 1000)},
	} {
		if got, err := Parse(Ntfy, typed[0], typed[1]); err == nil || api.HasCode(err, api.Internal) || strings.Contains(err.Error(), "hush") {
			t.Errorf("%.60q gave %+v, %v", typed, got, err)
		}
	}
}

// overhear is a server that returns the bytes of the one request that it gets.
func overhear(t *testing.T) (address string, heard <-chan string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	wire := make(chan string, 1)
	go func() {
		defer close(wire)
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		var raw strings.Builder
		if req, err := http.ReadRequest(bufio.NewReader(io.TeeReader(conn, &raw))); err == nil {
			_, _ = io.Copy(io.Discard, req.Body)
		}
		_, _ = io.WriteString(conn, "HTTP/1.1 204 No Content\r\n\r\n")
		wire <- raw.String()
	}()
	return "http://" + listener.Addr().String() + "/topic?a=b", wire
}

func TestThePreviewIsWhatTheServerReceives(t *testing.T) {
	message := Message{Event: "done", Title: "Fertig ✓\r\nClick: x", Body: "<b>“quoted”</b>\n" + strings.Repeat("é", 5000), Priority: "low", Tag: "bell"}
	for _, format := range []Format{Ntfy, JSON} {
		address, heard := overhear(t)
		post := Post{Target{address, "Bearer tk_1"}, format, message}
		preview, err := post.Preview(t.Context())
		if err = errors.Join(err, (&Sender{Transport: NewTransport()}).Try(t.Context(), post)); err != nil {
			t.Fatal(err)
		}
		wire := <-heard
		if strings.Contains(preview, "tk_1") || strings.Replace(preview, "••••••••", "tk_1", 1) != wire {
			t.Errorf("the preview is\n%.500s\nand the server got\n%.500s", preview, wire)
		}
		if format == Ntfy {
			req, _ := http.ReadRequest(bufio.NewReader(strings.NewReader(wire)))
			body, _ := io.ReadAll(req.Body)
			title, _ := new(mime.WordDecoder).DecodeHeader(req.Header.Get("Title"))
			if title != message.Title || req.Header.Get("Click") != "" || len(body) > longestBody || !utf8.Valid(body) {
				t.Errorf("ntfy would read the title %q, and %d bytes", title, len(body))
			}
		}
	}
}

func TestAFailureSaysWhatToDoAndNotWhere(t *testing.T) {
	var followed atomic.Bool
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { followed.Store(true) }))
	defer elsewhere.Close()
	moved := httptest.NewServer(http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect))
	defer moved.Close()
	untrusted := httptest.NewTLSServer(http.NotFoundHandler())
	defer untrusted.Close()
	rude := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer rude.Close()
	for address, want := range map[string]string{
		moved.URL: "no redirect", untrusted.URL: "certificate", rude.URL: "could not be reached",
		strings.Replace(elsewhere.URL, "http", "https", 1): "does not speak https",
	} {
		err := (&Sender{Transport: NewTransport()}).Try(t.Context(), Post{Target: Target{Address: address + "/topic"}})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "127.0") || followed.Load() {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
