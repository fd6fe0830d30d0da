// Package words says what a control's name, an address or a number means. It
// is pure, and decides nothing.
package words

import (
	"net/url"
	"regexp"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/system/site"
)

const verbs = `send|submit|delete|remove|confirm|unsubscribe|cancel|approve|accept|decline|reject|pay|buy|purchase|` +
	`transfer|publish|archive|deactivate|revoke|log[ _-]?out|sign[ _-]?out|opt[ _-]?out`

var (
	actionName = regexp.MustCompile(`(?i)^\W*((yes|please|click( here)? to|i)\W+)*(` + verbs + `|place (my |your |the )?order|book now|order now)\b`)
	payName    = regexp.MustCompile(`(?i)^\W*(pay|buy|purchase|place (my |your |the )?order|book now|order now)\b`)
	actionPart = regexp.MustCompile(`(?i)^([a-z]+[_.-])?(` + verbs + `)([_.-]?(account|all|order|item|user|message|e?mail)|[_.-]\w+)?$`)
	separators = regexp.MustCompile(`[/?&=#;]`)
)

// Acts reports whether a control is worded as an action, such as sending or deleting.
func Acts(_, name string) bool { return actionName.MatchString(name) }

// Pays reports whether a control is worded as paying, ordering or booking.
func Pays(_, name string) bool { return payName.MatchString(name) }

// Searches reports whether a field or a button is worded as a search.
func Searches(name string) bool { return strings.Contains(strings.ToLower(name), "search") }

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

// OfAddress says what opening an address by GET is worded as: Action, Payment or Unclear.
func OfAddress(address string) Purpose {
	u, err := url.Parse(address)
	if err != nil {
		return Action
	}
	for _, part := range separators.Split(u.Path+"?"+site.Unescape(u.RawQuery)+"#"+u.Fragment, -1) {
		// "/archive/2024" is nearly always a place to read.
		if actionPart.MatchString(part) && !strings.Contains(strings.ToLower(part), "archive") {
			return Action
		}
	}
	return Unclear
}

// OfWrite says what a POST, or another request with a body, is worded as.
// operation is the name that its body gives to what it does, if any.
func OfWrite(address, operation string) Purpose { return OfAddress(address + "/" + operation) }

// NumberIn says which kind of number the text holds, if any. label names its field.
func NumberIn(label, text string) api.Number {
	if len(text) == 16 && strings.Contains(strings.ToLower(label), "card") {
		return api.CardNumber
	}
	return ""
}
