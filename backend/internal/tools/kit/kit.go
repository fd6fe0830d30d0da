// Package kit is how a run gets its tools beyond the page. Those pass the same dispatcher as the others.
package kit

import (
	"context"
	"slices"

	"errand/backend/api"
	"errand/backend/internal/tools/tool"
	"errand/backend/internal/tools/web"
)

// Kit is one ability, such as reading mail.
type Kit struct {
	// Title names it in Settings.
	Title string
	// Listed describes all the tools that it may give, for Settings and the user's rules. It starts nothing and contacts nobody.
	Listed func(ctx context.Context) []api.Tool
	// Lacks, if set, says what the user has to do before it gives a run anything, or "". It starts nothing either.
	Lacks func(ctx context.Context) string
	// Least is the smallest Profile that has it. Left empty, the user sets it up by itself, and every Profile has it.
	Least Profile
	// Outside is set if its tools are not Errand's own. An Allow rule may name those.
	Outside bool
	// Changes is set if those of its tools that are not ReadOnly write a file, run a command or keep something.
	Changes bool
	// Tools returns those of one run, and none while the ability is switched off.
	Tools func(ctx context.Context, run Run) []tool.Tool
	// Personal keeps it from a run whose result goes to an MCP client, and so perhaps to a model elsewhere.
	Personal bool
}

// Lists returns the Listed of a Kit whose tools are always the same.
func Lists(tools ...api.Tool) func(context.Context) []api.Tool {
	return func(context.Context) []api.Tool { return tools }
}

// Names lists the tools that the kits may give.
func Names(ctx context.Context, kits []Kit) (names []string) {
	for _, k := range kits {
		if k.Listed != nil {
			names = append(names, NamesOf(k.Listed(ctx))...)
		}
	}
	return names
}

// NamesOf returns the tools' names.
func NamesOf(tools []api.Tool) (names []string) {
	for _, t := range tools {
		names = append(names, t.Name)
	}
	return names
}

// Own returns the kits whose tools are Errand's own.
func Own(kits []Kit) []Kit {
	return slices.DeleteFunc(slices.Clone(kits), func(k Kit) bool { return k.Outside })
}

// Outside returns the kits whose tools are not.
func Outside(kits []Kit) []Kit {
	return slices.DeleteFunc(slices.Clone(kits), func(k Kit) bool { return !k.Outside })
}

// Described returns what describes the tools.
func Described(tools ...tool.Tool) (described []api.Tool) {
	for _, t := range tools {
		described = append(described, t.Tool)
	}
	return described
}

// Unless returns the Lacks of a Kit that gives nothing until it is ready.
func Unless(ready func(context.Context) bool, advice string) func(context.Context) string {
	return func(ctx context.Context) string {
		if ready(ctx) {
			return ""
		}
		return advice
	}
}

// Profile is a choice of tools that the planner has.
type Profile string

// The Profiles, each with the tools of those before it.
const (
	Minimal  Profile = "minimal"
	Standard Profile = "standard"
	Full     Profile = "full"
)

// Run is what a Kit's tools know of their run. It is for use within a call only.
type Run struct {
	// Record returns the run as it stands.
	Record func() api.Run
	// Own returns the Space's files that came with the goal or that the run has made. Reading those needs no card.
	Own func() []string
	// Redact puts handles for the secrets that a step's text may not hold.
	Redact func(text string) string
	// Say tells the user what a slow call is busy with.
	Say func(ctx context.Context, text string)
	// Browser holds the run's tabs and its Space.
	Browser *web.Session
	// Bench is set for a benchmark's task, which is measured without what the user has chosen or added.
	Bench bool
}

// ForClient reports whether the run's result goes to an MCP client. One that has launched its own browser is not Relayed, and gets it all the same.
func (r Run) ForClient() bool {
	record := r.Record()
	return record.Relayed || record.Source == api.SourceClient
}

// For returns the tools that the kits give to a run. A signed-out one gets none.
func For(ctx context.Context, kits []Kit, run Run) (tools []tool.Tool) {
	for _, k := range kits {
		if run.Record().Profile != api.SignedOut && (!k.Personal || !run.ForClient()) {
			for _, t := range k.Tools(ctx, run) {
				t.Outside = k.Outside
				tools = append(tools, t)
			}
		}
	}
	return tools
}
