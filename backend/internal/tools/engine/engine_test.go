package engine

import (
	"encoding/base64"
	"testing"
)

func TestAddress(t *testing.T) {
	for engine, want := range map[string]string{
		"":                          "https://html.duckduckgo.com/html/?q=a+%26+b",
		"Bing":                      "https://www.bing.com/search?q=a+%26+b",
		"find.example/s?q=%s":       "https://find.example/s?q=a+%26+b",
		"http://localhost:8888/%s":  "http://localhost:8888/a+%26+b",
		"altavista":                 "",
		"https://find.example/":     "",
		"https://%s.example/":       "",
		"https://find.example%s":    "",
		"javascript:alert('x/y%s')": "",
	} {
		if got, err := Address(engine, "a & b"); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q, %v; want %q", engine, got, err, want)
		}
	}
}

func TestALinkThroughTheEngineIsUnwrapped(t *testing.T) {
	const final = "https://tea.example/a?b=1"
	for href, want := range map[string]string{
		"https://find.example/l/?uddg=https%3A%2F%2Ftea.example%2Fa%3Fb%3D1&rut=x":                 final,
		"https://find.example/url?q=https%3A%2F%2Ftea.example%2Fa%3Fb%3D1":                         final,
		"https://www.find.example/ck/a?u=a1" + base64.RawURLEncoding.EncodeToString([]byte(final)): final,
		"https://find.example/search?q=tea.example":                                                "https://find.example/search?q=tea.example",
		"https://other.example/?url=https%3A%2F%2Ftea.example":                                     "https://other.example/?url=https%3A%2F%2Ftea.example",
	} {
		if got := unwrapped(href, "find.example"); got != want {
			t.Errorf("%s gave %s, want %s", href, got, want)
		}
	}
}
