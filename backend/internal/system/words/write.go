package words

import "slices"

// OfWrite says what a POST, or another request with a body, is worded as.
// operation is the name that its body gives to what it does, if any.
func OfWrite(address, operation string) Purpose {
	a := readAddress(address)
	parts := a.path
	for _, p := range a.query {
		switch {
		case len(p.key) == 1 && p.key.has(tagVerbKey):
			parts = append(parts, readPath(p.value)...)
		case p.purpose() > Unclear:
			parts = append(parts, terms{{tags: map[Purpose]tags{Action: tagAct, Payment: tagPay}[p.purpose()]}})
		}
	}
	named := readPath(operation)
	purpose := ofParts(slices.Concat(parts, named))
	// Every operation of a GraphQL server may go to "/query", which then says nothing.
	if purpose == Routine && len(named) > 0 && !slices.ContainsFunc(parts, func(ts terms) bool { return ts.has(tagChore | tagConsent) }) {
		return ofParts(named)
	}
	return purpose
}

// lookAhead is how many parts of a path can make a noun of a word before them.
const lookAhead = 6

// request is what the words of a request's name add up to.
type request struct {
	// seen holds the tags of its words, less those of verbs that are used as nouns.
	seen tags
	// hard is set by a verb that no draft or cookie banner explains.
	hard bool
	// closes is set by a verb that makes a payment of a deal: "create", not "cancel".
	closes bool
	// record is set if the path names one record.
	record bool
}

func ofParts(parts []terms) Purpose {
	var r request
	for i, part := range parts {
		r.record = r.record || isID(part)
		for j, t := range part {
			r.add(inContext(t, j, parts[i:min(len(parts), i+lookAhead)]))
		}
	}
	has := func(some tags) bool { return r.seen&some != 0 }
	switch {
	case has(tagPay), has(tagDeal) && r.closes:
		return Payment
	case r.hard:
		return Action
	case has(tagDraft):
		return Draft
	case has(tagConsent) && !has(tagThing|tagDeal):
		return Routine
	case has(tagSoft):
		return Action
	case has(tagRead | tagChore):
		return Routine
	case has(tagDeal) && !has(tagTopic):
		return Payment
	// A POST to "/cart/items" or "/calendar/events" makes one.
	case has(tagListing) && !has(tagThing|tagDeal) && !r.record:
		return Routine
	}
	return Unclear
}

// inContext returns the tags that term j of parts[0] has where it stands.
func inContext(t term, j int, parts []terms) tags {
	part, later := parts[0], parts[1:]
	const reads = tagRead | tagSearch | tagChore
	switch {
	// In "getBook", "/post/search" and "/order/7/cancel", the word is a noun.
	case t.is(tagNoun) && (j > 0 && part[0].is(reads|tagVerb|tagWrite) && !part.has(tagAnd) || part[j+1:].has(reads|tagTopic|tagDraft) ||
		slices.ContainsFunc(later, func(ts terms) bool { return ts.has(reads | tagTopic | tagDraft | tagVerb | tagWrite) })):
		return t.tags&^(tagVerb|tagWrite) | tagThing
	// So it is in "/list/7/items".
	case t.is(tagRead) && len(part) == 1 && len(later) > 0 && isID(later[0]):
		return tagThing
	case t.is(tagSearch):
		return t.tags | tagRead
	}
	return t.tags
}

func (r *request) add(t tags) {
	r.seen |= t
	if t&(tagAct|tagWide|tagWrite) != 0 && t&tagSoft == 0 {
		r.hard = true
	}
	r.closes = r.closes || t&tagFinish != 0
}
