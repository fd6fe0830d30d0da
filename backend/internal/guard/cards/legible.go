package cards

import (
	"strings"
	"unicode"

	"errand/backend/api"
)

// legible keeps a page's words from reshaping the card. Its title and labels
// become one line, and characters that steer a terminal or turn text around
// show as a mark. The Actions keep the exact text.
func legible(card api.Card) api.Card {
	card.Title = oneLine(card.Title)
	fields := make([]api.Value, len(card.Fields))
	for i, f := range card.Fields {
		f.Label, f.Text = oneLine(f.Label), strings.Map(visible, strings.ReplaceAll(f.Text, "\r\n", "\n"))
		fields[i] = f
	}
	card.Fields = fields
	if card.Actions == nil {
		card.Actions = []api.Action{}
	}
	return card
}

func oneLine(s string) string { return strings.Map(visible, strings.Join(strings.Fields(s), " ")) }

func visible(r rune) rune {
	if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
		return unicode.ReplacementChar
	}
	return r
}
