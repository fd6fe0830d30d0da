package sheet

import (
	"encoding/csv"
	"io"
	"strings"

	"errand/backend/internal/system/lazy"
)

// A spreadsheet that expects another separator starts a cell after a semicolon, a tab or a line end, also within quotes.
const (
	cellStart    = `(^|[;\t\r\n])`
	formulaStart = `([\pZ\v\f"]*[-=+@＝＋－＠])`
)

var (
	negative       = lazy.Regexp(`^-\d+(?:\.\d+)?$`)
	formula        = lazy.Regexp(cellStart + formulaStart)
	guardedFormula = lazy.Regexp(cellStart + `'` + formulaStart)
)

// guarded returns a text with an apostrophe before all that a spreadsheet could take for a formula.
func guarded(text string) string {
	if negative().MatchString(text) {
		return text
	}
	return formula().ReplaceAllString(text, "$1'$2")
}

func unguarded(text string) string {
	if !strings.Contains(text, "'") {
		return text
	}
	return guardedFormula().ReplaceAllString(text, "$1$2")
}

// WriteCSV writes records so that a spreadsheet reads them as UTF-8 and takes
// none for a formula: such text gets an apostrophe, which Read takes off again.
func WriteCSV(w io.Writer, records [][]string) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	for _, record := range records {
		safe := make([]string, len(record))
		for i, text := range record {
			safe[i] = guarded(text)
		}
		if err := out.Write(safe); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}
