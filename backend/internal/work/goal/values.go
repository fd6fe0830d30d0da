package goal

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/words"
)

// Kind says what a Value looks like.
type Kind string

// The kinds of Value.
const (
	// Text is in quotes, and looks like nothing else.
	Text   Kind = "text"
	Secret Kind = "secret"
	URL    Kind = "url"
	Email  Kind = "email"
	File   Kind = "file"
	Date   Kind = "date"
	Time   Kind = "time"
	Money  Kind = "money"
	Street Kind = "street"
	Phone  Kind = "phone"
	Code   Kind = "code"
	Number Kind = "number"
	// Ordinal is a place in a list: "3rd".
	Ordinal Kind = "ordinal"
	// Name is a run of capitalised words inside a sentence.
	Name Kind = "name"
	// Message is what follows "saying". It is the one kind that other values may lie in.
	Message Kind = "message"
)

// Value is something in a text that could go into a field.
type Value struct {
	Kind Kind
	// Text is as it was written. Plain is an ISO date, hours and minutes, or a number's digits, and else the Text.
	Text, Plain string
	Quoted      bool
	Start, End  int
}

type pattern = func() *regexp.Regexp

// form is one way to write a Kind. Its plain, if set, gets a match's groups in lower case.
type form struct {
	kind    Kind
	pattern pattern
	plain   func(groups []string) string
}

const capitalised = `(?:\p{Lu}[\p{L}\p{M}'’-]*)`

var (
	quoted  = lazy.Regexp(`"([^"\n]+)"|“([^”\n]+)”|(?:^|[\s(:])['‘]([^\s].*?)['’](?:$|[\s.,;:)!?])`)
	message = lazy.Regexp(`(?is)\b(?:(?:saying|to say|and say|(?:tell(?:ing)?|let(?:ting)?) (?:them|him|her)(?: know)?)(?: that)?:?|(?:tell|let) (?:\S+ ){1,3}?(?:know )?that|(?:message|note|comment|text|body|words|with this)(?: is)?:) +(.+?)(?:,? (?:and )?then |([.!?]) |$)`)

	afterColon = lazy.Regexp(`(?s): +((?:I|We|My|Our|Please|The|It)\b[^:]+ .+ .+?)()$`)

	first = []form{
		{kind: Secret, pattern: lazy.Regexp(`\bSECRET_\d+\b`)},
		{kind: URL, pattern: lazy.Regexp(`https?://[^\s,;"”]*[^\s,;"”.)?!:]`)},
		{kind: Email, pattern: lazy.Regexp(`[\p{L}\d][\p{L}\d._%+'-]*@[\p{L}\d-]+(?:\.[\p{L}\d-]+)+`)},
		{kind: Name, pattern: lazy.Regexp(`\B@\w+`)},
		{kind: File, pattern: lazy.Regexp(`(?i)[\p{L}\d][\p{L}\d._-]*\.(?:pdf|png|jpe?g|heic|gif|webp|docx?|xlsx?|odt|csv|txt|zip)\b`)},
	}
	later = []form{
		{Time, clock, timeOfDay},
		{kind: Street, pattern: lazy.Regexp(`\b\d+[a-zA-Z]? (?:` + capitalised + ` ){1,3}(?:Street|St|Road|Rd|Lane|Ln|Avenue|Ave|Way|Drive|Dr|Boulevard|Blvd|Court|Place|Square|Close|Terrace)\b`)},
		{Ordinal, lazy.Regexp(`(?i)\b(\d+)(?:st|nd|rd|th)\b`), func(m []string) string { return m[1] }},
		{kind: Code, pattern: lazy.Regexp(`\b(?:[\p{L}\d]+-)*(?:\p{L}+-?\d|\d+-?\p{Lu}{2})[\p{L}\d]*(?:-[\p{L}\d]+)*\b`)},
		{kind: Phone, pattern: lazy.Regexp(`(?:\+\d{1,3}[ .-]?)?(?:\(\d{2,5}\) ?|\b\d{2,5}[ .-])\d{3,4}[ .-]?\d{3,4}\b|\+\d[\d ]{6,}\d|\b\d{3}-\d{4}\b`)},
		{kind: Code, pattern: lazy.Regexp(`\b\d{2,}(?:[-/]\d{2,})+\b`)},
		{Number, lazy.Regexp(`(?i)(?:\B-)?\b\d+(?:[.,]\d+)*\b|\b(?:one|` + numberWords + `)\b`), func(m []string) string {
			if unicode.IsLetter(rune(m[0][0])) {
				return strconv.Itoa(number(m[0]))
			}
			return m[0]
		}},
	}
	predicate = lazy.Regexp(`^ (\p{Ll}+ed|sent|wrote|gave|told|said|has|had|is|was|needs|wants)\b`)
	name      = lazy.Regexp(capitalised + `(?:(?: (?:van|von|de|der|den|da|di|du|la|bin|al))* ` + capitalised + `)*`)
)

