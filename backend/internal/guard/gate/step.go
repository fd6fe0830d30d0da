package gate

import (
	"errand/backend/api"
	"errand/backend/internal/browser/traffic"
	"errand/backend/internal/system/site"
)

// Step is the latest Action that touched a page, and what has come of it.
type Step struct {
	// Action's Values hold their real text.
	Action api.Action
	// Address and Expected are those of its Plan.
	Address  string
	Expected []traffic.Field
	// Approved is set if it commits, and a card or a rule allowed that. Ruled is set if it was a rule.
	Approved, Ruled bool
	// Settled is set once it is over. ByUser is set if a person has used the tab since.
	Settled, ByUser bool
	// Sent lists the Keys of the writes that have carried its values.
	Sent []string
	// Wrote is set once any write has passed under its approval.
	Wrote bool
}

// Opens reports whether the step opens an address, and by no link.
func (s Step) Opens(address string) bool {
	return s.Action.Effect == api.Navigate && s.Action.Control == nil && address != "" && s.Action.Destination == address
}

// Past is what a run has typed, and what it has learnt of its sites' requests.
type Past struct {
	// Typed hold their real text. Private are the texts among them that may go to no site without a grant.
	Typed   []api.Value
	Private []string
	// Passwords has the text of each, by handle.
	Passwords map[string]string
	// Named are the email addresses that the user gave.
	Named []string
	// Reads are the Keys of requests that poll or that the user let pass as reading; Drafts are those of autosaves.
	Reads, Drafts []string
	// LooksUp are the sites on which the user has let a request pass that is worded as reading.
	LooksUp []string
}

// Class is what a request was taken for, where that is worth remembering.
type Class int

// The classes.
const (
	// Poll is a POST that the page makes by itself, and Draft one that keeps what the user gave.
	Poll Class = iota + 1
	Draft
	// Covered is a write under the Step's approval. Carried is one that holds its values.
	Covered
	Carried
	// Lookup is a held POST that is worded as reading, and Unclear one that is not worded at all.
	Lookup
	Unclear
	// Visit is a held page of a site without a grant.
	Visit
	// Swapped differs from the card. Copy takes its values to another site.
	Swapped
	Copy
)

// Ruling is a Decision on a request.
type Ruling struct {
	Decision
	Class Class
}

// Key names a request apart from its values.
func Key(c traffic.Content) string { return c.Verb + " " + site.Host(c.URL) + c.Route() }
