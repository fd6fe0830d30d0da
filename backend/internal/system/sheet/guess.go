package sheet

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding/htmlindex"
)

// Text is a file's text, and how it is stored.
type Text struct {
	Text string
	// Encoding is its name as Python knows it.
	Encoding string
	// Guessed is set where the file does not say, and its letters do not read as Western.
	Guessed bool
}

// inPython has the encodings that Python knows by another name than browsers do, or takes more narrowly.
var inPython = map[string]string{"windows-874": "cp874", "shift_jis": "cp932", "euc-kr": "cp949", "gbk": "gb18030", "iso-8859-8-i": "iso-8859-8", "macintosh": "mac_roman"}

// Decode returns a file's text. It is for a reader who cannot be asked: where Read has a Doubt, it takes the likeliest encoding.
func Decode(data []byte) (Text, error) {
	var (
		name    string
		guessed bool
	)
	if unicodeOf(data) == nil {
		name, guessed = legacyName(data)
	}
	text, name, err := decode(data, name)
	if name == "" {
		name = unicodeName(data)
	} else if known, differs := inPython[name]; differs {
		name = known
	}
	return Text{Text: text, Encoding: strings.Replace(name, "windows-", "cp", 1), Guessed: guessed}, err
}

// legacyName returns the encoding of text that is not Unicode.
func legacyName(data []byte) (name string, guessed bool) {
	sample := sampleOf(data)
	if _, name, _ = decode(sample, ""); name == "" { // a Doubt, or UTF-8 that is damaged further on
		return likeliest(sample), true
	}
	return name, false
}

// enough bytes show an encoding.
const enough = 64 << 10

// sampleOf returns the first values that are not ASCII. Figures and separators say nothing of a language.
func sampleOf(data []byte) (sample []byte) {
	for value := range bytes.FieldsFuncSeq(data, func(r rune) bool { return strings.ContainsRune(",;\t\r\n", r) }) {
		if slices.ContainsFunc(value, func(b byte) bool { return b >= 0x80 }) {
			if sample = append(append(sample, value[:min(len(value), enough)]...), ' '); len(sample) >= enough {
				break
			}
		}
	}
	return sample
}

func likeliest(sample []byte) string {
	// UTF-8 with a few damaged letters: other encodings seldom happen to make valid ones.
	if sound := bytes.ToValidUTF8(sample, nil); len(sound)-utf8.RuneCount(sound) > 2*(len(sample)-len(sound)) {
		return "utf-8"
	}
	found, _ := chardet.NewTextDetector().DetectAll(sample) // none found is no error here
	for _, guess := range found {
		e, err := htmlindex.Get(strings.Replace(guess.Charset, "GB-18030", "gb18030", 1))
		if err != nil {
			continue
		}
		name, _ := htmlindex.Name(e) // it came from that index
		text, _ := decodeAs(sample, name)
		if !strings.HasPrefix(name, "utf-") && strings.Count(text, "\ufffd") <= len(sample)/enough {
			return name
		}
	}
	return western
}
