package page

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"errand/backend/internal/system/lazy"
)

// A page's words must not pass for Errand's. Only punctuation is changed to
// that end, so what a planner quotes is still found on the page.

// ownOpenings are the starts of the lines that Errand writes, as skeleton leaves them.
var ownOpenings = strings.Fields(`
	bad-args: not-found: ambiguous: stale: covered: disabled: not-set: dialog-open: timeout: too-large: no-browser: not-shared:
	no-grant: secret-misuse: approval-denied: approval-timeout: busy: no-model: internal:
	page:" page,part neworchanged: gone: nothingchanged adialogopened thepageshowsadialog thesiteansweredwith
	clicked" filled" rowsunder" theuseranswered theuserapproved theuserdenied goal: sitesyoumayuse donesofar: thatwentthrough {"tool"
	(!) (folded (anopendialog (behindthedialog (framefrom (aframethat (suggestion (fromelsewhere (filestoupload (moreisnew (morelinesmatch (thepageisempty`)

// latin gives the letters and marks that others are drawn like.
var latin = func() map[rune]rune {
	m, pairs := map[rune]rune{}, []rune(`аaсcԁdеeєeɡgһhіiјjкkмmоoрpѕsтtуyхxαaεeιiοoρpνv℮eᴇe“"”"„"‐-–-—-−-꞉:∶:`)
	for pair := range slices.Chunk(pairs, 2) {
		m[pair[0]] = pair[1]
	}
	return m
}()

// skeleton returns the start of s as it looks: in lower case and plain letters, without spaces.
func skeleton(s string) string {
	const enough = 24
	out := make([]byte, 0, enough+utf8.UTFMax)
	for i, r := range s {
		if r >= utf8.RuneSelf {
			if plain := norm.NFKD.PropertiesString(s[i:]).Decomposition(); plain != nil {
				r, _ = utf8.DecodeRune(plain)
			}
			if like, ok := latin[unicode.ToLower(r)]; ok {
				r = like
			}
		}
		if !unicode.IsSpace(r) && r != '\u2800' && (r < utf8.RuneSelf || !unicode.IsMark(r)) {
			out = utf8.AppendRune(out, unicode.ToLower(r))
		}
		if len(out) >= enough {
			break
		}
	}
	return string(out)
}

// asText keeps a line of the page's from passing for a control's line, or for a tool's own words.
func asText(line string) string {
	start := skeleton(line)
	line = defused(line)
	if slices.ContainsFunc(ownOpenings, func(own string) bool { return start != "" && start[0] == own[0] && strings.HasPrefix(start, own) }) {
		return `\` + line
	}
	return line
}

var (
	idLike   = lazy.Regexp(`^e\p{N}+[\p{Pe}⎤⎦]`)
	partLike = lazy.Regexp(`part (\d+ of \d)`)
)

func opens(r rune) bool {
	return r == '[' || r >= utf8.RuneSelf && (unicode.Is(unicode.Ps, r) || r == '⎡' || r == '⎣')
}

// defused rewrites what clients look for anywhere in a reply: "[e7]" as "(e7)", and "part 1 of 2" as "part #1 of 2".
func defused(s string) string {
	if strings.Contains(s, "part ") {
		s = partLike().ReplaceAllString(s, "part #$1")
	}
	var out strings.Builder
	for {
		at := strings.IndexFunc(s, opens)
		if at < 0 {
			break
		}
		_, size := utf8.DecodeRuneInString(s[at:])
		rest := s[at+size:]
		if id := idLike().FindString(skeleton(rest[:min(len(rest), 200)])); id == "" {
			out.WriteString(s[:at+size])
		} else if end := strings.IndexFunc(rest, func(r rune) bool { return unicode.Is(unicode.Pe, r) || r == '⎤' || r == '⎦' }); end >= 0 {
			_, size = utf8.DecodeRuneInString(rest[end:])
			out.WriteString(s[:at] + "(" + rest[:end] + ")")
			rest = rest[end+size:]
		} else {
			out.WriteString(s[:at] + "(")
		}
		s = rest
	}
	if out.Len() == 0 {
		return s
	}
	return out.String() + s
}

// Line returns text from beyond the page as one line, with nothing in it that is invisible or that passes for Errand's own marks.
func Line(s string) string { return asText(tidy(s)) }
