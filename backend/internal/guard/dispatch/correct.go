package dispatch

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/tools/tool"
)

// correctable marks the card's Fields that the user may correct, and returns the page's field for each.
func correctable(card *api.Card, plans []plan) map[int]string {
	if plans[0].Correct == nil {
		return nil
	}
	// Twins, such as two rows' "Quantity" of 1, are told apart by their order.
	type row struct{ label, text string }
	twins, alike := map[row][]string{}, map[row]int{}
	for _, p := range plans {
		for i, v := range p.Action.Values {
			r, field := row{v.Label, v.Text}, p.Fields[i]
			if !v.Hidden && (field == "" || !slices.Contains(twins[r], field)) {
				twins[r] = append(twins[r], field)
			}
		}
	}
	for _, v := range card.Fields {
		alike[row{v.Label, v.Text}]++
	}
	fields := map[int]string{}
	for place, v := range card.Fields {
		r := row{v.Label, v.Text}
		if len(twins[r]) != alike[r] {
			continue
		}
		if field := twins[r][0]; field != "" && v.Secret == "" {
			fields[place], card.Correctable = field, append(card.Correctable, place)
		}
		twins[r], alike[r] = twins[r][1:], alike[r]-1
	}
	return fields
}

// correct hands the user's corrections to the tool, and returns how the call goes on.
// From then on no rule stands in for a card: the user expects to see the new values.
func (c *call) correct(ctx context.Context, p plan, card api.Card, shown []api.Value, fields map[int]string) (tool.Preparer, error) {
	var changes, back []tool.Change
	for _, correction := range card.Corrections {
		back = append(back, tool.Change{Field: fields[correction.Field], Text: shown[correction.Field].Text})
		changes = append(changes, tool.Change{Field: fields[correction.Field], Text: reveal(correction.Text, c.run.Secrets())})
	}
	next, err := p.Correct(ctx, changes)
	if err != nil {
		return nil, err
	}
	for _, correction := range card.Corrections {
		c.tell(fmt.Sprintf("The user changed %s to %s. Keep it so.", page.Quote(card.Fields[correction.Field].Label), page.Quote(correction.Text)))
	}
	c.ahead, c.corrected = nil, true
	c.undo = func(ctx context.Context) (tool.Preparer, error) { return p.Correct(ctx, back) }
	return next, nil
}

// notMade begins the reason on a card that comes again.
const notMade = "Your correction was not made. "

// mended takes back a correction that the page turned down once it was typed, so
// that the user hears why on a new card. It returns any other failure as it is.
func (c *call) mended(ctx context.Context, failure error) (tool.Preparer, error) {
	undo := c.undo
	c.undo = nil
	switch _, faults, _ := strings.Cut(api.AsError(failure).Message, "\n"); {
	case undo == nil || c.Committed != "":
		return nil, failure
	case api.HasCode(failure, api.Disabled) && faults != "":
		c.complaint = notMade + faults
	case api.HasCode(failure, api.NotSet), api.HasCode(failure, api.Disabled), unfit(failure):
		c.complaint = notMade + "The page does not take that value."
	default:
		return nil, failure
	}
	c.tell("The page did not take that, so it was changed back.")
	return undo(ctx)
}

// unfit reports whether an error says that a field does not take a value, which the user can mend.
func unfit(err error) bool {
	return api.HasCode(err, api.NotFound) || api.HasCode(err, api.Ambiguous) || api.HasCode(err, api.BadArgs)
}
