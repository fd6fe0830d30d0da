// Package secret keeps a run's secrets in memory, stands handles in their
// place, and finds them in text however they are encoded. It stores nothing.
//
// It knows percent, backslash and HTML escapes, nested up to four deep; base64,
// base64url and hex, also inside a longer blob; and numbers with or without
// spaces and dashes. A common value (under 7 characters, under 10 digits, or
// under 12 letters) counts only as a whole token. One under 6 bytes is not found
// inside a blob, one under 4 not in base64 or hex, and a single character never.
package secret

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"errand/backend/internal/system/lazy"
)

// Kind says where a Secret may be typed.
type Kind string

// The kinds of Secret.
const (
	// Password goes only into a password field of its own origin.
	Password Kind = "password"
	// Code is a PIN, a one-time code or a token. It goes only into a secret field of its own origin, which need not hide its text.
	Code Kind = "code"
	// Saved is a password or a code that a saved login has released. No planner may type it, even by its handle.
	Saved Kind = "saved"
	// Number is a payment card's or an ID's. The gate judges it like other text.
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

// kept is a Secret with the forms that Redact looks for.
type kept struct {
	Secret
	forms []form
}

// Set holds the secrets of one run. It is safe for use by several goroutines.
// Its zero value is empty, and so is a nil Set, which cannot Learn.
type Set struct {
	mu      sync.Mutex
	secrets []kept
	issued  int
}

// Learn adds a secret, unless its text is known already or empty, and returns it.
func (s *Set) Learn(text string, kind Kind, origin string) Secret {
	s.mu.Lock()
	defer s.mu.Unlock()
	if known, ok := resolve(s.secrets, text); ok || text == "" {
		return known
	}
	learnt := Secret{s.newHandle(), text, kind, origin}
	for strings.EqualFold(learnt.Handle, text) {
		learnt.Handle = s.newHandle()
	}
	s.secrets = append(s.secrets, kept{learnt, formsOf(text, kind, false)})
	return learnt
}

// newHandle returns one word with no mark that a small model would drop. None is the start of another.
func (s *Set) newHandle() string {
	if s.issued++; s.issued < 100 {
		return fmt.Sprintf("SECRET_%02d", s.issued)
	}
	return fmt.Sprintf("SECRET_X%dX", s.issued)
}

var anyHandle = lazy.Regexp(`\bSECRET_(?:\d\d|X\d+X)\b`)

// HandleIn returns the first word of a text that is shaped like a handle, or "".
func HandleIn(text string) string { return anyHandle().FindString(text) }

// WithoutHandles puts dots for them, in text that leaves its run. In another run they would stand for other secrets.
func WithoutHandles(text string) string {
	return anyHandle().ReplaceAllString(text, "••••••••")
}

// kept returns the secrets so far. The list only grows, so it can be read without the lock.
func (s *Set) kept() []kept {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.secrets
}

// All returns the secrets.
func (s *Set) All() (all []Secret) {
	for _, k := range s.kept() {
		all = append(all, k.Secret)
	}
	return all
}

// Resolve returns the secret whose handle, or whose text, is the whole of value.
func (s *Set) Resolve(value string) (Secret, bool) { return resolve(s.kept(), value) }

func resolve(secrets []kept, value string) (Secret, bool) {
	for _, k := range secrets {
		if value == k.Text || strings.EqualFold(strings.TrimSpace(value), k.Handle) {
			return k.Secret, true
		}
	}
	return Secret{}, false
}

// Within returns the secrets that text holds, by handle or in any form that Redact would replace.
func (s *Set) Within(text string) (within []Secret) {
	secrets := s.kept()
	if len(secrets) == 0 {
		return nil
	}
	read := Read(text)
	for _, k := range secrets {
		if strings.Contains(text, k.Handle) || read.holds(k.forms) {
			within = append(within, k.Secret)
		}
	}
	return within
}

// Redact puts handles in the place of all the secrets in text. Doing so again changes nothing.
func (s *Set) Redact(text string) string {
	secrets := s.kept()
	for len(secrets) > 0 {
		places := slices.DeleteFunc(Read(text).places(secrets), func(f found) bool { return cutsHandle(text, f.span, secrets) })
		if len(places) == 0 {
			break
		}
		text = replaced(text, places) // which may leave a common secret standing alone
	}
	return text
}

// cutsHandle reports whether a place is a handle, or starts or ends inside one.
func cutsHandle(text string, s span, secrets []kept) bool {
	return slices.ContainsFunc(secrets, func(k kept) bool {
		inside := func(at int) bool {
			return strings.Contains(text[max(0, at-len(k.Handle)+1):min(len(text), at+len(k.Handle)-1)], k.Handle)
		}
		return inside(s.start) || inside(s.end) || text[s.start:s.end] == k.Handle
	})
}

// replaced puts each place's handle in its stead. Places that overlap become one.
func replaced(text string, places []found) string {
	slices.SortStableFunc(places, func(a, b found) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var out strings.Builder
	copied := 0
	for _, f := range places {
		if f.start >= copied {
			out.WriteString(text[copied:f.start] + f.handle)
		}
		copied = max(copied, f.end)
	}
	return out.String() + text[copied:]
}
