package sheet

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// mark is a byte order mark, and the encoding that it names.
type mark struct {
	bytes, name string
	encoding.Encoding
}

func markOf(data []byte) (m mark, marked bool) {
	for _, m := range []mark{ // a longer one comes before one that starts it
		{"\xff\xfe\x00\x00", "utf-32", utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)},
		{"\x00\x00\xfe\xff", "utf-32", utf32.UTF32(utf32.BigEndian, utf32.UseBOM)},
		{"\xff\xfe", "utf-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
		{"\xfe\xff", "utf-16", unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
		{"\xef\xbb\xbf", "utf-8-sig", unicode.UTF8BOM},
	} {
		if bytes.HasPrefix(data, []byte(m.bytes)) {
			return m, true
		}
	}
	return mark{}, false
}

// unicodeOf returns the encoding of text that is Unicode, or nil.
func unicodeOf(data []byte) encoding.Encoding {
	zeroAt := func(i int) bool { return len(data) >= 4 && data[i] == 0 && data[i+2] == 0 && data[1-i] != 0 }
	switch m, marked := markOf(data); {
	case marked:
		return m.Encoding
	case zeroAt(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case zeroAt(0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case utf8.Valid(data):
		return unicode.UTF8BOM
	}
	return nil
}

// unicodeName returns Python's name for the encoding of such a text.
func unicodeName(data []byte) string {
	switch m, marked := markOf(data); {
	case marked:
		return m.name
	case len(data) >= 4 && data[0] == 0:
		return "utf-16-be"
	case len(data) >= 4 && data[1] == 0:
		return "utf-16-le"
	}
	return "utf-8"
}
