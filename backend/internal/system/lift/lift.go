// Package lift finds the secrets in what a user wrote, and puts handles in their
// place. It goes by wording, so it misses a secret that nothing calls one.
package lift

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/secret"
	"errand/backend/internal/system/site"
	"errand/backend/internal/system/words"
)

// lookBack bounds the bytes before a keyword that are read, or a long goal would take quadratic time.
const lookBack = 300

// mention is a secret at text[start:end].
type mention struct {
	start, end int
	kind       secret.Kind
	// escaped is set in an address.
	escaped bool
}

// Goal teaches set the secrets in a goal, and returns the goal with their handles.
func Goal(set *secret.Set, goal string) string { return replace(set, goal, mentions(goal, "")) }

// Address is Goal for the password in a web address.
func Address(set *secret.Set, address string) string {
	return replace(set, address, inAddresses(address))
}

// Reply is Goal for the answer to a question. If that asks for a secret, the whole answer is one.
func Reply(set *secret.Set, question, reply string) string {
	found := mentions(reply, question)
	kind, asked := askedFor(question)
	if !asked || noSecret().MatchString(reply) || (len(found) > 0 && strings.ContainsAny(reply, " \n")) {
		return replace(set, reply, found)
	}
	whole := mention{start: len(leadingIn().FindString(reply)), end: len(reply), kind: kind}
	if asksUser().MatchString(question) { // for a name too, which comes first
		if whole.start = strings.LastIndexAny(reply, " \n") + 1; whole.start == 0 {
			whole.start = strings.IndexAny(reply, "/:,") + 1
		}
	}
	if v := valueAt(reply, whole.start); v.quoted && v.after == "" {
		whole.start, whole.end = v.start, v.end
	}
	return replace(set, reply, []mention{whole})
}

// AsksSecret reports whether a question asks for a password, a code or the like.
func AsksSecret(question string) bool {
	_, asked := askedFor(question)
	return asked
}

// StaleHandle returns a handle that stands for a secret in a new run's goal or address, or "".
// It is from an earlier run, and would be typed as it is.
func StaleHandle(text string) string {
	handle := secret.HandleIn(text)
	if handle == "" || (len(keywords(strings.ReplaceAll(text, handle, " "))) == 0 && len(mentions(text, "")) == 0 && !cardWord().MatchString(text)) {
		return ""
	}
	return handle
}

func askedFor(question string) (secret.Kind, bool) {
	for _, k := range keywords(question) {
		// "Where shall the password reset go?" asks for none.
		next := valueAt(question, min(k.end+1, len(question))).text
		if k.class != loose && !slices.Contains([]string{"reset", "manager", "hint", "recovery", "policy"}, strings.ToLower(next)) {
			return k.kind(), true
		}
	}
	if sentCode().MatchString(question) {
		return secret.Code, true
	}
	return secret.Password, strings.Contains(strings.ToLower(question), "credentials")
}

// mentions lists a text's secrets, the surest first. They may overlap.
func mentions(text, question string) []mention {
	found := slices.Concat(inAddresses(text), inPairs(text), cardNumbers(text, question))
	for _, k := range keywords(text) {
		if overlaps(found, k.start, k.end) {
			continue
		}
		from := max(0, k.start-lookBack)
		if v, ok := (cue{k.start - from, k.end - from, k.class}).value(text[from:]); ok {
			found = append(found, mention{start: from + v.start, end: from + v.end, kind: k.kind()})
		}
		// The keyword may stand for two: "from OLD to NEW".
		if m := fromTo().FindStringSubmatchIndex(text[k.end:]); m != nil && k.class <= password {
			for _, at := range []int{m[2], m[4]} {
				if v := valueAt(text, k.end+at); v.quoted || v.odd() {
					found = append(found, mention{start: v.start, end: v.end, kind: k.kind()})
				}
			}
		}
	}
	return slices.DeleteFunc(found, func(m mention) bool { return isUserName(text, m) })
}

