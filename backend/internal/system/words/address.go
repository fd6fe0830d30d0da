package words

import (
	"path"
	"slices"
	"strings"

	"errand/backend/internal/system/site"
)

// Purpose is what an address is worded as.
type Purpose int

// The purposes, from the most harmless.
const (
	// Routine is a look-up, or housekeeping such as polling, consent or analytics.
	Routine Purpose = iota + 1
	// Draft keeps what is being typed.
	Draft
	// Unclear is all that says nothing of its purpose.
	Unclear
	Action
	Payment
)

// longestPart is the most words of a part of an address that acts. A longer one is an article's title.
const longestPart = 4

var (
	staticFiles = strings.Fields(".svg .png .jpg .jpeg .gif .webp .avif .ico .css .js .mjs .map .woff .woff2 .ttf .mp3 .mp4 .webm .pdf .md")
	pageFiles   = strings.Fields(".php .asp .aspx .ashx .jsp .do .action .cgi .pl .cfm .htm .html .json .xml")
)

// address is a URL's path and query, read.
type address struct {
	path   []terms
	query  []parameter
	static bool
}

type parameter struct {
	key   terms
	value string
}

// readAddress does not use net/url, which refuses addresses that a browser opens, such as "/100%/delete".
func readAddress(text string) address {
	text, fragment, _ := strings.Cut(text, "#")
	where, query, _ := strings.Cut(text, "?")
	if _, rest, ok := strings.Cut(where, "://"); ok {
		_, where, _ = strings.Cut(rest, "/")
	}
	a := address{static: slices.Contains(staticFiles, strings.ToLower(path.Ext(where)))}
	// "#/account/delete" is a single-page app's route, and "#delete" a heading.
	if strings.ContainsAny(fragment, "/=") {
		route, more, ok := strings.Cut(fragment, "?")
		if !ok && strings.Contains(route, "=") {
			route, more = "", route
		}
		where, query = where+"/"+route, query+"&"+more
	}
	a.path = readPath(unescape(where))
	for pair := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '&' || r == ';' }) {
		key, value, _ := strings.Cut(pair, "=")
		a.query = append(a.query, parameter{readPart(unescape(key)), unescape(value)})
	}
	return a
}

func unescape(s string) string {
	if !strings.Contains(s, "%") {
		return s
	}
	return site.Unescape(s)
}

func readPath(where string) (parts []terms) {
	for part := range strings.FieldsFuncSeq(where, func(r rune) bool { return strings.ContainsRune(`/\;?&=`, r) }) {
		if ext := path.Ext(part); slices.Contains(pageFiles, strings.ToLower(ext)) {
			part = strings.TrimSuffix(part, ext)
		}
		if ts := readPart(part); len(ts) > 0 {
			parts = append(parts, ts)
		}
	}
	return parts
}

// readPart reads a name in a programmer's spelling: "deleteAccount", "delete_account" or "deleteaccount".
func readPart(part string) terms {
	// A server may ignore case, so "dElEtE" is tried whole first.
	ts := read(part, forAddresses)
	if spaced := splitCamel(part); spaced != part && (len(ts) != 1 || ts[0].tags == 0) {
		ts = read(spaced, forAddresses)
	}
	// A random id spells short words by chance: "4add9", "x7Rm2".
	if countDigits(part) > 0 && len(ts) > longestPart+1 {
		ts = slices.DeleteFunc(ts, func(t term) bool {
			return len(t.text) <= 3 && !t.is(tagNumber) && !strings.HasPrefix(strings.ToLower(part), t.text+"-") && t.tags != 0
		})
	}
	for i, t := range ts {
		if t.is(tagRecord) {
			ts[i].tags |= tagThing
		}
	}
	if len(ts) != 1 || ts[0].tags != 0 || len(ts[0].text) > 24 {
		return ts
	}
	known, word := lexicon(), ts[0].text
	for i := 3; i <= len(word)-3; i++ {
		verb, object := term{word[:i], known[word[:i]]}, term{word[i:], known[word[i:]]}
		if verb.is(tagVerb|tagWrite|tagRead) && !verb.is(tagNoun) && (object.is(tagThing|tagRecord|tagDeal|tagListing|tagDraft) || object.text == "all" || object.text == "now") {
			return terms{verb, object}
		}
	}
	return ts
}

// isID reports whether a part of a path names one record.
func isID(part terms) bool {
	return part.has(tagNumber) && (len(part) != 2 || part[0].text != "v")
}

