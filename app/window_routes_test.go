package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// What the policy does to a page is tested in frontend/e2e.
func TestTheWindowsPageMayLoadOnlyItsOwnFiles(t *testing.T) {
	w := httptest.NewRecorder()
	new(window).routes().ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/", nil))
	sources := map[string]string{}
	for directive := range strings.SplitSeq(w.Header().Get("Content-Security-Policy"), "; ") {
		name, allowed, _ := strings.Cut(directive, " ")
		if sources[name] = allowed; allowed != "'self'" && allowed != "'none'" {
			t.Errorf("%s allows %s", name, allowed)
		}
	}
	for _, name := range []string{"default-src", "frame-ancestors", "base-uri", "form-action"} {
		if sources[name] != "'none'" {
			t.Errorf("%s is %q", name, sources[name])
		}
	}
}
