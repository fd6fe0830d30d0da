package pay

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/store/ledger"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/kit"
	"errand/backend/internal/tools/pay/x402"
	"errand/backend/internal/tools/tool"
)

const mostRedirects = 5

// speaksOfBills matches a goal that can only mean this kind of payment. "Buy" would offer the tool in every shop.
var speaksOfBills = lazy.Regexp(`(?i)\b(x402|usdc|wallet)\b`)

var definition = api.Tool{
	Name:        "pay",
	Description: "Pay for a page that answered with a bill (HTTP 402), and read it. url defaults to that page. The user is asked first.",
	Schema:      json.RawMessage(`{"type":"object","properties":{"url":{"type":"string"}},"additionalProperties":false}`),
}

// Kit gives runs the tool, while payments are on.
func (w *Wallet) Kit() kit.Kit {
	on := func(ctx context.Context) bool {
		c, err := w.load(ctx)
		return err == nil && c.on()
	}
	return kit.Kit{Listed: kit.Lists(definition), Lacks: kit.Unless(on, "Switch payments on first."), Personal: true, Tools: func(ctx context.Context, run kit.Run) []tool.Tool {
		if !on(ctx) {
			return nil
		}
		t := tool.New(definition, "pay the bill", buyer{w, run}.prepare)
		t.Due = func() bool { return run.Browser.Bill() != "" || speaksOfBills().MatchString(run.Record().Goal) }
		return []tool.Tool{t}
	}}
}

// buyer is the Wallet at work for one run.
type buyer struct {
	*Wallet
	run kit.Run
}

type payArgs struct {
	URL string `json:"url"`
}

func (b buyer) prepare(_ context.Context, args payArgs) (tool.Plan, error) {
	open := ""
	if p := b.run.Browser.Page(); p != nil {
		open = p.URL
	}
	typed := cmp.Or(strings.TrimSpace(args.URL), b.run.Browser.Bill(), open)
	if typed == "" {
		return tool.Plan{}, api.Errorf(api.BadArgs, "No page has asked for payment. Give the url of the one to pay for.")
	}
	address, err := site.Resolve(typed, cmp.Or(open, b.run.Browser.Bill()))
	if err == nil {
		address, err = payable(address)
	}
	if err != nil {
		return tool.Plan{}, err
	}
	plan := b.asking(address, 0)
	plan.Action.Values = b.run.Browser.Addressed(address)
	return plan, nil
}

// asking returns the Plan that fetches the bill at an address. That is a request like any other, so the gate judges it by itself.
func (b buyer) asking(address string, redirects int) tool.Plan {
	return tool.Plan{
		Action: api.Action{Effect: api.Navigate, Destination: address}, Sentence: "Ask for the bill on " + site.Of(address),
		Perform: func(ctx context.Context) (tool.Outcome, error) {
			a, err := b.get(ctx, address, nil, x402.MaxOffer)
			if err != nil {
				return tool.Outcome{OfPage: true, Untouched: unsent(err)}, err
			}
			b.run.Browser.Hold(site.Host(address)) // a refusal can quote it
			if to := a.leadsTo(address); to != "" {
				to, err := within(address, to, redirects)
				return tool.Outcome{OfPage: true, Next: func(context.Context) (tool.Plan, error) { return b.asking(to, redirects+1), nil }}, err
			}
			due, err := readOffer(address, a)
			if err == nil {
				err = b.noteUnlisted(ctx, due)
			}
			return tool.Outcome{OfPage: true, Next: b.spending(due)}, err
		},
	}
}

// within returns where a redirect leads, if that may be followed.
func within(from, to string, redirects int) (string, error) {
	if site.Origin(to) != site.Origin(from) {
		return "", refuse("That address leads on to %s, and the wallet follows no redirect to another origin. Open it with open_url if the goal needs it.", page.Quote(page.Clip(to, 2000)))
	} else if redirects >= mostRedirects {
		return "", api.Errorf(api.NotFound, "That address redirects in a loop. Tell the user.")
	}
	return payable(to)
}

// spending prepares the payment of a bill, or refuses it before any card is raised.
func (b buyer) spending(due bill) tool.Preparer {
	var first *standing
	return func(ctx context.Context) (tool.Plan, error) {
		s, err := b.stand(ctx, b.run.Record(), due)
		if err != nil {
			return tool.Plan{}, err
		}
		// What other runs spend while the card waits voids it only if the bill no longer fits.
		if first == nil {
			first = &s
		}
		return tool.Plan{
			Action:   api.Action{Effect: api.Spend, Site: due.site(), At: site.Origin(due.address), Destination: due.address, Values: first.terms(due)},
			Sentence: fmt.Sprintf("Pay %s USDC to %s", due.Amount, due.site()), Address: due.address,
			Perform: func(ctx context.Context) (tool.Outcome, error) { return b.spend(ctx, due, *first) },
		}, nil
	}
}

// terms are what a card shows of a bill.
func (s standing) terms(due bill) (values []api.Value) {
	earlier := ""
	switch {
	case s.last.State == ledger.Paid:
		earlier = "Paid on " + when(s.last) + ". This pays for it again."
	case s.resumes:
		earlier = "Tried on " + when(s.last) + ". Only one of the tries can be collected."
	case s.last.State == ledger.Unknown:
		earlier = "Perhaps paid on " + when(s.last) + ". This pays for it again."
	case s.twin.State == ledger.Paid:
		earlier = "The same address with another query was paid on " + when(s.twin) + ". This is a further payment."
	case s.twin.ID != "":
		earlier = "The same address with another query was perhaps paid on " + when(s.twin) + ". This is a further payment."
	}
	for _, term := range [][2]string{
		{"The site calls it", due.Description},
		{"Earlier", earlier},
		{"Network", "Base Sepolia, a test network"},
		{"Asset", "Test USDC, " + x402.Asset},
		{"Payee", due.Payee.String()},
		{"Left after this", fmt.Sprintf("%s of %s for this goal, %s of %s for the day", s.goalLeft-due.Amount, s.Goal, s.dayLeft-due.Amount, s.Day)},
		{"Amount", due.Amount.String() + " USDC"},
	} {
		if term[1] != "" {
			values = append(values, api.Value{Label: term[0], Text: term[1], Origin: api.FromPage, Host: site.Host(due.address), Field: api.OrderField})
		}
	}
	return values
}
