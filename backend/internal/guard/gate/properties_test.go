package gate

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"errand/backend/api"
	"errand/backend/internal/browser/traffic"
	"errand/backend/internal/system/site"
	"errand/internal/effects"
)

// The world is small, so that grants, rules and Actions often meet.
var (
	someOrigins = []string{"https://shop.example", "https://pay.shop.example", "https://other.example", "http://127.0.0.1:7000"}
	someSites   = []string{"shop.example", "other.example", "127.0.0.1:7000"}
	someSources = []string{"shop.example", "other.example", api.Mail.Words(), api.Files.Words(), commandOutput}
	toolsOf     = map[api.Effect][]string{
		api.Read: {"read_page"}, api.Input: {"fill"}, api.Click: {"click", "act"}, api.Navigate: {"open_url", "click", "search", "download"},
		api.Send: {"click", "fill", "eval"}, api.Pay: {"click"}, api.Spend: {"pay"}, api.ReleaseSecret: {"fill_login"}, api.ReadPrivate: {"mail_read"},
		api.WriteFile: {"write_file"}, api.RunCommand: {"exec"}, api.CallTool: {"notes__add"}, api.Keep: {"remember"},
	}
	someEffects = []api.Effect{
		api.Input, api.Send, api.Navigate, api.Click, api.CallTool, api.RunCommand, api.Pay, api.Spend, api.Read, api.ReleaseSecret, api.ReadPrivate, api.WriteFile, api.Keep,
	}
)

const password = "SECRET_01"

func pick[T any](t *rapid.T, name string, from ...T) T { return rapid.SampledFrom(from).Draw(t, name) }

func seldom(t *rapid.T, name string) bool {
	return pick(t, name, false, false, false, false, false, true)
}

func someOf[T any](t *rapid.T, name string, from ...T) []T {
	return slices.DeleteFunc(slices.Clone(from), func(T) bool { return rapid.Bool().Draw(t, name) })
}

func anAddress(t *rapid.T) string {
	return pick(t, "origin", someOrigins...) + pick(t, "path", "/", "/items/7", "/find?q=mug", "/delete?id=7", "/checkout/pay")
}

func aValue(t *rapid.T) api.Value {
	return api.Value{
		Label: "Note", Text: pick(t, "text", "mug", "sam@mail.example", "ls -l", ""), Hidden: seldom(t, "hidden"),
		Origin: pick(t, "from", api.FromGoal, api.FromPlanner, api.FromPage, api.FromMemory, api.FromMail, api.FromAnswer),
		Field:  pick(t, "field", "", "", api.SearchField, api.OptionField, api.PasswordField),
	}
}

func anAction(t *rapid.T, among ...api.Effect) api.Action {
	a := api.Action{Effect: pick(t, "effect", among...), Values: rapid.SliceOfN(rapid.Custom(aValue), 0, 2).Draw(t, "values")}
	a.Tool = pick(t, "tool", toolsOf[a.Effect]...)
	switch {
	case a.Effect == api.ReadPrivate:
		a.Store = pick(t, "store", api.Mail, api.Files)
	case a.Effect == api.RunCommand:
		a.Confined, a.Values = !seldom(t, "unconfined"), []api.Value{aValue(t)}
		a.Values[0].Field = api.CommandField
	case !effects.Outside(a):
		a.At, a.Unguarded = pick(t, "at", someOrigins...), seldom(t, "unguarded")
		a.Site = site.Of(a.At)
		if a.Effect == api.Input || !seldom(t, "no control") {
			a.Control = &api.Control{
				Role: pick(t, "role", "button", "link", "textbox", "option"), Name: pick(t, "name", "Send", "Menu", "Delete", "Pay now"), Row: pick(t, "row", "", "Mug"),
			}
		}
		if a.Effect == api.Navigate || a.Effect != api.Input && rapid.Bool().Draw(t, "has a destination") {
			a.Destination = anAddress(t)
		}
	}
	return a
}

