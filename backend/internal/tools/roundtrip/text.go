package roundtrip

import (
	"bytes"
	"encoding/json"
	"mime"
	"net/http"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/sheet"
)

// Media returns the type of the body, such as "text/html". Where the host names none that tells, its bytes do.
func (a Answer) Media() string {
	media, _, _ := mime.ParseMediaType(a.Header.Get("Content-Type")) // with a flaw in its parameters, it still gives the type
	if media == "" || strings.HasSuffix(media, "/octet-stream") {
		media, _, _ = strings.Cut(http.DetectContentType(a.Body), ";")
	}
	return media
}

// Packed reports whether the body is compressed in a way that was not asked for. gzip, which was, is unpacked by now.
func (a Answer) Packed() bool {
	switch strings.ToLower(a.Header.Get("Content-Encoding")) {
	case "br", "zstd", "deflate", "gzip", "compress":
		return true
	}
	return false
}

// Text returns the body in UTF-8, if it is text.
func (a Answer) Text() (text string, is bool) {
	encoding, _, certain := charset.DetermineEncoding(a.Body, a.Header.Get("Content-Type"))
	if a.Packed() || !certain && !sheet.IsText(a.Body) {
		return "", false
	}
	// DetermineEncoding goes by the first kilobyte, and would take UTF-8 that begins in ASCII for Windows-1252.
	if end := len(a.Body); !certain && (utf8.Valid(a.Body) || a.Cut && len(bytes.ToValidUTF8(a.Body, nil)) > end-utf8.UTFMax) {
		encoding = unicode.UTF8
	}
	body, _, _ := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), a.Body) // what cannot be decoded is replaced
	return string(body), bytes.IndexByte(body[:min(len(body), 1024)], 0) < 0
}

var escapes = lazy.Regexp(`(\\u[0-9a-fA-F]{4})+|\\.`)

// Legible returns JSON with its letters unescaped and, if it is long, a value on each line, so that its words can be found.
// Any other text stays as it is.
func Legible(text string) string {
	const oneLine = 1000
	var out bytes.Buffer
	if json.Compact(&out, []byte(text)) != nil {
		return text
	} else if out.Len() > oneLine {
		out.Reset()
		_ = json.Indent(&out, []byte(text), "", "") // Compact has read it
	}
	return escapes().ReplaceAllStringFunc(out.String(), func(escaped string) string {
		var plain string
		if json.Unmarshal([]byte(`"`+escaped+`"`), &plain) != nil || strings.ContainsFunc(plain, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }) {
			return escaped
		}
		return plain
	})
}