// finder takes values out of a text, so that a later form does not find them again.
type finder struct {
	text   string
	left   []byte
	values []Value
}

func (f *finder) take(v Value) {
	v.Text = f.text[v.Start:v.End]
	if v.Kind != Date {
		v.Plain = cmp.Or(v.Plain, v.Text)
	}
	f.values = append(f.values, v)
	for i := v.Start; i < v.End; i++ {
		f.left[i] = 0
	}
}

func (f *finder) find(forms []form) {
	for _, form := range forms {
		for _, at := range form.pattern().FindAllSubmatchIndex(f.left, -1) {
			v := Value{Kind: form.kind, Start: at[0], End: at[1]}
			if form.plain != nil {
				var groups []string
				for group := range slices.Chunk(at, 2) {
					groups = append(groups, strings.ToLower(f.text[max(0, group[0]):max(0, group[1])]))
				}
				v.Plain = form.plain(groups)
			}
			f.take(v)
		}
	}
}

// ValuesIn returns the values in a text, in their order. With past, a day that is named without its year lies behind today.
func ValuesIn(text string, today time.Time, past bool) []Value {
	f := &finder{text: text, left: []byte(text)}
	for _, at := range quoted().FindAllStringSubmatchIndex(text, -1) {
		start := max(at[2], at[4], at[6])
		v := Value{Kind: Text, Quoted: true, Start: start, End: max(at[3], at[5], at[7])}
		if inner := ValuesIn(text[v.Start:v.End], today, past); len(inner) == 1 && inner[0].Text == text[v.Start:v.End] {
			v.Kind, v.Plain = inner[0].Kind, inner[0].Plain
		}
		f.take(v)
	}
	at := message().FindSubmatchIndex(f.left)
	if at == nil {
		at = afterColon().FindSubmatchIndex(f.left)
	}
	if at != nil && !strings.ContainsAny(string([]rune(text[at[2]:])[:1]), `"“'‘`) {
		end := max(at[3], at[5])
		f.values = append(f.values, Value{Kind: Message, Text: text[at[2]:end], Plain: text[at[2]:end], Start: at[2], End: end})
	}
	f.find(first)
	f.find(dayForms(today, past))
	for _, price := range words.Prices(string(f.left)) {
		if at := strings.Index(string(f.left), price); at >= 0 {
			f.take(Value{Kind: Money, Plain: strings.TrimFunc(price, func(r rune) bool { return !unicode.IsDigit(r) }), Start: at, End: at + len(price)})
		}
	}
	f.find(later)
	for _, at := range name().FindAllIndex(f.left, -1) {
		if start, end := properName(text, at[0], at[1]); start < end {
			f.take(Value{Kind: Name, Start: start, End: end})
		}
	}
	slices.SortStableFunc(f.values, func(a, b Value) int { return a.Start - b.Start })
	return f.values
}

// properName trims capitalised words to those that are so for being a name: not a sentence's first, "I", or a possessive's end.
func properName(text string, start, end int) (int, int) {
	before := strings.TrimRight(text[:start], " ")
	opens := before == "" || strings.ContainsAny(before[len(before)-1:], ".!?\n")
	if last, _ := utf8.DecodeLastRuneInString(text[:start]); unicode.IsLetter(last) {
		return 0, 0
	}
	// "Ada Quinn sent me…" starts with a name, and "Ask Ada Quinn…" does not.
	opens = opens && (!strings.Contains(text[start:end], " ") || !predicate().MatchString(text[end:]))
	if word, _, _ := strings.Cut(text[start:end], " "); opens || word == "I" || strings.HasPrefix(word, "I'") || strings.HasPrefix(word, "I’") {
		start = min(end, start+len(word)+1)
	}
	return start, start + len(strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(text[start:end], " I"), "'s"), "’s"))
}