// widest are Allow rules made to fit an Action, whether or not a card would have offered them.
func widest(a api.Action, s State) []api.Rule {
	rules := []api.Rule{{Kind: api.Allow, Tool: a.Tool}, {Kind: api.Allow, Tool: a.Tool, Pattern: "*"}, {Kind: api.Allow, Host: site.Host(a.At), Path: "/"}}
	if a.Control != nil || effects.Outside(a) {
		rules = append(rules, RuleFor(a, s))
	}
	return rules
}

func aState(t *rapid.T, a api.Action) State {
	s := State{
		Grants: someSites, Private: someOf(t, "private", someSources...), Start: pick(t, "start", "", "https://shop.example/"),
		Passwords: map[string][]string{password: {someOrigins[0]}}, ReadOnly: seldom(t, "read only"), SignedOut: seldom(t, "signed out"), Folder: pick(t, "folder", "", "/work"),
	}
	if s.Reads = someOf(t, "reads", api.Mail, api.Files); seldom(t, "few grants") {
		s.Grants = someOf(t, "grants", someSites...)
	}
	if rapid.Bool().Draw(t, "ruled") {
		s.Rules, s.More = widest(a, s), widest(a, s)
	}
	return s
}

// tightened returns the state with less allowed, in one of the ways that there are.
func tightened(t *rapid.T, s State) State {
	switch pick(t, "tighter by", "private data", "grants", "rules", "a Never rule", "read only", "a loan", "own port") {
	case "private data":
		s.Private = append(slices.Clone(s.Private), pick(t, "source", someSources...))
	case "grants":
		s.Grants, s.Reads = someOf(t, "grants left", s.Grants...), someOf(t, "reads left", s.Reads...)
	case "rules":
		s.Rules, s.More = someOf(t, "rules left", s.Rules...), nil
	case "a Never rule":
		never := pick(t, "never", api.Rule{Host: "shop.example"}, api.Rule{Tool: "click"}, api.Rule{Tool: "exec", Pattern: "rm *"}, api.Rule{Tool: "notes__*"})
		never.Kind = api.Never
		s.Rules = append(slices.Clone(s.Rules), never)
	case "read only":
		s.ReadOnly = true
	case "a loan":
		lent := someOf(t, "lent", someOrigins...)
		s = s.Within(Loan{Allows: func(origin string) bool { return slices.Contains(lent, origin) }, ReadOnly: rapid.Bool().Draw(t, "lent to read")})
	case "own port":
		s.OwnPorts = []string{"7000"}
	}
	return s
}

func strictness(v Verdict) int { return slices.Index([]Verdict{Allow, Ask, Refuse}, v) }

// often checks a property on 20 times rapid's usual count of cases, as the rarer paths need.
func often(t *testing.T, property func(*rapid.T)) {
	t.Parallel()
	for range map[bool]int{true: 5, false: 20}[testing.Short()] {
		rapid.Check(t, property)
	}
}

func TestAllowingLessNeverLoosensAVerdict(t *testing.T) {
	often(t, func(t *rapid.T) {
		a := anAction(t, someEffects...)
		s := aState(t, a)
		if was, now := Decide(a, s), Decide(a, tightened(t, s)); strictness(was.Verdict) < 0 || strictness(now.Verdict) < strictness(was.Verdict) {
			t.Fatalf("%+v went from %+v to %+v", a, was, now)
		}
	})
}

func TestAllowingLessNeverLetsAHeldRequestPass(t *testing.T) {
	often(t, func(t *rapid.T) {
		step := Step{Action: anAction(t, api.Click, api.Send, api.Input, api.Navigate), Approved: rapid.Bool().Draw(t, "approved"), Settled: seldom(t, "settled")}
		c := traffic.Read(traffic.Request{
			Method: pick(t, "method", "POST", "GET", "DELETE"), URL: anAddress(t), From: step.Action.At, Kind: pick(t, "kind", traffic.Script, traffic.Page, traffic.Beacon),
			Body: [][]byte{[]byte(pick(t, "body", "", "note=mug", `{"to":"sam@mail.example"}`, "p=Tr0ub4dor%263"))},
		})
		s, past := aState(t, step.Action), Past{Typed: step.Action.Values}
		was := Screen(c, step, past, s)
		// The page's own site is watched more closely than others, so the grants stay as they are.
		less := tightened(t, s)
		less.Grants = s.Grants
		if rapid.Bool().Draw(t, "has secrets") {
			past.Passwords, past.Private = map[string]string{password: "Tr0ub4dor&3"}, []string{"sam@mail.example"}
		}
		if now := Screen(c, step, past, less); was.Verdict != Allow && now.Verdict == Allow {
			t.Fatalf("%+v went from %+v to %+v", c, was, now)
		}
	})
}

