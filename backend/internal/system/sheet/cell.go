package sheet

import (
	"slices"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"

	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/words"
)

var (
	errorValues = []string{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"}
	// shortened is how a spreadsheet saves a telephone or an account number that it took for a quantity.
	shortened = lazy.Regexp(`^\d(?:[.,]\d{1,5})?E\+(?:1[1-9]|2\d)$`)
	// asText is how exports keep a spreadsheet from dropping leading zeros.
	asText = lazy.Regexp(`^="([^"]*)"$`)
)

func (c Cell) empty() bool { return c.Text == "" && c.Fault == "" }

// cleaned returns a cell without what cannot be seen in it, and says what is wrong with it.
func cleaned(c Cell) Cell {
	if c.Text == "" {
		return c
	} else if len(c.Text) > MaxCell {
		const shown = 60
		return Cell{Text: cleaned(Cell{Text: strings.ToValidUTF8(c.Text[:shown], "")}).Text + "…", Fault: "holds more text than a field takes"}
	}
	c.Text = words.Uncoloured(c.Text)
	c.Text = strings.TrimSpace(norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~' || r == '\n' || r == '\t':
		case unicode.IsControl(r) || r == '\u200b' || r == '\ufeff' || r == '\u00ad' || unicode.Is(unicode.Bidi_Control, r):
			return -1
		case r == '\u00a0' || r == '\u202f':
			return ' '
		}
		return r
	}, c.Text)))
	c.Text = unguarded(c.Text)
	switch {
	case c.Text == "":
	case c.Text[0] == '=':
		c.Text = asText().ReplaceAllString(c.Text, "$1")
	case slices.Contains(errorValues, c.Text) || (len(c.Text) > 3 && strings.Trim(c.Text, "#") == ""):
		c.Fault = "holds the spreadsheet's error " + c.Text
	case strings.Contains(c.Text, "E+") && shortened().MatchString(c.Text):
		c.Fault = "holds " + c.Text + ", a long number that a spreadsheet has cut short"
	case strings.ContainsRune(c.Text, unicode.ReplacementChar):
		c.Fault = "has a letter that was lost in saving: " + c.Text
	}
	return c
}

// Fold reduces a name to its words: in lower case, without accents, and with one space between them.
func Fold(name string) string {
	var (
		out  strings.Builder
		last rune
	)
	for _, r := range norm.NFKD.String(name) {
		switch {
		case r >= 0x300 && r <= 0x36f:
			continue
		case !unicode.In(r, unicode.L, unicode.N, unicode.M):
			r = ' '
		case unicode.IsUpper(r) && unicode.IsLower(last): // firstName
			out.WriteByte(' ')
		}
		out.WriteRune(unicode.ToLower(r))
		last = r
	}
	return strings.Join(strings.Fields(out.String()), " ")
}

// Letter returns the name that a spreadsheet gives a column, counted from 0.
func Letter(column int) string {
	name, _ := excelize.ColumnNumberToName(column + 1) // it fails only past the last column of a workbook
	return name
}
