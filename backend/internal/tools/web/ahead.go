package web

import (
	"context"
	"slices"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/tools/tool"
)

// ahead foretells the rounds that follow the one with the first so many fields, and then
// the press of the button, as far as the page shows them yet. It only spares
// cards: a Plan that comes out otherwise gets its own.
func (f *filling) ahead(ctx context.Context, p *page.Page, round []entered) []tool.Plan {
	var plans []tool.Plan
	filled := slices.Clone(round)
	for todo := f.todo[len(round):]; len(todo) > 0; todo = todo[len(round):] {
		var err error
		if round, err = f.round(ctx, p, todo); err != nil || round[0].entry.Op == "upload" {
			return plans
		}
		plans, filled = append(plans, f.t.typing(round)), append(filled, round...)
	}
	if f.submit == "" {
		return plans
	}
	p, button, err := f.button(ctx, p, filled)
	if err != nil || button.Leads() {
		return plans
	}
	press := planIn(button.Frame, api.Send, "")
	press.Action.Control = button.Record()
	form, err := f.t.describeSend(ctx, p, button, &press)
	if err != nil || isSearch(form, button, press) {
		return plans
	}
	for _, e := range filled {
		v := f.t.valueIn(&press, e.control, e.entry.Value)
		remove(&press, v.Label)
		if e.entry.Value != "" && (!e.control.Toggles() || e.entry.Value == "true") {
			add(&press, e.control, v)
		}
	}
	return append(plans, press)
}

// remove takes the visible Values with a label out of a Plan.
func remove(plan *tool.Plan, label string) {
	values, fields := plan.Action.Values, plan.Fields
	plan.Action.Values, plan.Fields = nil, map[int]string{}
	for i, v := range values {
		if v.Label != label || v.Hidden {
			plan.Fields[len(plan.Action.Values)], plan.Action.Values = fields[i], append(plan.Action.Values, v)
		}
	}
}