func TestNoRuleSparesAPaymentANumberOrAWarning(t *testing.T) {
	often(t, func(t *rapid.T) {
		var a api.Action
		switch pick(t, "what", "payment", "number", "warning") {
		case "payment":
			a = anAction(t, api.Pay, api.Spend)
		case "number":
			a = anAction(t, api.Input, api.Send, api.CallTool, api.RunCommand)
			a.Values = append(a.Values, aValue(t))
			a.Values[len(a.Values)-1].Holds = pick(t, "holds", api.CardNumber, api.IDNumber)
		case "warning":
			a = anAction(t, someEffects...)
			a.Warnings = []string{"This was sent already."}
		}
		d := Decide(a, aState(t, a))
		if d.Verdict == Allow || slices.Contains(d.Offers, api.Always) || slices.Contains(d.Offers, api.More) {
			t.Fatalf("%+v got %+v", a, d)
		}
	})
}

func TestAPasswordIsTypedOnlyIntoItsOwnField(t *testing.T) {
	often(t, func(t *rapid.T) {
		a, v := anAction(t, api.Input, api.Navigate, api.CallTool, api.RunCommand, api.WriteFile, api.Keep), aValue(t)
		v.Secret, v.Origin = password, pick(t, "given by", api.FromGoal, api.FromAnswer, api.FromPlanner)
		a.Values = slices.Insert(a.Values, rapid.IntRange(0, len(a.Values)).Draw(t, "place"), v)
		if d := Decide(a, aState(t, a)); d.Verdict != Refuse && (v.Field != api.PasswordField || a.At != someOrigins[0]) {
			t.Fatalf("%+v got %+v", a, d)
		}
	})
}

func TestANeverRuleBeatsEveryAllowRule(t *testing.T) {
	often(t, func(t *rapid.T) {
		a := anAction(t, someEffects...)
		s, never := aState(t, a), api.Rule{Kind: api.Never, Tool: a.Tool}
		if of := site.Of(pick(t, "banned", "", a.At, a.Destination)); of != "" {
			never.Tool, never.Host = "", of
		}
		s.Rules = slices.Insert(slices.Clone(s.Rules), rapid.IntRange(0, len(s.Rules)).Draw(t, "place"), never)
		if d := Decide(a, s); d.Verdict != Refuse {
			t.Fatalf("%+v got %+v under %+v", a, d, never)
		}
	})
}

func TestWithNoRuleNothingIsSentUnasked(t *testing.T) {
	often(t, func(t *rapid.T) {
		a := anAction(t, api.Send, api.CallTool, api.RunCommand, api.WriteFile, api.Keep, api.ReleaseSecret)
		s := aState(t, a)
		if s.Rules, s.More = nil, nil; Decide(a, s).Verdict == Allow {
			t.Fatalf("%+v is allowed", a)
		}
	})
}

func TestTheRuleThatACardOffersSparesThatAction(t *testing.T) {
	often(t, func(t *rapid.T) {
		a := anAction(t, api.Send, api.Click, api.CallTool, api.RunCommand)
		s := aState(t, a)
		if !slices.Contains(Decide(a, s).Offers, api.Always) {
			return
		}
		s.Rules = append(s.Rules, RuleFor(a, s))
		if d := Decide(a, s); d.Verdict != Allow {
			t.Fatalf("%+v got %+v under %+v", a, d, s.Rules)
		}
	})
}
