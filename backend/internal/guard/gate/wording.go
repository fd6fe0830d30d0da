package gate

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
	// A link is worded as an action when its name opens with the verb, perhaps
	// after "Yes," or "Click here to". A headline that only holds one is not.
	actionName = regexp.MustCompile(`(?i)^\W*((yes|please|click( here)? to|i)\W+)*(` + verbs + `|place (my |your |the )?order|book now|order now)\b`)
	// An address is, when a short part of its path or query has the verb as a word.
	actionPart = regexp.MustCompile(`(?i)^([a-z]+[_.-])?(` + verbs + `)([_.-]?(account|all|order|item|user|message|e?mail)|[_.-]\w+)?$`)
	separators = regexp.MustCompile(`[/?&=#;]`)
)

// wordedAsAction reports whether following a link looks as if it does
// something, though it is only a GET.
func wordedAsAction(a api.Action) bool {
	if a.Control != nil && actionName.MatchString(a.Control.Name) {
		return true
	}
	u, err := url.Parse(a.Destination)
	if err != nil {
		return true
	}
	for _, part := range separators.Split(u.Path+"?"+site.Unescape(u.RawQuery)+"#"+u.Fragment, -1) {
		// "/archive/2024" is nearly always a place to read.
		if actionPart.MatchString(part) && !strings.Contains(strings.ToLower(part), "archive") {
			return true
		}
	}
	return false
}
