package words

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Each file holds a language, in lines of "tag tag: phrase, phrase". The longest
// phrase that fits wins, and it has the tags of all the lines that name it.
//
//go:embed lists/*.txt
var lists embed.FS

// tags say what a phrase can mean.
type tags uint64

const (
	tagNone   tags = 1 << iota // means nothing, and hides the shorter phrases in it
	tagFirst                   // a verb that stands before its object
	tagLast                    // a verb that stands after it
	tagPay                     // spends money
	tagAct                     // sends or destroys
	tagWide                    // acts as a link, and elsewhere only with a thing: "cancel"
	tagNoun                    // a verb that is a noun as well: "order"
	tagPriced                  // pays if a price stands with it: "subscribe"
	tagFinish                  // pays with a deal: "complete"
	tagDeal                    // "purchase"
	tagThing                   // what is worth a card when it is acted on: "account"
	tagLight                   // what is not: "filter"
	tagTopic                   // makes a heading of the word before it: "history"
	tagAbout                   // talks of an action, or leads to it: "how to"
	tagFiller                  // may stand around a verb: "please"
	tagAnd                     // starts another clause
	tagSearch

	tagWrite   // changes something, in a request's name
	tagSoft    // a write that drafts and cookie banners make too: "save"
	tagRead    // only reads, in a request's name
	tagChore   // housekeeping: "heartbeat"
	tagListing // a look-up or housekeeping, unless it is part of something: "items"
	tagConsent
	tagDraft
	tagRuns    // acts when an address gives it something to act on: "/follow?user=7"
	tagRecord  // a thing, in an address alone: "admin"
	tagSection // a part of a site that is for reading: "blog"
	tagTextKey // a query's key whose value is text to look for
	tagVerbKey // a query's key whose value says what to do
	tagSumKey  // a query's key that says how much to pay, or whom

	tagTotal
	tagGrand // the total of totals
	tagExtra // a sum that is neither an item nor the total: "subtotal", "tax"
	tagPrice
	tagAddress
	tagWhen
	tagMoney // a currency's name
	tagClock // speaks of a time that runs out

	tagCardLabel
	tagIDLabel
	tagOtherLabel // names a number that is neither: "phone"

	tagNumber // a run of digits
	tagPause
	tagPrefix // a longer phrase starts so

	tagVerb = tagPay | tagAct | tagWide | tagPriced | tagFinish

	// Each kind of text is read with its own words, so that the caption "to pay" does not hide the verb in "Click to pay".
	forNames     = tagSearch<<1 - 1 | tagMoney | tagPause
	forAddresses = tagSumKey<<1 - 1 | tagPause
	forCaptions  = tagPrice | tagTotal | tagGrand | tagExtra | tagAddress | tagWhen | tagMoney | tagClock | tagFiller | tagDeal | tagThing | tagPause
	forLabels    = tagCardLabel | tagIDLabel | tagOtherLabel | tagFiller | tagPause
)

var tagNames = map[string]tags{
	"none": tagNone, "first": tagFirst, "last": tagLast, "pay": tagPay, "act": tagAct, "wide": tagWide, "noun": tagNoun,
	"priced": tagPriced, "finish": tagFinish, "deal": tagDeal, "thing": tagThing, "light": tagLight, "topic": tagTopic,
	"about": tagAbout, "filler": tagFiller, "and": tagAnd, "search": tagSearch,
	"write": tagWrite, "soft": tagSoft, "read": tagRead, "chore": tagChore, "listing": tagListing, "consent": tagConsent,
	"draft": tagDraft, "record": tagRecord, "runs": tagRuns, "section": tagSection, "text-key": tagTextKey, "verb-key": tagVerbKey, "sum-key": tagSumKey,
	"price": tagPrice, "total": tagTotal, "grand": tagGrand, "extra": tagExtra, "address": tagAddress, "when": tagWhen, "money": tagMoney,
	"clock": tagClock, "card-label": tagCardLabel, "id-label": tagIDLabel, "other-label": tagOtherLabel,
}

