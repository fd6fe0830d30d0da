package jsonfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

type sample struct {
	Name string `json:"name"`
	Args []int  `json:"args"`
}

func TestAFileReadsTheSameHoweverItIsSaved(t *testing.T) {
	const clean = "{\n\"name\": \"Zoë //[\",\n\"args\": [1]\n}"
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, _ := unicode.UTF16(order, mark).NewEncoder().String(clean)
		return text
	}
	for name, text := range map[string]string{
		"clean":           clean,
		"BOM and CRLF":    "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":          utf16(unicode.LittleEndian, unicode.UseBOM),
		"unmarked UTF-16": utf16(unicode.BigEndian, unicode.IgnoreBOM),
		"comments":        "/* \" " + strings.Repeat("[", 200) + " */{\"name\": \"Zoë //[\", // why\n\"args\": [1,],} // end",
	} {
		var got sample
		if err := Decode([]byte(text), &got); err != nil || got.Name != "Zoë //[" || len(got.Args) != 1 {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestAFaultIsNamedWithItsLineAndNoValue(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"name\": hunter2\n}":               "line 2: a word stands without",
		"{\n\"name\": \"C:\\hunter2\"\n}":       "line 2: a quote is not closed, or a backslash",
		"{\n\"name\": “hunter2”\n}":             "line 2: JSON needs straight",
		"{\n\"name\": \"a\"\n\"args\": []}":     "line 3: a comma",
		"{\n\"name\": \"hunter2\",\n\n":         "line 2: the text ends",
		"{\n\"name\" 1}":                        "line 2: a colon",
		"{}\n}":                                 "line 2: more text follows",
		"{\n\"name\": \"Zo\xeb\"}":              "line 2: this is not text",
		"{\"name\": \"\ufffd\",\n\x00}":         "line 2: this is not text",
		"// a\n{\n\"args\": \"hunter2\"}":       `line 3: "args" must be a list`,
		"[]":                                    "line 1: the whole must be an object",
		"\n" + strings.Repeat("[", 1<<20):       "line 2: brackets are nested",
		"/*\"*/\n" + strings.Repeat("[", 1<<20): "line 2: brackets are nested",
		" \r\n":                                 "it is empty",
	} {
		err := Decode([]byte(text), &sample{})
		if err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestReadTakesOnlyAPlainFileWithinItsLimit(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.json")
	if _, err := Read(path, 4); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
	if err := os.WriteFile(path, []byte("1234"), 0o600); err != nil {
		t.Fatal(err)
	}
	if data, err := Read(path, 4); err != nil || string(data) != "1234" {
		t.Errorf("at the limit: %q, %v", data, err)
	}
	if _, err := Read(path, 3); err == nil || err.Error() != "it is larger than 3 B" {
		t.Errorf("past the limit: %v", err)
	}
	if _, err := Read(dir, 4); err == nil || err.Error() != "it is not a plain file" {
		t.Errorf("a folder: %v", err)
	}
}
