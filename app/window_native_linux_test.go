package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyWebAddressesAreHandedToTheBrowser(t *testing.T) {
	opener := filepath.Join(t.TempDir(), "xdg-open")
	if err := os.WriteFile(opener, []byte("#!/bin/sh\necho \"$@\" >>\"$0.got\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", filepath.Dir(opener))
	const good = "https://a.example/Go_(game)?a=1&b=$x"
	for _, link := range []string{"file:///a", "javascript:alert(1)", "--help", "https:///a", `https://a.example/\n`, good + strings.Repeat("a", longestLink), good} {
		w := httptest.NewRecorder()
		if openLink(w, httptest.NewRequest(http.MethodPost, "/", strings.NewReader(`{"url":"`+link+`"}`))); (w.Code == http.StatusOK) != (link == good) {
			t.Errorf("%.40s gave %d %s", link, w.Code, w.Body)
		}
	}
	if got, _ := os.ReadFile(opener + ".got"); string(got) != good+"\n" {
		t.Errorf("the browser got %q", got)
	}
}
