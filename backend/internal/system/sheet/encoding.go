package sheet

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
)

// western is what Excel saves in the Americas and western Europe.
const western = "windows-1252"

// Encodings are the usual ones of text that is not Unicode. Options take any other that a browser knows.
var Encodings = []Answer{
	{western, "Western"}, {"macintosh", "Western, from a Mac"}, {"windows-1250", "Central European"}, {"windows-1251", "Cyrillic"},
	{"windows-1253", "Greek"}, {"windows-1254", "Turkish"}, {"windows-1255", "Hebrew"}, {"windows-1256", "Arabic"},
	{"windows-1257", "Baltic"}, {"windows-874", "Thai"}, {"shift_jis", "Japanese"}, {"gb18030", "Chinese, simplified"},
	{"big5", "Chinese, traditional"}, {"euc-kr", "Korean"}, {"utf-8", "UTF-8, with damaged letters"},
}

// notWestern matches what other encodings look like when they are read as western: three
// accented letters in a row, a sign or a capital inside a word, or a code that has no letter.
var notWestern = lazy.Regexp(`[^\x00-\x7f\xa0]{3}|\pL[^\x00-\x7f\pL\xa0\xad’‘“”–—…´°·®™]\pL|\p{Ll}[À-ÖØ-ÞŠŽŒŸ]|[\x{80}-\x{9f}\x{fffd}]`)

// decode returns a file's text, and the name of its encoding if the file does not say.
func decode(data []byte, named string) (text, chosen string, err error) {
	if e := unicodeOf(data); e != nil {
		data, err = e.NewDecoder().Bytes(data)
		return string(data), "", err
	}
	if named = strings.ToLower(strings.TrimSpace(named)); named != "" {
		text, err = decodeAs(data, named)
		return text, named, err
	}
	text, err = decodeAs(data, western)
	at := notWestern().FindStringIndex(text)
	if at == nil {
		return text, western, err
	}
	// Each byte is one letter here, so the place can be found again in the data.
	odd := utf8.RuneCountInString(text[:at[0]])
	start := bytes.LastIndexAny(data[:odd], ",;\t\r\n") + 1
	sample := data[start:min(len(data), odd+24)]
	if end := bytes.IndexAny(sample, ",;\t\r\n"); end > 0 {
		sample = sample[:end]
	}
	doubt := &Doubt{About: "encoding", Question: "The file does not say how its letters are stored. Which of these reads right?"}
	for _, e := range Encodings {
		if shown, _ := decodeAs(sample, e.Value); e.Value == "utf-8" || !strings.ContainsRune(strings.TrimSuffix(shown, "\ufffd"), utf8.RuneError) {
			doubt.Answers = append(doubt.Answers, Answer{e.Value, cleaned(Cell{Text: shown}).Text + " (" + e.Label + ")"})
		}
	}
	return "", "", doubt
}

func decodeAs(data []byte, name string) (string, error) {
	e, err := htmlindex.Get(name)
	if err != nil {
		return "", api.Errorf(api.BadArgs, "There is no encoding “%s”. Name one such as windows-1252, windows-1251 or shift_jis.", name)
	}
	data, err = e.NewDecoder().Bytes(data)
	return string(data), err
}
