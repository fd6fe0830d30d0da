package recall

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/store/memory"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/work/suggest"
)

// Wish is what a message asks to have remembered.
type Wish struct {
	// Text is empty if it asks for no such thing.
	Text string `json:"text"`
	// Only is set if the message says nothing else, and so is no goal.
	Only bool `json:"only"`
}

var (
	// A fact follows "remember that", and a task "remember to". A sentence ends at a mark before a capital.
	wish = lazy.Regexp(`(?i)(^|[.!?;,\n]\s*|\s(?:and|also)\s)(?:(?:please|also|and|can you|could you),?\s+)*` +
		`(?:remember|don['’]?t forget|do not forget|keep in mind)(?:\s+that\b[\s:,]*|\s*[:,]\s*|\s+((?:my|our|I|we|the)\b))`)
	sentenceEnd = lazy.Regexp(`(?:\p{Ll}{3}|[\d)”"])([.!?])\s+\p{Lu}|(\n)|(?i)(,? (?:and )?then )`)
	// fieldAsked matches the question that code words for a field.
	fieldAsked = lazy.Regexp(`“([^”]+)”\?$`)
	yesOrNo    = lazy.Regexp(`(?i)^(yes|no|ok|okay|sure|done)\W*$`)
)

// WishIn finds "Remember that…" in a message of the user's.
func WishIn(message string) Wish {
	message = strings.TrimFunc(message, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	at := wish().FindStringSubmatchIndex(message)
	if at == nil {
		return Wish{}
	}
	fact, only := message[at[1]:], at[0] == 0
	if at[4] >= 0 {
		fact = message[at[4]:]
	}
	if end := sentenceEnd().FindStringSubmatchIndex(fact); end != nil {
		fact, only = fact[:max(end[2], end[4], end[6])], false
	}
	first, size := utf8.DecodeRuneInString(fact)
	if word, _, _ := strings.Cut(fact, " "); fact != "" && !strings.ContainsAny(word, "@./") {
		fact = string(unicode.ToUpper(first)) + fact[size:]
	}
	fact = strings.TrimRight(fact, ".!? ")
	return Wish{fact, only && fact != ""}
}

// Wished is WishIn for a message in Chat. While memory is off, one that is nothing but a wish is refused.
func (m *Memory) Wished(ctx context.Context, message string) (Wish, error) {
	wish := WishIn(message)
	if !wish.Only {
		return wish, nil
	}
	return wish, m.mustBeOn(ctx)
}

// Offers returns what the user said in a run and may want remembered: a wish in
// its goal, and the answers to its questions. None is a note already, or a secret.
func (m *Memory) Offers(ctx context.Context, runID string) ([]memory.Draft, error) {
	offers := []memory.Draft{}
	run, err := m.History.Run(ctx, runID)
	if err != nil || run.Source == api.SourceClient || m.mustBeOn(ctx) != nil {
		return offers, err
	}
	events, err := m.History.Events(ctx, runID, 0, -1)
	if err != nil {
		return nil, err
	}
	var said []memory.Draft
	saved := savedIn(events)
	if saved == "" { // else that note is the wish, in the planner's words
		said = append(said, memory.Draft{Text: WishIn(run.Goal).Text})
	}
	for _, e := range events {
		if e.Card != nil && e.Answer == api.Reply {
			said = append(said, answersOn(*e.Card, SiteOf(run), saved)...)
		}
	}
	for _, d := range said {
		if d.Text, err = memory.Checked(d.Text); err != nil {
			continue
		}
		d.Run = run.ID
		if known, err := m.Notes.Has(ctx, d.Text); err != nil {
			return nil, err
		} else if !known && !slices.Contains(offers, d) {
			offers = append(offers, d)
		}
	}
	return offers, nil
}

// Tool is the name of the one by which a planner offers a note.
const Tool = "remember"

// savedIn returns the text of the notes that a run's cards have saved, folded.
func savedIn(events []api.Event) (saved string) {
	for _, e := range events {
		var args struct{ Text string }
		if e.Tool == Tool && e.Step().OK && json.Unmarshal(e.Args, &args) == nil {
			saved += page.Fold(args.Text) + " "
		}
	}
	return saved
}

// answersOn words each answer on a card as a note, unless it is saved. One that no kind of errand needs is for its site, where it is always recalled.
func answersOn(card api.Card, site, saved string) (drafts []memory.Draft) {
	details, replies := card.Details, card.Replies
	if len(replies) == 0 {
		details, replies = []api.Detail{{Question: card.Title}}, []string{card.Text}
	}
	for i, reply := range replies[:min(len(replies), len(details))] {
		question := strings.TrimSpace(details[i].Question)
		if suggest.Unsure(reply) || yesOrNo().MatchString(reply) || strings.Contains(question, "\n") || page.HasWords(saved, page.Fold(reply)) {
			continue
		}
		if label := fieldAsked().FindStringSubmatch(question); label != nil {
			question = label[1]
		}
		if !strings.HasSuffix(question, "?") {
			question = strings.TrimRight(question, " .:*") + ":"
		}
		d := memory.Draft{Text: question + " " + reply}
		if !isNeeded(question) {
			d.Site = site
		}
		drafts = append(drafts, d)
	}
	return drafts
}

// isNeeded reports whether a note that starts with a question would be recalled for some kind of errand.
func isNeeded(question string) bool {
	folded := " " + strings.Join(strings.FieldsFunc(strings.ToLower(question), func(r rune) bool { return !unicode.IsLetter(r) }), " ") + " "
	holds := func(phrase string) bool {
		own, isOwn := strings.CutPrefix(phrase, "my ")
		return isOwn && strings.HasPrefix(folded, " "+own+" ") || strings.Contains(folded, " "+phrase+" ")
	}
	return slices.ContainsFunc(errands(), func(e errand) bool {
		return slices.ContainsFunc(e.needs, func(d detail) bool { return slices.ContainsFunc(d.phrases, holds) })
	})
}
