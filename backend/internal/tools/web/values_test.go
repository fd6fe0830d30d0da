package web

import "testing"

func TestFormattingIsKeptAndAChangeOfMeaningIsNot(t *testing.T) {
	for _, c := range []struct {
		have, want string
		same       bool
	}{
		{"SW1Y 4JH", "sw1y4jh", true},
		{"(555) 010-0123", "555 010 0123", true},
		{"$1,234.00", "1234", true},
		{"12/30", "1230", true},
		{"105", "10.5", false},
		{"5", "-5", false},
		{"123", "12345", false},
		{"a1b@x.example", "a1.b@x.example", false},
		{"", "x", false},
	} {
		if got := sameValue(c.have, c.want); got != c.same {
			t.Errorf("%q for %q counts as kept: %v", c.have, c.want, got)
		}
	}
}
