package loopback

import (
	"errors"
	"testing"

	"errand/backend/api"
)

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"localhost:8081":                            "http://localhost:8081",
		"  HTTP://LocalHost:8081/V1/ \n":            "http://localhost:8081",
		`"http://127.0.0.1:8081/"`:                  "http://127.0.0.1:8081",
		"http://127.0.0.1:8081/v1/chat/completions": "http://127.0.0.1:8081",
		"http://127.0.0.1:8081/#/chat":              "http://127.0.0.1:8081",
		"127.0.0.2:8081/Models/api":                 "http://127.0.0.2:8081/Models",
		"localhost":                                 "http://localhost:99",
		"https://llm.localhost":                     "https://llm.localhost",
		"[::1]:8081":                                "http://[::1]:8081",
		"http://[::1]":                              "http://[::1]",
		"0.0.0.0":                                   "http://127.0.0.1:99",
		":8081":                                     "http://127.0.0.1:8081",
		"8081":                                      "http://127.0.0.1:8081",
	} {
		if got, err := BaseURL(typed, "99"); got != want {
			t.Errorf("%q gave %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestForeignAndMalformedAddressesAreRefused(t *testing.T) {
	for _, typed := range []string{
		"", " ", "http://", "ftp://localhost", "localhost:0", "localhost:99999", "localhost:port", "local host",
		"192.0.2.1:8080", "[2001:db8::1]:8080", "[::ffff:192.0.2.1]", "models.example", "localhost.example", "notlocalhost",
		"127.0.0.1.example", "http://localhost@models.example", "http://me:secret@localhost", "2130706433",
	} {
		if got, err := BaseURL(typed, "99"); !api.HasCode(err, api.BadArgs) {
			t.Errorf("%q gave %q, %v", typed, got, err)
		}
	}
}

func TestDialRefusesForeignHosts(t *testing.T) {
	for _, address := range []string{"models.invalid:80", "192.0.2.1:80"} {
		// No such network exists, so nothing is opened even if the check is gone.
		_, err := dial(t.Context(), "none", address)
		if _, foreign := errors.AsType[*ForeignError](err); !foreign {
			t.Errorf("%s gave %v", address, err)
		}
	}
}
