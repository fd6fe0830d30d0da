package sheet

import (
	"cmp"

	"golang.org/x/text/encoding/htmlindex"
)

// EncodeLike stores text as data is stored: in the encoding that Decode takes it for, with its byte order mark if it has one.
// It fails for a letter that the encoding lacks.
func EncodeLike(data []byte, text string) ([]byte, error) {
	if m, marked := markOf(data); marked {
		stored, err := m.NewEncoder().Bytes([]byte(text))
		if len(stored) == 0 {
			stored = []byte(m.bytes)
		}
		return stored, err
	}
	name := map[string]string{"utf-16-be": "utf-16be", "utf-16-le": "utf-16le"}[unicodeName(data)]
	if unicodeOf(data) == nil {
		name, _ = legacyName(data)
	}
	e, err := htmlindex.Get(cmp.Or(name, "utf-8"))
	if err != nil {
		return nil, err
	}
	return e.NewEncoder().Bytes([]byte(text))
}
