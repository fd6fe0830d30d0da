package trail

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"errand/backend/api"
)

func checked(t *testing.T, k key, export []byte) api.TrailReport {
	t.Helper()
	r, err := (&Trail{keys: k}).VerifyExport(bytes.NewReader(export))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// smallExport holds an entry of each make: unkeyed, erased, erasing and keyed.
func smallExport(t *testing.T) []byte {
	f := newFolder(t, noKey, "a").reopen(ours).add("b")
	f.must(f.Erase(t.Context(), "b"))
	return f.add("c").export()
}

func TestEveryChangedByteShowsEvenWithoutTheKey(t *testing.T) {
	export := smallExport(t)
	for i, b := range export {
		// The lowest bit, a letter's case, and what is no longer UTF-8.
		for _, flip := range []byte{0x01, 0x20, 0x80} {
			changed := slices.Clone(export)
			changed[i] = b ^ flip
			if checked(t, noKey, changed).OK {
				t.Fatalf("byte %d changed from %q to %q, and it verifies:\n%s", i, b, changed[i], changed)
			}
		}
	}
}

func TestEveryRemovedRepeatedOrMovedLineShows(t *testing.T) {
	lines := slices.Collect(bytes.Lines(smallExport(t)))
	for i := range lines {
		changes := map[string][][]byte{
			"removed":    slices.Concat(lines[:i], lines[i+1:]),
			"repeated":   slices.Concat(lines[:i+1], lines[i:]),
			"cut off at": lines[:i],
		}
		if i > 0 {
			changes["moved up"] = slices.Concat(lines[:i-1], [][]byte{lines[i], lines[i-1]}, lines[i+1:])
		}
		for how, changed := range changes {
			if r := checked(t, noKey, slices.Concat(changed...)); r.OK || r.Problem == "" {
				t.Errorf("%s line %d: %+v", how, i+1, r)
			}
		}
	}
}

func TestAnExportVerifiesHoweverItWasSaved(t *testing.T) {
	export := string(smallExport(t))
	crlf := strings.ReplaceAll(export, "\n", "\r\n")
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf)
		return text
	}
	for how, saved := range map[string]string{
		"as written": export, "CRLF": crlf, "BOM": "\ufeff" + crlf, "UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
		"no last newline": strings.TrimSpace(export), "blank lines": strings.ReplaceAll(export, "\n", "\n \n"),
	} {
		if r := checked(t, ours, []byte(saved)); !r.OK || r.Entries != 4 {
			t.Errorf("%s: %+v", how, r)
		}
	}
}

func TestWhatIsNoExport(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "The head is missing",
		"{}\n":                         "Line 1 is not as Errand wrote it",
		"null\n":                       "Line 1 is not as Errand wrote it",
		"\n\x00\xff\x89PNG":            "Line 2 is not as Errand wrote it",
		strings.Repeat("x", maxLine+1): "A line is longer than 16 MiB",
		`{"head":null}` + "\n" + string(smallExport(t)): "Line 1 is not as Errand wrote it",
	} {
		if r := checked(t, ours, []byte(text)); r.OK || !strings.HasPrefix(r.Problem, want) {
			t.Errorf("%.20q: got %+v, want %q", text, r, want)
		}
	}
}

func TestAnExportOfARewriteShowsWhereTheKeyIs(t *testing.T) {
	f := newFolder(t, ours, "a", "b")
	f.rewrite(guessed)
	if r := checked(t, ours, f.export()); !strings.Contains(r.Problem, "rewritten without the vault's key") {
		t.Errorf("with the key: %+v", r)
	}
	if r := checked(t, foreign, f.export()); len(r.Notes) != 1 || !strings.HasPrefix(r.Notes[0], "Key not checked: entries 1 to 2.") {
		t.Errorf("in another data folder: %+v", r)
	}
}