// OfAddress says what opening an address by GET is worded as: Action, Payment or Unclear.
func OfAddress(address string) Purpose {
	a := readAddress(address)
	most := a.ofPath()
	for _, p := range a.query {
		most = max(most, p.purpose())
	}
	return most
}

func (a address) ofPath() Purpose {
	if a.static {
		return Unclear
	}
	most, section := Unclear, -1
	for i, part := range a.path {
		if len(part) == 1 && part.has(tagSection) && len(a.query) == 0 {
			section = i
		}
		// "/help/delete-account" and "/wiki/Delete" are read; "/blog/7/delete" is not.
		if section >= 0 && (i == section+1 || len(part) > 1 && !isID(a.path[i-1]) && i > section) {
			continue
		}
		last := i == len(a.path)-1
		// "/mail/7/archive" and "/transfer?amount=5" use as a verb what is mostly a noun.
		asVerb := last && (part.has(tagPay) && a.namesSum() || !part.has(tagPay) && i > 1 && isID(a.path[i-1]) && a.path[i-2].has(tagThing))
		purpose := ofPart(part, asVerb)
		if last && len(part) == 1 && part.has(tagFinish) && purpose == Action && slices.ContainsFunc(a.path[:i], func(ts terms) bool { return ts.has(tagDeal) }) {
			purpose = Payment
		}
		if last && len(part) <= 2 && part.has(tagRuns) && part.all(tagRuns|tagThing) && a.hasArgument() {
			purpose = max(purpose, Action)
		}
		most = max(most, purpose)
	}
	return most
}

func (a address) hasArgument() bool {
	return slices.ContainsFunc(a.query, func(p parameter) bool { return p.value != "" && !p.key.has(tagTextKey) })
}

// namesSum reports whether the query says how much to pay, or whom. With "from", "to" is a date or a place.
func (a address) namesSum() bool {
	has := func(key string) bool {
		return slices.ContainsFunc(a.query, func(p parameter) bool { return len(p.key) == 1 && p.key[0].text == key })
	}
	return has("to") && !has("from") || slices.ContainsFunc(a.query, func(p parameter) bool { return p.key.has(tagSumKey) })
}

func (p parameter) purpose() Purpose {
	commands := len(p.key) == 1 && p.key.has(tagVerbKey)
	if !commands && p.key.has(tagTextKey) {
		return Unclear
	}
	// A search form's button is often named "submit", and "?delete=0" deletes nothing.
	submit := func(ts terms) bool { return len(ts) == 1 && ts[0].text == "submit" }
	most := Unclear
	if !submit(p.key) && p.value != "0" && p.value != "false" && p.key.all(tagVerb|tagThing|tagDeal|tagFiller|tagNumber) {
		most = ofPart(p.key, false)
	}
	if strings.Contains(p.value, "://") { // where a redirect may lead
		return max(most, readAddress(p.value).ofPath())
	}
	for _, part := range readPath(p.value) {
		if commands && part.at(0).is(tagRuns) {
			most = max(most, Action)
		}
		if commands || !submit(part) && part.all(tagVerb|tagThing|tagDeal|tagFiller) {
			most = max(most, ofPart(part, commands))
		}
	}
	return most
}

// ofPart reads one part of an address. asVerb says that a word like "order" is no noun here.
func ofPart(part terms, asVerb bool) Purpose {
	if len(part) > longestPart*2 || part.length() > longestPart || part.has(tagAbout) {
		return Unclear
	}
	w, most := wording{terms: part}, Unclear
	for i, t := range part {
		rest := slices.Delete(slices.Clone(part), i, i+1)
		known := rest.all(tagThing | tagDeal | tagFiller | tagNumber | tagVerb | tagAnd)
		switch {
		case !t.is(tagVerb) || t.is(tagPay|tagNoun|tagWide) && part.at(i+1).is(tagTopic):
		// "/order-complete" is the page after "/complete-order".
		case t.is(tagFinish) && known && w.closesDeal(i):
			return Payment
		case t.is(tagNoun) && !asVerb && (i > 0 || len(rest) == 0 || !rest.all(tagThing) || !t.is(tagWide)) && part.at(i+1).text != "now":
		case t.is(tagPay) && known:
			return Payment
		case rest.has(tagLight) && !rest.has(tagThing|tagDeal):
		case t.is(tagAct|tagWide) && (known || len(rest) == 1 && !t.is(tagNoun) || i == 0 && part.at(1).is(tagThing) && len(rest) == 2):
			most = Action
		}
	}
	return most
}
