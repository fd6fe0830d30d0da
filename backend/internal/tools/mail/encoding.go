package mail

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
)

// The decoders of the standard library stop at the first fault. Mail has many, so these read on, as mail programs do.

func fromBase64(data []byte) []byte {
	out, clean := make([]byte, 0, len(data)*3/4), make([]byte, 0, len(data))
	flush := func() {
		if len(clean)%4 == 1 {
			clean = clean[:len(clean)-1]
		}
		out, _ = base64.RawStdEncoding.AppendDecode(out, clean) // it holds only the alphabet
		clean = clean[:0]
	}
	for _, c := range data {
		switch {
		case c == '=': // some programs pad each line
			flush()
		case c == '+' || c == '/' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z':
			clean = append(clean, c)
		}
	}
	flush()
	return out
}

func fromQuotedPrintable(data []byte) []byte {
	out := make([]byte, 0, len(data))
	for line := range bytes.Lines(data) {
		if joined, soft := bytes.CutSuffix(bytes.TrimRight(line, " \t\r\n"), []byte("=")); soft {
			line = joined
		}
		for i := 0; i < len(line); i++ {
			if line[i] == '=' && i+2 < len(line) {
				if decoded, err := hex.AppendDecode(out, line[i+1:i+3]); err == nil {
					out, i = decoded, i+2
					continue
				}
			}
			out = append(out, line[i])
		}
	}
	return out
}

// aliases are names that mail uses and the web does not.
var aliases = map[string]string{"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5", "cp850": "ibm850", "iso-2022-jp-2": "iso-2022-jp"}

// toText reads bytes in a charset. UTF-8 under a wrong name or none is still read as UTF-8, and other unnamed bytes as Windows-1252.
func toText(data []byte, name string) string {
	name = strings.ToLower(strings.Trim(name, `"' `))
	name = cmp.Or(aliases[name], name)
	enc, known := charset.Lookup(name)
	if enc == nil || known == "replacement" {
		enc, _ = ianaindex.IANA.Encoding(name) // nil for an unknown one
	}
	valid := utf8.Valid(data)
	switch {
	case valid && (enc == nil || strings.HasPrefix(known, "windows-") || strings.HasPrefix(known, "iso-8859")):
		enc = encoding.Nop
	case enc == nil, known == "utf-8" && !valid && !bytes.ContainsFunc(data, func(r rune) bool { return r > 0x7f && r != utf8.RuneError }):
		enc = charmap.Windows1252
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(enc.NewDecoder()), data) // a decoder replaces what it cannot read
	return strings.ToValidUTF8(string(text), "\ufffd")
}

// longestField is how many bytes of a field's value are decoded. A sender could otherwise keep the patterns busy for minutes.
const longestField = 4 << 10

var encodedWord = lazy.Regexp(`=\?([^?*\s]+)[^?\s]*\?([bBqQ])\?([^?]*)\?=`)

// fromHeader reads a field's value. Neighbouring encoded words are read together, since a character may lie across two.
func fromHeader(value string) string {
	value = toText([]byte(page.Clip(value, longestField)), "")
	var (
		out     strings.Builder
		pending []byte
		name    string
		end     int
	)
	for _, m := range encodedWord().FindAllStringSubmatchIndex(value, -1) {
		between, next, data := value[end:m[0]], value[m[2]:m[3]], []byte(value[m[6]:m[7]])
		if end > 0 && strings.TrimSpace(between) == "" {
			between = ""
		}
		if between != "" || !strings.EqualFold(next, name) || bytes.HasSuffix(pending, []byte("\x1b(B")) { // two escapes in a row are a fault in ISO-2022
			out.WriteString(toText(pending, name) + between)
			pending = nil
		}
		if name, end = next, m[1]; value[m[4]]|0x20 == 'b' {
			pending = append(pending, fromBase64(data)...)
		} else {
			pending = append(pending, fromQuotedPrintable(bytes.ReplaceAll(data, []byte("_"), []byte(" ")))...)
		}
	}
	return strings.Join(strings.Fields(out.String()+toText(pending, name)+value[end:]), " ")
}

// field matches a parameter: its name, the number of its piece, the mark of RFC 2231, and its value in quotes or bare.
var field = lazy.Regexp(`(?s)[;\s]\s*([\w-]+)(?:\*(\d+))?(\*?)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]*))`)

var unquote = strings.NewReplacer(`\"`, `"`, `\\`, `\`)

// kindOf returns the first word of a field such as Content-Type.
func kindOf(value string) string {
	if end := strings.IndexAny(value, "; \t("); end >= 0 {
		value = value[:end]
	}
	return strings.ToLower(strings.Trim(value, `"`))
}

// parameter returns one of such a field's.
func parameter(value, name string) string {
	var plain string
	var pieces [][]string
	for _, m := range field().FindAllStringSubmatch(value[:min(len(value), longestField)], -1) {
		if !strings.EqualFold(m[1], name) {
			continue
		}
		m[4] = unquote.Replace(m[4]) + strings.Trim(m[5], `" `)
		if m[2]+m[3] == "" {
			plain = cmp.Or(plain, m[4])
		} else {
			pieces = append(pieces, m)
		}
	}
	number := func(m []string) int { n, _ := strconv.Atoi(m[2]); return n }
	slices.SortStableFunc(pieces, func(a, b []string) int { return number(a) - number(b) })
	var whole []byte
	var named string
	for i, m := range pieces {
		text := m[4]
		if cut := strings.SplitN(text, "'", 3); i == 0 && m[3] != "" && len(cut) == 3 {
			named, text = cut[0], cut[2]
		}
		if unescaped, err := url.PathUnescape(text); m[3] != "" && err == nil {
			text = unescaped
		}
		whole = append(whole, text...)
	}
	return cmp.Or(toText(whole, named), plain)
}
