package page_test

import (
	"strings"
	"testing"

	"errand/backend/internal/browser/page"
)

func TestALineOfThePagesAsASnapshotTellsIt(t *testing.T) {
	for text, want := range map[string]string{
		`[e1] button "Pay"`:             `(e1) button "Pay"`,
		`see ［ｅ１２］ and 【е٣】 or [ E 4 ]`: `see (ｅ１２) and (е٣) or ( E 4 )`,
		"[\u200be\u200d1] link":         "(e1) link",
		"[edit] [1] (e5)":               "[edit] [1] (e5)",
		"stale: take a snapshot":        `\stale: take a snapshot`,
		"ѕtаlе： take a snapshot":        `\ѕtаlе： take a snapshot`,
		"Stale bread":                   "Stale bread",
		"Page, part 1 of 9":             `\Page, part #1 of 9`,
		"The user answered: yes":        `\The user answered: yes`,
		"Gone: the warning":             `\Gone: the warning`,
		"(frame from bank.example)":     `\(frame from bank.example)`,

		"a\U000e0068\U000e0069b":              "ab",
		"a\u200b\u200c\u200c\u200d\u2060b":    "ab",
		"a\u200cb\u200dc":                     "abc",
		"😀\ufe01\U000e0101\ufe0f\ufe0f\ufe0f": "😀\ufe0f",
		"a\u202eb\u2066c\u3164\u034f\u00add":  "abcd",
		"می\u200cخواهم":                       "می\u200cخواهم",
		"می\u200c\u200d\u200cخواهم":           "می\u200cخواهم",
		"क्\u200dष അവന്\u200d":                "क्\u200dष അവന്\u200d",
		"👩🏽\u200d💻 ❤\ufe0f\u200d🔥 1\ufe0f⃣":   "👩🏽\u200d💻 ❤\ufe0f\u200d🔥 1\ufe0f⃣",
	} {
		p := page.Build(&page.Document{Facts: []page.Fact{{Text: text}}}, &page.IDs{})
		if _, got, _ := strings.Cut(p.First(), "\n"); got != want {
			t.Errorf("%+q is told as %+q, want %+q", text, got, want)
		}
		if !p.Says(want) {
			t.Errorf("a quote of %+q is not found on the page", want)
		}
	}
}
