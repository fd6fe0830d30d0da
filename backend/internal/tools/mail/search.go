package mail

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/zone"
	"errand/backend/internal/tools/tool"
)

const perPage, mostPages, mostWords = 10, 20, 12

type searchArgs struct {
	Words  string `json:"words"`
	From   string `json:"from"`
	Since  string `json:"since"`
	Until  string `json:"until"`
	Unread bool   `json:"unread"`
	Page   int    `json:"page"`
}

func (d *desk) searchTool() tool.Tool {
	def := define("search_mail", "List the user's mail, newest first. Give one or two words, or none. Dates are like 2026-03-31.",
		`"words":{"type":"string","maxLength":300},"from":{"type":"string","maxLength":200},"since":{"type":"string"},"until":{"type":"string"},`+
			`"unread":{"type":"boolean"},"page":{"type":"integer"}`, "")
	def.ReadOnly = true
	return tool.New(def, "search your mail", func(_ context.Context, args searchArgs) (tool.Plan, error) {
		q, err := args.query(d.now())
		values := slices.DeleteFunc([]api.Value{
			{Label: "Search for", Text: args.Words}, {Label: "From", Text: args.From}, {Label: "Since", Text: args.Since}, {Label: "Until", Text: args.Until},
		}, func(v api.Value) bool { return v.Text == "" })
		return plan("Search your mail", values, func(ctx context.Context) (tool.Outcome, error) { return d.search(ctx, q, max(1, args.Page)) }), err
	})
}

// term matches a word or a quoted phrase, perhaps after one of the operators that models know from webmail.
var term = lazy.Regexp(`(?i)(?:\b(from|to|subject|is|in|label|has|after|since|before):\s*)?(?:["“„]([^"“”]*)["“”]|([^\s,"“”]+))`)

func (a searchArgs) query(now time.Time) (Query, error) {
	q, before := Query{From: a.From, Unread: a.Unread, Limit: max(1, a.Page)*perPage + 1}, ""
	for _, m := range term().FindAllStringSubmatch(page.Drawn(a.Words), -1) {
		text := strings.Join(strings.Fields(m[2]+strings.Trim(m[3], "*")), " ")
		switch strings.ToLower(m[1]) {
		case "from":
			q.From = text
		case "after", "since":
			a.Since = text
		case "before":
			before = text
		case "is", "in", "label", "has":
			q.Unread = q.Unread || strings.EqualFold(text, "unread")
			q.Junk = q.Junk || slices.Contains([]string{"junk", "spam", "trash", "anywhere"}, strings.ToLower(text))
		default:
			if text == "OR" {
				return q, api.Errorf(api.BadArgs, "A mail must hold all of the words. Search for each choice by itself.")
			} else if text != "" && text != "AND" {
				q.Words = append(q.Words, text)
			}
		}
	}
	if _, address, ok := strings.Cut(q.From, "<"); ok {
		q.From = address
	}
	q.From = strings.Trim(strings.Join(strings.Fields(q.From), " "), `"*>`)
	var errs [3]error
	q.Since, _, errs[0] = zone.Span(a.Since, now, zone.Back)
	_, q.Before, errs[1] = zone.Span(a.Until, now, zone.Back)
	if before != "" {
		q.Before, _, errs[2] = zone.Span(before, now, zone.Back)
	}
	switch err := cmp.Or(errs[:]...); {
	case err != nil:
		return q, err
	case !q.Before.IsZero() && !q.Since.Before(q.Before):
		return q, api.Errorf(api.BadArgs, "until is before since. Swap them.")
	case len(q.Words) > mostWords:
		return q, api.Errorf(api.BadArgs, "That is too many words. Give one or two that the mail surely holds.")
	case a.Page > mostPages:
		return q, api.Errorf(api.TooLarge, "A search has %d pages at most. Narrow it with words or until.", mostPages)
	}
	return q, nil
}

// gather searches all accounts at once. It fails only if each of them does.
func gather(ctx context.Context, accounts []Account, q Query) (hits []hit, notes []string, _ error) {
	if len(accounts) == 0 {
		return nil, nil, api.Errorf(api.NoGrant, "The user has removed the mail account. Do without it.")
	}
	found, errs := make([]Found, len(accounts)), make([]error, len(accounts))
	var all sync.WaitGroup
	for i, a := range accounts {
		all.Go(func() { found[i], errs[i] = a.Box.Search(ctx, q) })
	}
	if all.Wait(); !slices.Contains(errs, nil) {
		return nil, nil, errs[0]
	}
	for i, a := range accounts {
		if errs[i] != nil {
			notes = append(notes, "The account "+page.Quote(a.Name)+" was not searched: "+api.AsError(errs[i]).Message)
			continue
		}
		notes = append(notes, found[i].Notes[:min(len(found[i].Notes), 3)]...)
		for _, h := range found[i].Headers {
			hits = append(hits, hit{h, a.Name})
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return b.Date.Compare(a.Date) })
	return hits, notes, nil
}

func (d *desk) search(ctx context.Context, q Query, number int) (tool.Outcome, error) {
	accounts := d.accounts(ctx)
	hits, notes, err := gather(ctx, accounts, q)
	if err != nil {
		return tool.Outcome{}, err
	}
	var lines []string
	for _, h := range hits[min(len(hits), (number-1)*perPage):min(len(hits), number*perPage)] {
		if !slices.ContainsFunc(d.hits, h.is) {
			d.hits = append(d.hits, h)
		}
		line := fmt.Sprintf("m%d %s from %s: %s", slices.IndexFunc(d.hits, h.is)+1, d.when(h.Date), sender(h.From), page.Quote(page.Clip(fromHeader(h.Subject), 200)))
		if h.Unread {
			line += " unread"
		}
		if h.Folder != "" {
			line += " in " + page.Quote(page.Clip(h.Folder, 60))
		}
		if len(accounts) > 1 {
			line += " account " + page.Quote(page.Clip(h.account, 60))
		}
		lines = append(lines, line)
	}
	switch {
	case len(hits) > number*perPage:
		lines = append(lines, fmt.Sprintf("There is older mail: search again with page %d.", number+1))
	case len(lines) > 0:
	case len(hits) > 0:
		lines = append(lines, "There is no older mail that fits.")
	case q.Junk:
		lines = append(lines, "No mail fits. Try fewer or other words.")
	default:
		lines = append(lines, "No mail fits. Try fewer or other words. Add the word in:junk to search junk and trash too.")
	}
	title := "Searched your mail"
	if len(q.Words) > 0 {
		title += " for " + tool.Quoted(strings.Join(q.Words, " "))
	}
	if q.From != "" {
		title += " from " + tool.Quoted(q.From)
	}
	return tool.Outcome{Title: title, Text: strings.Join(append(lines, notes...), "\n")}, nil
}
