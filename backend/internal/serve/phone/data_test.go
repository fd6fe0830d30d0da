package phone

import (
	"net/http"
	"strings"
	"testing"
)

func TestAPhoneCannotBackUpRestoreOrErase(t *testing.T) {
	w := newWorld(t)
	h := w.pair(local)
	p := w.connect(h)
	for _, kind := range []string{"backup", "export", "restore", "erase"} {
		contains(t, p.ask(Request{Type: kind}), "does not know that request")
	}
	for _, route := range []string{"GET /ui/data", "GET /ui/data/export", "POST /ui/data/erase"} {
		method, path, _ := strings.Cut(route, " ")
		status, _ := w.request(method, path, []byte(`{"confirm":"erase everything"}`), "Origin", h.origin)
		equal(t, route, status, http.StatusNotFound)
	}
}
