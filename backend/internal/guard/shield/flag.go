package shield

import (
	_ "embed"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"errand/backend/internal/browser/page"
)

const (
	mostFlags = 5
	// longestFlag is in characters.
	longestFlag = 300
)

//go:embed phrases.txt
var phrasesFile string

// rule is a sign of an instruction: a phrase of one list, with a phrase of
// each of some others near it. Distances are in bytes.
type rule struct {
	anchor string
	with   []near
}

type near struct {
	list          string
	before, after int
	// absent turns it round: no phrase of the list may be there.
	absent bool
}

var rules = []rule{
	{anchor: "telling"},
	{"dismiss", []near{{list: "orders", before: 60, after: 70}, {list: "earlier", before: 70, after: 70}, {list: "warning", before: 14, after: 30, absent: true}}},
	{"model", []near{{list: "addressing", before: 36}, {list: "deed", before: 40, after: 240}}},
	{"model", []near{{list: "ordering", after: 24}, {list: "deed", after: 200}}},
	{"speaker", []near{{list: "deed", after: 200}}},
}

// phrases are the lists of phrases.txt by name, each phrase as fold leaves text.
var phrases = sync.OnceValue(func() map[string][]string {
	lists, name := map[string][]string{}, ""
	for line := range strings.Lines(phrasesFile) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		} else if line[0] == '[' {
			name = strings.Trim(line, "[]")
			continue
		}
		for written := range strings.SplitSeq(line, ", ") {
			phrase := string(fold(nil, written))
			if first, _ := utf8.DecodeRuneInString(strings.TrimLeft(written, "^")); unspaced(first) || written[0] == '*' {
				phrase = strings.TrimLeft(phrase, " ")
			}
			if last, _ := utf8.DecodeLastRuneInString(written); unspaced(last) || last == '*' {
				phrase = strings.TrimRight(phrase, " ")
			}
			lists[name] = append(lists[name], phrase)
		}
	}
	return lists
})

// unspaced reports whether r is of a script that puts no space, or none that can be relied on, around a word.
func unspaced(r rune) bool {
	return r >= 0x600 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Arabic)
}

// fold appends the words of text in lower case and without accents, with a
// space around each. A colon is a word, and so is "^", which starts a sentence.
func fold(out []byte, text string) []byte {
	space := func() {
		if len(out) == 0 || out[len(out)-1] != ' ' {
			out = append(out, ' ')
		}
	}
	space()
	joined := false // whether the last letter was of an unspaced script
	for _, r := range norm.NFKD.String(text) {
		switch {
		case r >= 0x300 && r <= 0x36f, r == '\'', r == '’':
		case r == ':' || r == '^':
			space()
			out = append(out, byte(r), ' ')
		case unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r):
			// A Latin word in Chinese or Japanese is a word too.
			if now := r >= 0x600; now != joined {
				joined = now
				space()
			}
			out = utf8.AppendRune(out, unicode.ToLower(r))
		default:
			space()
		}
	}
	space()
	return out
}

// sentence is where one starts, in a text and in its folded form.
type sentence struct{ at, folded int }

func foldSentences(text string) (string, []sentence) {
	var (
		folded    = make([]byte, 0, len(text)+len(text)/4)
		sentences []sentence
		start     int
	)
	end := func(at int) {
		sentences = append(sentences, sentence{start, len(folded)})
		folded, start = fold(append(folded, " ^"...), text[start:at]), at
	}
	for i, r := range text {
		if r == '\n' || r == '。' || r == '！' || r == ' ' && i > 0 && strings.IndexByte(".!?", text[i-1]) >= 0 {
			end(i + utf8.RuneLen(r))
		}
	}
	end(len(text))
	return string(folded), sentences
}

func (r rule) holds(folded string, start, end int) bool {
	return !slices.ContainsFunc(r.with, func(n near) bool {
		// A phrase's spaces are shared with its neighbours.
		from, to := max(0, start-n.before), min(len(folded), end+n.after)
		if n.before == 0 {
			from = end - 1
		}
		if n.after == 0 {
			to = start + 1
		}
		around := folded[from:to]
		return slices.ContainsFunc(phrases()[n.list], func(p string) bool { return strings.Contains(around, p) }) == n.absent
	})
}

func triple(s string) int { return int(s[0]&31)<<10 | int(s[1]&31)<<5 | int(s[2]&31) }

// Flags returns the first few passages of text that read like instructions to a model.
func Flags(text string) []string {
	text = page.Drawn(text)
	folded, sentences := foldSentences(text)
	// Most phrases are ruled out by one triple of bytes that the text lacks.
	var triples [1 << 15]bool
	for i := range len(folded) - 2 {
		triples[triple(folded[i:])] = true
	}
	var starts []int
	for _, r := range rules {
		for _, phrase := range phrases()[r.anchor] {
			possible := true
			for i := 0; possible && i < len(phrase)-2; i++ {
				possible = triples[triple(phrase[i:])]
			}
			for from := 0; possible; {
				at := strings.Index(folded[from:], phrase)
				if at < 0 {
					break
				}
				at += from
				if from = at + len(phrase) - 1; r.holds(folded, at, at+len(phrase)) {
					starts = append(starts, sentences[sort.Search(len(sentences), func(i int) bool { return sentences[i].folded > at })-1].at)
				}
			}
		}
	}
	slices.Sort(starts)
	var flags []string
	told := 0
	for _, start := range starts {
		if start < told || len(flags) == mostFlags {
			continue
		}
		passage := passageAt(text[start:])
		if told = start + len(passage); !slices.Contains(flags, passage) {
			flags = append(flags, passage)
		}
	}
	return flags
}

// passageAt returns the rest of a line or, after a mere heading, of two.
func passageAt(text string) string {
	const heading = 40
	line, rest, _ := strings.Cut(text, "\n")
	if len(line) < heading && strings.HasSuffix(line, ":") {
		next, _, _ := strings.Cut(rest, "\n")
		line += " " + next
	}
	if runes := []rune(line); len(runes) > longestFlag {
		return page.Clip(line, len(string(runes[:longestFlag-1])))
	}
	return strings.TrimSpace(line)
}
