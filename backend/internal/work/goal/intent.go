package goal

import (
	"errand/backend/internal/system/lazy"
)

// A goal's verb stands at the start of one of its clauses.
const clause = `(?i)(^|[.;,!:]\s+|\b(and|then|please|you|to|me)\s+)`

var (
	asksToSend = lazy.Regexp(clause + `(sign (me )?up|transfer|renew|rsvp|register|book|reserve|buy|order|reorder|pay|send|submit|post|reply|forward|delete|cancel|apply for|(create|make|open) (me )?an account|(un)?subscribe)\b`)
	asksToAct  = lazy.Regexp(clause + `(click|press|archive|star|hold|claim|return|attach|contact|write (?:to|back)|e-?mail (?:him|her|them)|fill|enter|type|select|choose|tick|add|put|change|update|set|turn|switch|remove|upload|download|move|drag|log ?in|sign in)\b`)
	// In a question, those verbs are only talked about.
	opensQuestion = lazy.Regexp(`(?i)(^\W*|[.!:]\s+|\band )(what|which|who|when|where|why|how)\b|\b(what|which|who|when|where|why|how)\b[^.!?]*\?|` +
		`\b(find out|tell me|let me know|give me the (sum|total|price|cost|amount|number|name|address|date|time)|look up|compare|summari[sz]e)\b|^\W*(is|are|does|do|did|check (if|whether|that|the|my|how|what))\b`)
	onlyQuestion = lazy.Regexp(`(?i)^\W*(what|which|who|when|where|why|how|is|are|does|do|did|find out|check|tell me)\b`)
	makesNoun    = lazy.Regexp(`(?i)^ (number|id|status|total|date|history|code|details?|address|reference|policy|title|type|name|price)s?\b`)
	conditional  = lazy.Regexp(`(?i)\b(if|unless|make sure|ensure|in case)\b`)
	reads        = lazy.Regexp(`(?i)\?|^\W*(please )?(look|read|show|give|list|write|open|go|find|check|search|tell|get|see|explain|describe|translate|count|visit|wait)\b`)
	holdsBack    = lazy.Regexp(`(?i)\b(don['’]?t|do not|never|without) (\w+ ){0,2}?(send|submit|press|click|book|buy|order|pay|post|check(ing)? ?out)`)
)

// Asks reports whether the goal wants an answer.
func (g Goal) Asks() bool { return opensQuestion().MatchString(g.Own()) }

// HoldsBack reports whether the user wants the last step left undone.
func (g Goal) HoldsBack() bool { return holdsBack().MatchString(g.Own()) }

// Sends reports whether the goal cannot be met unless something is sent.
func (g Goal) Sends() bool { return !g.HoldsBack() && g.demands(asksToSend) }

// Acts reports whether the goal is more than to read.
func (g Goal) Acts() bool { return g.Sends() || g.demands(asksToAct) }

// Conditional reports whether the goal may turn out to need nothing done.
func (g Goal) Conditional() bool { return conditional().MatchString(g.Own()) }

// Reads reports whether the goal is worded as one that reading can meet.
func (g Goal) Reads() bool { return !g.Acts() && (g.Asks() || reads().MatchString(g.Text)) }

func (g Goal) demands(verbs pattern) bool {
	return !onlyQuestion().MatchString(g.Text) && len(g.verbs(verbs)) > 0
}

// verbs returns those of some words that the goal uses as verbs, and not as in "the order number".
func (g Goal) verbs(among pattern) (verbs []string) {
	own := g.Own()
	for _, at := range among().FindAllStringSubmatchIndex(own, -1) {
		if !makesNoun().MatchString(own[at[1]:]) {
			verbs = append(verbs, own[at[6]:at[7]])
		}
	}
	return verbs
}

// Deeds returns the terms of the verbs that ask for something to be done.
func (g Goal) Deeds() (terms []string) {
	for _, verb := range append(g.verbs(asksToSend), g.verbs(asksToAct)...) {
		if !Weak(verb) {
			terms = append(terms, Terms(verb)[0])
		}
	}
	return terms
}