var lexicon = sync.OnceValue(readLists)

func readLists() map[string]tags {
	all := make(map[string]tags, 8192)
	all[pause], all[and] = tagPause, tagAnd
	names, _ := fs.Glob(lists, "lists/*.txt") // the pattern is valid
	for _, name := range names {
		text, _ := lists.ReadFile(name) // it was just listed
		addLanguage(all, string(text))
	}
	return all
}

// addLanguage reads a file. Its line "verbs: first" says where its verbs stand.
func addLanguage(all map[string]tags, text string) {
	var place tags
	for line := range strings.Lines(text) {
		keys, phrases, _ := strings.Cut(line, ":")
		if strings.HasPrefix(keys, "#") {
			continue
		}
		if keys == "verbs" {
			place = tagsNamed(phrases)
			continue
		}
		t := tagsNamed(keys)
		if t&tagVerb != 0 && t&(tagFirst|tagLast) == 0 {
			t |= place
		}
		for phrase := range strings.SplitSeq(phrases, ",") {
			phrase = fold(phrase)
			all[phrase] |= t
			for i := range len(phrase) {
				if phrase[i] == ' ' {
					all[phrase[:i]] |= tagPrefix
				}
			}
		}
	}
}

func tagsNamed(names string) (t tags) {
	for name := range strings.FieldsSeq(names) {
		t |= tagNames[name]
	}
	return t
}

// term is a known phrase, or else one word.
type term struct {
	text string
	tags tags
}

func (t term) is(some tags) bool { return t.tags&some != 0 }

// terms are a text's, in order.
type terms []term

// longestText bounds the work for one text. No name or part of an address means more after so many bytes.
const longestText = 2000

// read splits a text into the longest phrases that have one of the wanted tags.
func read(text string, wanted tags) terms {
	known := lexicon()
	out := make(terms, 0, 8)
	for rest := fold(text[:min(len(text), longestText)]); rest != ""; {
		best := term{text: rest[:wordEnd(rest, 0)]}
		for end := len(best.text); ; end = wordEnd(rest, end+1) {
			t := known[rest[:end]]
			if t&wanted != 0 {
				best = term{rest[:end], t & wanted}
			}
			if t&tagPrefix == 0 || end == len(rest) {
				break
			}
		}
		if r, _ := utf8.DecodeRuneInString(best.text); best.tags == 0 && unicode.IsDigit(r) {
			best.tags = tagNumber
		} else if best.tags == 0 && unicode.In(r, unicode.Cyrillic, unicode.Greek) {
			// A whole word can be spelled in look-alikes.
			if t := known[asLatin(best.text)] & wanted; t&(tagAct|tagPay) != 0 {
				best.tags = t
			}
		}
		out, rest = append(out, best), strings.TrimPrefix(rest[len(best.text):], " ")
	}
	return out
}

func wordEnd(s string, from int) int {
	if i := strings.IndexByte(s[from:], ' '); i >= 0 {
		return from + i
	}
	return len(s)
}

// has reports whether any term has one of the tags.
func (ts terms) has(some tags) bool {
	return slices.ContainsFunc(ts, func(t term) bool { return t.is(some) })
}

// all reports whether every term has one of the tags.
func (ts terms) all(some tags) bool {
	return !slices.ContainsFunc(ts, func(t term) bool { return !t.is(some) })
}

// at returns term i, or an empty one beyond the ends.
func (ts terms) at(i int) term {
	if i < 0 || i >= len(ts) {
		return term{}
	}
	return ts[i]
}

// length estimates how many words there are, leaving out fillers and numbers.
func (ts terms) length() int {
	quarters := 0
	for _, t := range ts {
		switch r, _ := utf8.DecodeRuneInString(t.text); {
		case t.is(tagFiller | tagNumber | tagPause):
		case t.tags != 0 || !unspaced(r):
			quarters += 4
		case unicode.Is(unicode.Thai, r):
			quarters++
		default:
			quarters += 2
		}
	}
	return (quarters + 3) / 4
}
