package trail

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"errand/backend/api"
)

// maxLine bounds one line of an export. The largest entry is a step, whose
// arguments and text are bounded far below it.
const maxLine = 16 << 20

// headLine is the last line of an export.
type headLine struct {
	Head *Head `json:"head"`
}

// Export writes the trail as JSON Lines: each entry, and then the head.
func (t *Trail) Export(ctx context.Context, w io.Writer) error {
	out := json.NewEncoder(w)
	head, err := t.walk(ctx, func(e api.TrailEntry) error { return out.Encode(e) })
	if err != nil {
		return err
	}
	return out.Encode(headLine{head})
}

// VerifyExport checks an export, from this data folder or any other. Line
// endings, blank lines, a byte order mark and UTF-16 (which PowerShell's ">"
// writes) make no difference; any other change does.
func (t *Trail) VerifyExport(r io.Reader) (api.TrailReport, error) {
	c := &checker{key: t.key()}
	return c.report(c.export(transform.NewReader(r, unicode.BOMOverride(transform.Nop))))
}

func (c *checker) export(r io.Reader) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLine)
	var last headLine
	for n := 1; lines.Scan(); n++ {
		line := lines.Bytes()
		var e api.TrailEntry
		switch {
		case len(bytes.TrimSpace(line)) == 0:
		case last.Head != nil:
			return brokenf("Line %d comes after the head, which must be last.", n)
		case exactly(line, &e):
			if err := c.entry(e); err != nil {
				return brokenf("Line %d: %v", n, err)
			}
		case !exactly(line, &last) || last.Head == nil:
			return brokenf("Line %d is not as Errand wrote it: the file was changed or reformatted, or is no export of a trail.", n)
		}
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return brokenf("A line is longer than %d MiB, so this is no export of a trail.", maxLine>>20)
	} else if err != nil {
		return err
	}
	return c.end(last.Head)
}

// exactly decodes line into v, and reports whether v encodes back to the same
// bytes. Decoding alone forgives a key's case and keys that it does not know.
func exactly(line []byte, v any) bool {
	if json.Unmarshal(line, v) != nil {
		return false
	}
	again, err := json.Marshal(v)
	return err == nil && bytes.Equal(again, line)
}
