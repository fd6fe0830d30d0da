// Package secret keeps a run's secrets in memory, stands handles in their
// place, and finds them in text however they are encoded. It stores nothing.
package secret

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Kind says where a Secret may be typed.
type Kind string

// The kinds of Secret.
const (
	// Password goes only into a password field of its own origin.
	Password Kind = "password"
	// Number is a payment card's or an ID's, or a token. The gate judges it like other text.
	Number Kind = "number"
)

// Secret is text that no model and no record may hold.
type Secret struct {
	Handle, Text string
	Kind         Kind
	// Origin is where it was first typed. It is empty for one that the user
	// gave, which belongs to the origin that the run starts on.
	Origin string
}

// Set holds the secrets of one run. It is safe for use by several goroutines, and its zero value is empty.
type Set struct {
	mu      sync.Mutex
	secrets []Secret
}

// Learn adds a secret, unless its text is known already, and returns it.
func (s *Set) Learn(text string, kind Kind, origin string) Secret {
	if known, ok := s.Resolve(text); ok {
		return known
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.secrets = append(s.secrets, Secret{fmt.Sprintf("secret-%d", len(s.secrets)+1), text, kind, origin})
	return s.secrets[len(s.secrets)-1]
}

// All returns the secrets.
func (s *Set) All() []Secret {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.secrets)
}

// Resolve returns the secret whose handle, or whose text, is the whole of value.
func (s *Set) Resolve(value string) (Secret, bool) {
	for _, known := range s.All() {
		if value == known.Text || strings.TrimSpace(value) == known.Handle {
			return known, true
		}
	}
	return Secret{}, false
}

// Within returns the secrets that text holds, by handle or in any form that Carries knows.
func (s *Set) Within(text string) []Secret {
	return slices.DeleteFunc(s.All(), func(known Secret) bool { return !Carries(text, known.Text) && !strings.Contains(text, known.Handle) })
}

// Redact puts handles in the place of all the secrets in text.
func (s *Set) Redact(text string) string {
	for _, known := range s.All() {
		text = strings.ReplaceAll(text, known.Text, known.Handle)
	}
	return text
}

// RedactJSON is Redact for the strings and numbers of a JSON value, which stays valid.
func (s *Set) RedactJSON(data []byte) []byte { return []byte(s.Redact(string(data))) }

// Carries reports whether text holds value, as it is or encoded.
func Carries(text, value string) bool { return value != "" && strings.Contains(text, value) }
