package gate

import (
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/system/shell"
)

// longestRuled is the most bytes in a command that a card may offer to allow for good.
const longestRuled = 200

// commandOutput names what commands have printed, among a run's Private.
const commandOutput = "a command's output"

// SourceOf names an Action's result among a run's Private, or returns "" if that is no private text.
func SourceOf(a api.Action) string {
	switch a.Effect {
	case api.ReadPrivate:
		return a.Store.Words()
	case api.RunCommand:
		return commandOutput
	case api.CallTool:
		return "the tool " + a.Tool
	default:
		return ""
	}
}

// outside judges such an Action. It asks unless a rule covers it, and opens no site to the browser.
func outside(a api.Action, s State) Decision {
	switch {
	case s.SignedOut:
		return refuse(api.NoGrant, "A signed-out run has only its browser.")
	case s.Loan != nil:
		return refuse(api.NoGrant, "A run in a loan has only its browser, so that nothing leaves the loan's hosts.")
	case s.ReadOnly:
		return s.readOnly()
	}
	d := Decision{Verdict: Ask, Commits: true, Reasons: slices.Concat(alwaysAsks(a, true), unchecked(a, s.Rules))}
	if len(d.Reasons)+len(a.Warnings) > 0 || a.Effect == api.WriteFile || a.Effect == api.Keep {
		return d
	}
	fits, carries := covered(a, s, s.Rules)
	switch {
	case fits && !carries:
		d.Verdict = Allow
	case fits:
		d.Reasons = []string{"Your rule does not cover this. You did not give all of its text, which may carry what the run read from " + listed(s.Private) + "."}
	default:
		rule := outsideRule(a, s)
		if fits, carries = covered(a, s, []api.Rule{rule}); fits && !carries && len(rule.Pattern) <= longestRuled && !strings.Contains(rule.Pattern, "\n") {
			d.Offers = []api.Offer{api.Always}
		}
	}
	return d
}

// outsideRule is the rule that Always makes: for a tool, or for just that command in just that folder.
func outsideRule(a api.Action, s State) api.Rule {
	rule := api.Rule{Kind: api.Allow, Tool: a.Tool}
	if a.Effect == api.RunCommand {
		rule.Pattern, rule.Folder, rule.Confined = shell.Exactly(commandOf(a)), s.folder(), a.Confined
	}
	return rule
}

func (s State) folder() string {
	if s.Folder == "" {
		return api.TheSpace
	}
	return s.Folder
}

func commandOf(a api.Action) string {
	i := slices.IndexFunc(a.Values, func(v api.Value) bool { return v.Field == api.CommandField })
	if i < 0 {
		return ""
	}
	return a.Values[i].Text
}

// covered reports whether Allow rules fit an Action, and whether it even so carries text that could stem from what the run has read.
func covered(a api.Action, s State, rules []api.Rule) (fits, carries bool) {
	rules = slices.DeleteFunc(slices.Clone(rules), func(r api.Rule) bool {
		return r.Kind != api.Allow || !names(r, a.Tool) || r.Folder != "" && r.Folder != s.folder() || r.Confined && !a.Confined
	})
	// A record has dots for a secret, and no pattern can be checked against those.
	if slices.ContainsFunc(a.Values, func(v api.Value) bool { return v.Secret != "" }) {
		return false, false
	}
	if a.Effect != api.RunCommand {
		fits, carries = argumentsFit(a, rules)
		return fits, carries && len(s.Private) > 0
	}
	// A download or a Python program puts files into the Space with no card, and the command might run those.
	if s.Folder == "" && !a.Confined {
		return false, false
	}
	fits, carries = commandFits(commandOf(a), rules)
	given := slices.ContainsFunc(a.Values, func(v api.Value) bool { return v.Field == api.CommandField && v.Given() })
	// A command that can reach nothing but its folder may be given what came from there.
	foreign := func(read string) bool { return !a.Confined || read != commandOutput && read != api.Files.Words() }
	return fits, carries && !given && slices.ContainsFunc(s.Private, foreign)
}

// unchecked gives a reason to ask if a Never rule might fit a command, for all that the gate can tell.
func unchecked(a api.Action, rules []api.Rule) []string {
	if a.Effect != api.RunCommand || !slices.ContainsFunc(rules, func(r api.Rule) bool { return r.Kind == api.Never && names(r, a.Tool) }) {
		return nil
	}
	if _, whole := shell.Parse(commandOf(a)).Spellings(); whole {
		return nil
	}
	return []string{"Errand cannot tell all that this would run, so it could not check your Never rules."}
}
