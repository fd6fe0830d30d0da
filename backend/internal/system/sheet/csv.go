package sheet

import (
	"bufio"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
)

// sampleRows is how many rows show which separator a file has.
const sampleRows = 60

var (
	separatorLine = lazy.Regexp(`(?i)^"?sep=(.)"?[,;\t ]*\n`)
	// fence is what a table that was copied from a chat stands in.
	fence = lazy.Regexp("(?m)^```\\w*$")
	// otherFormat matches the start of a PDF, a web page, XML or JSON.
	otherFormat = lazy.Regexp(`(?i)^\s*(?:%PDF-|<[?!]|<html|<table|\{\s*"|\[\s*[\[{])`)
	afterQuote  = lazy.Regexp(`" +[^"]?`)
)

// errRunsOn is for a record with stray quotation marks, which could take the rows below it for one of its values.
var errRunsOn = errors.New("a record with stray quotes runs on")

// IsText reports whether a file holds text, in whatever encoding.
func IsText(data []byte) bool {
	kind := http.DetectContentType(data)
	return (strings.HasPrefix(kind, "text/") || kind == "application/octet-stream" || utf8.Valid(data)) && (unicodeOf(data) != nil || !slices.Contains(data, 0))
}

func readText(data []byte, o Options) (*Table, error) {
	if !IsText(data) {
		return nil, errOtherKind()
	}
	text, encoding, err := decode(data, o.Encoding)
	if err != nil {
		return nil, err
	} else if otherFormat().MatchString(text) {
		return nil, errOtherKind()
	}
	text, separator, _ := separated(text, o)
	t, err := parse(text, separator, MaxRows+mostAround+1, o.KeepSpaces).table(o)
	if err == nil && encoding != "" {
		if t.Encoding = encoding; o.Encoding == "" {
			t.Notes = append(t.Notes, "The file is not UTF-8, and was read as Western (Windows-1252). Check its accented letters.")
		}
	}
	return t, err
}

// separated returns a text's rows with plain line ends, their separator, and how many lines above them only name it.
func separated(text string, o Options) (rows string, separator rune, above int) {
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	if strings.HasPrefix(text, "```") {
		text = fence().ReplaceAllString(text, "")
	}
	if m := separatorLine().FindStringSubmatch(text); m != nil && m[1] != `"` {
		separator, _ = utf8.DecodeRuneInString(m[1])
		return text[len(m[0]):], separator, 1
	}
	return text, findSeparator(text, o), 0
}

// findSeparator returns the one that makes the best table of the first rows: with the most
// names that are looked for, and then with the most rows that are as wide as the header.
func findSeparator(text string, o Options) rune {
	found, best := ',', []int{-1}
	for i, separator := range []rune{'\t', ';', ',', '|', '，', '；', ':', '~', '^', ' '} {
		const usual = 4
		g := parse(text, separator, sampleRows, o.KeepSpaces)
		if len(g.rows) == 0 {
			continue
		}
		head := g.rows[max(0, g.header(o))]
		known, width, fitting, wider := o.Knows(texts(head)), len(head.Cells), 0, 0
		for _, row := range g.rows {
			switch {
			case row.Line < head.Line:
			case len(row.Cells) > width || row.Problem != "":
				wider++
			case len(row.Cells) > width/2:
				fitting++
			}
		}
		// Spaces and colons stand in too much text to be taken on the shape of the rows alone.
		if i >= usual && (known < 2 || wider > 0) {
			continue
		}
		splits := 0
		if width > 1 && fitting > wider {
			splits = 1
		}
		if score := []int{known, splits, fitting - wider, width}; slices.Compare(score, best) > 0 {
			found, best = separator, score
		}
	}
	return found
}

// parse reads up to limit rows.
func parse(text string, separator rune, limit int, keepSpaces bool) grid {
	g := grid{separator: string(separator)}
	for row, err := range records(text, separator, keepSpaces) {
		if g.err = err; err == nil {
			g.err = g.add(row)
		}
		if g.err != nil || len(g.rows) >= limit {
			break
		}
	}
	return g
}

// records gives the rows of a text as they are written. An error is the last that it gives.
func records(whole string, separator rune, keepSpaces bool) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		buffer := bufio.NewReader(nil)
		for text, line := whole, 0; ; {
			rest := strings.TrimLeft(text, "\n")
			if rest == "" {
				return
			}
			line += len(text) - len(rest) + 1
			row := Row{Line: line}
			fields, size, err := record(buffer, rest, separator, keepSpaces)
			if err != nil {
				first, _, _ := strings.Cut(rest, "\n")
				if strings.Count(first, `"`)%2 == 1 || errors.Is(err, errRunsOn) { // where the row ends is open, and so is all that follows
					yield(row, api.Errorf(api.BadArgs, "Row %d opens a quotation mark that is not closed as it should be. Mend that row, or save the file again from a spreadsheet.", line))
					return
				}
				fields, size = strings.Split(first, string(separator)), min(len(first)+1, len(rest))
				row.Problem = "Its quotation marks do not pair up with its separators. Put the whole value in quotes, and double those inside it."
			}
			text = rest[size:]
			for len(fields) > 0 && strings.TrimSpace(fields[len(fields)-1]) == "" {
				fields = fields[:len(fields)-1]
			}
			if len(fields) > MaxColumns {
				yield(row, errTooWide(line))
				return
			}
			row.Cells = make([]Cell, len(fields))
			for i, field := range fields {
				row.Cells[i].Text = field
			}
			if !yield(row, nil) {
				return
			}
		}
	}
}

// record returns the first record of a text, and the number of bytes that it takes. The buffer serves all records.
func record(buffer *bufio.Reader, text string, separator rune, keepSpaces bool) (fields []string, size int, err error) {
	first, _, _ := strings.Cut(text, "\n")
	whole := min(len(first)+1, len(text))
	if strings.Trim(first, " \""+string(separator)) == "" && strings.Count(first, `"`) == 2*strings.Count(first, `""`) { // a sheet may end in a million of these
		return nil, whole, nil
	} else if !strings.Contains(first, `"`) && separator != ' ' {
		return strings.Split(first, string(separator)), whole, nil
	}
	read := func(text string, lazy bool) ([]string, int, error) {
		buffer.Reset(strings.NewReader(text))
		r := csv.NewReader(buffer)
		r.Comma, r.LazyQuotes, r.TrimLeadingSpace = separator, lazy, separator != '\t' && !keepSpaces
		fields, err := r.Read()
		if errors.Is(err, io.EOF) {
			return nil, len(text), nil
		}
		return fields, int(r.InputOffset()), err
	}
	fields, size, err = read(text, false)
	switch {
	case errors.Is(err, csv.ErrBareQuote): // 5" nails
		strict := size
		if fields, size, err = read(text, true); size > strict {
			err = errRunsOn
		}
	case err != nil && separator != ' ': // perhaps spaces after a closing quote
		tight := afterQuote().ReplaceAllStringFunc(text[:size], func(found string) string {
			if next := strings.TrimLeft(found[1:], " "); next == "" || next == "\n" || next == string(separator) {
				return `"` + next
			}
			return found
		})
		if again, _, failed := read(tight, false); failed == nil {
			return again, size, nil
		}
	}
	return fields, size, err
}
