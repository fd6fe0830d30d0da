// Package jsonfile reads JSON as people save it: with a byte order mark, in UTF-16, with
// comments and trailing commas. Its errors name a line, and never quote a value, which may be a secret.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const mostDepth = 100

// ErrEmpty is the error for a text of nothing but spaces, as a file is while an editor saves it.
var ErrEmpty = errors.New("it is empty")

// Error is a fault in a text.
type Error struct {
	Line int
	// Why is a clause, with no capital and no full stop.
	Why string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Why) }

// Read returns the bytes of a plain file of at most most bytes, or of a link to one.
func Read(path string, most int64) ([]byte, error) {
	// Opening a named pipe would block.
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, most+1))
	if int64(len(data)) > most {
		return nil, fmt.Errorf("it is larger than %s", humanize.IBytes(uint64(most))) //nolint:gosec // a limit is positive
	}
	return data, err
}

// Text returns a file's text in UTF-8, with no byte order mark. The text must start with an ASCII character.
func Text(data []byte) ([]byte, error) {
	var unmarked transform.Transformer = transform.Nop
	if len(data) > 1 && data[1] == 0 {
		unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	} else if len(data) > 1 && data[0] == 0 {
		unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(unmarked), data) // a decoder replaces what it cannot read
	valid := utf8.Valid(text)                                          // in which a replacement character is a character like any other
	if at := bytes.IndexFunc(text, func(r rune) bool { return r == 0 || r == utf8.RuneError && !valid }); at >= 0 {
		return nil, &Error{Line(text, at), "this is not text in UTF-8 or UTF-16, so save the file as UTF-8"}
	}
	return text, nil
}

// Line returns the number of the line that an offset in a text lies on.
func Line(text []byte, offset int) int {
	return 1 + bytes.Count(text[:max(0, min(offset, len(text)))], []byte("\n"))
}

// Parse returns a file's syntax tree, which packs to the same text in UTF-8. The error is ErrEmpty or an *Error.
func Parse(data []byte) (hujson.Value, error) {
	text, err := Text(data)
	if err != nil {
		return hujson.Value{}, err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return hujson.Value{}, ErrEmpty
	}
	if at := tooDeep(text); at >= 0 {
		return hujson.Value{}, &Error{Line(text, at), fmt.Sprintf("brackets are nested more than %d deep", mostDepth)}
	}
	if !bytes.HasSuffix(text, []byte("\n")) {
		text = append(text, '\n') // which ends a comment on the last line
	}
	tree, err := hujson.Parse(text)
	if err != nil {
		return hujson.Value{}, worded(text, err)
	}
	return tree, nil
}

// Decode is json.Unmarshal for a file's bytes. The error is ErrEmpty or an *Error, unless a type's own UnmarshalJSON gives another.
func Decode(data []byte, v any) error {
	tree, err := Parse(data)
	if err != nil {
		return err
	}
	tree.Standardize() // which keeps every offset
	text := tree.Pack()
	err = json.Unmarshal(text, v)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		what := "the whole"
		if wrong.Field != "" {
			what = fmt.Sprintf("%q", wrong.Field)
		}
		return &Error{Line(text, int(wrong.Offset)-1), what + " must be " + kindOf(wrong.Type)}
	}
	return err
}

func kindOf(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "text in quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice, reflect.Array:
		return "a list in [ ]"
	case reflect.Map, reflect.Struct:
		return "an object in { }"
	case reflect.Float32, reflect.Float64:
		return "a number"
	}
	return "a whole number"
}

// tooDeep returns the offset at which brackets pass mostDepth, or -1. hujson recurses without a limit.
func tooDeep(text []byte) int {
	depth, until := 0, ""
	for i := 0; i < len(text); i++ {
		starts := func(s string) bool { return bytes.HasPrefix(text[i:], []byte(s)) }
		switch c := text[i]; {
		case until == `"` && c == '\\':
			i++
		case until != "":
			if starts(until) {
				i, until = i+len(until)-1, ""
			}
		case c == '"':
			until = `"`
		case starts("//"):
			until = "\n"
		case starts("/*"):
			i, until = i+1, "*/"
		case c == '}' || c == ']':
			depth--
		case c == '{' || c == '[':
			if depth++; depth > mostDepth {
				return i
			}
		}
	}
	return -1
}

// worded turns an error of hujson, which holds its position as text alone, into an Error.
func worded(text []byte, err error) *Error {
	line, column := 1, 1
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column)
	lines := bytes.SplitAfterN(text, []byte("\n"), line+1)
	here, _ := utf8.DecodeRune(lines[line-1][column-1:])
	why := errors.Unwrap(err).Error()
	switch literal := strings.HasPrefix(why, "invalid literal"); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		line, why = Line(text, len(bytes.TrimRight(text, " \t\r\n"))), "the text ends before a bracket, a quote or a comment is closed"
	case strings.ContainsRune("“”„‘’'", here):
		why = `JSON needs straight double quotes (")`
	case literal && here == '"':
		why = `a quote is not closed, or a backslash is not doubled (\\)`
	case literal:
		why = "a word stands without its double quotes"
	case strings.Contains(why, "(expecting ','"):
		why = "a comma or a closing bracket is missing here, or at the end of the line before"
	case strings.HasSuffix(why, "after object name"):
		why = "a colon is missing after a name"
	case strings.HasSuffix(why, "after top-level value"):
		why = "more text follows the last closing bracket"
	}
	return &Error{line, why}
}
