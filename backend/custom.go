package backend

import (
	"cmp"
	"context"
	"slices"

	"errand/backend/api"
	"errand/backend/internal/browser/proxy"
	"errand/backend/internal/guard/cards"
	"errand/backend/internal/guard/trail"
	"errand/backend/internal/tools/custom"
	"errand/backend/internal/tools/kit"
	"errand/backend/internal/work/agent"
)

// openCustom wires the tools that the user makes. Each change and each test of one goes on the trail.
func (b *Backend) openCustom(_ context.Context, w wiring) ([]kit.Kit, error) {
	w.Custom = custom.New(custom.Config{
		DB: w.conn, Locker: w.locker, DialPublic: w.dialPublic(), BuiltIn: w.builtIn, Retired: w.dropAllowRules,
		Dial: proxy.Dialer(proxy.Config{OwnPorts: b.ownPorts, Network: *cmp.Or(w.network, &proxy.Network{})}),
		Noted: func(ctx context.Context, site, title string, record any) error {
			defer w.Changes.Beat()
			return w.Trail.AppendAt(ctx, "", site, trail.KindSetting, title, map[string]any{"custom": record})
		},
	})
	return []kit.Kit{w.Custom.Kit()}, nil
}

// builtIn lists the names of Errand's own tools, whether they are switched on or not.
func (w wiring) builtIn(ctx context.Context) []string {
	names := []string{agent.AgreeName, agent.FindTool, "run_task", "observe", "wait_for_user", "record", "routines", api.SignedOut}
	return slices.Concat(names, kit.NamesOf(w.Parts.Tools), kit.NamesOf(agent.Own()), kit.Names(ctx, kit.Own(w.Kits)))
}

// dropAllowRules removes those about a tool. They were made for what it did until now.
func (w wiring) dropAllowRules(ctx context.Context, name string) error {
	all, err := w.Settings.Load(ctx)
	for _, rule := range all.Rules {
		if err == nil && rule.Kind == api.Allow && rule.Tool == name {
			if _, err = w.Settings.DeleteRule(ctx, rule.ID); err == nil {
				err = w.Trail.Append(ctx, "", trail.KindSetting, "Removed the rule: "+cards.Describe(rule), rule)
			}
		}
	}
	return err
}