var fromTo = lazy.Regexp(`(?i)^ from (` + quotes + `|\S+) to (\S)`)

// isUserName reports whether a password is also given as the user's name, as in
// "admin / admin". As a secret, it could not be typed into the name's field.
func isUserName(text string, m mention) bool {
	named, err := regexp.Compile(`\b(?i:as|` + userWords + `)(?: is|:)? ["“']?` + regexp.QuoteMeta(text[m.start:m.end]) + `["”']?[\s,/:]`)
	return err == nil && named.MatchString(text[:m.start])
}

func inAddresses(text string) (found []mention) {
	for _, m := range userinfo().FindAllStringSubmatchIndex(text, -1) {
		found = append(found, mention{m[2], m[3], secret.Password, true})
	}
	return found
}

func inPairs(text string) (found []mention) {
	for _, m := range pair().FindAllStringSubmatchIndex(text, -1) {
		user, mark, v := text[m[2]:m[3]], text[m[4]:m[5]], valueAt(text, m[1])
		// Neither "with Google / Apple" nor "login example.com/v2" is a pair.
		named := strings.Contains(user, "@") || strings.HasSuffix(strings.TrimRight(text[:m[2]], ` "“'`), " as")
		host := !strings.Contains(user, "@") && mark != " / " && (strings.HasPrefix(v.text, "/") || len(site.Named(user+mark+v.text)) > 0)
		fits := v.quoted || (v.odd() && (named || user != strings.ToUpper(user))) || (named && !v.ordinary() && !capital().MatchString(v.text+v.after))
		if mark == " with " || mark == " and " { // which join much else
			fits = named && v.odd() && len(v.text) >= 7 && strings.ContainsAny(v.text, "0123456789") && !v.quoted && !strings.Contains(text[m[0]:m[2]], "up ")
		}
		if fits && v.text != "" && (named || !host) && !keywordOnly().MatchString(user) {
			found = append(found, mention{start: v.start, end: v.end, kind: secret.Password})
		}
	}
	return found
}

// capital matches a name of several words.
var capital = lazy.Regexp(`^\p{Lu}\p{Ll}+ \p{Lu}`)

// keywordOnly matches a label where a user's name might stand, as in "log in with user:sam".
var keywordOnly = lazy.Regexp(`(?i)^(?:` + userWords + `)$`)

func cardNumbers(text, question string) (found []mention) {
	if !cardWord().MatchString(question + " " + text) {
		return nil
	}
	for _, m := range digits().FindAllStringIndex(text, -1) {
		// The expiry date may follow after a mere space.
		for end := m[1]; end-m[0] >= 13 && !notACard().MatchString(text[max(0, m[0]-lookBack):m[0]]); end = m[0] + strings.LastIndexAny(text[m[0]:end], " -") {
			if words.NumberIn("Card number", strings.NewReplacer(" ", "", "-", "").Replace(text[m[0]:end])) == api.CardNumber {
				found = append(found, mention{start: m[0], end: end, kind: secret.Number})
				break
			}
		}
	}
	return found
}

func overlaps(found []mention, start, end int) bool {
	return slices.ContainsFunc(found, func(m mention) bool { return m.start < end && start < m.end })
}

func replace(set *secret.Set, text string, found []mention) string {
	var kept []mention
	for _, m := range found {
		if m.start < m.end && !overlaps(kept, m.start, m.end) {
			kept = append(kept, m)
		}
	}
	slices.SortFunc(kept, func(a, b mention) int { return a.start - b.start })
	var out strings.Builder
	copied := 0
	for _, m := range kept {
		value := text[m.start:m.end]
		if plain, err := url.PathUnescape(value); err == nil && m.escaped {
			value = plain
		}
		out.WriteString(text[copied:m.start] + set.Learn(value, m.kind, "").Handle)
		copied = m.end
	}
	return set.Redact(out.String() + text[copied:])
}
