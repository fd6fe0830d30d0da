package agent

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/work/form"
	"errand/backend/internal/work/goal"
	"errand/backend/internal/work/suggest"
)

// leavesOpen matches a goal that lets the planner choose.
var leavesOpen = lazy.Regexp(`(?i)\b(any|anything|whichever|whatever|random|make up|made-up|dummy|fake|test data|you (choose|pick|decide)|up to you|` +
	`(cheap|earli|lat|fast|quick|near|clos|small|larg|soon)est|first|last|next available)\b`)

// askedInstead returns a question in place of a call that puts a made-up value in a required field, and else the call.
func (a *agent) askedInstead(call api.Call) (_ api.Call, asks bool) {
	p := a.Browser.Page()
	if p == nil || !a.uses(Questions) || call.Tool != fillName && call.Tool != "act" {
		return call, false
	}
	fields := form.Fields(p)
	var madeUp []form.Field
	for _, e := range suggest.Entries(call, p) {
		at := slices.IndexFunc(fields, func(f form.Field) bool { return f.Control == e.Control || slices.Contains(f.Radios, e.Control) })
		if at < 0 {
			continue
		}
		f := fields[at]
		if f.Radios != nil && e.Value == "true" {
			e.Value = e.Control.Name
		}
		if f.Needed() && f.Holds() == "" && suggest.IsPersonal(f) && !a.help.Asked(f) && !a.hasSource(f, e.Value) {
			madeUp = append(madeUp, f)
		}
	}
	if len(madeUp) == 0 {
		return call, false
	}
	args, _ := json.Marshal(askArgs{suggest.Question(madeUp[:min(len(madeUp), suggest.MostAsked)])}) // strings always encode
	return api.Call{Tool: askName, Args: args}, true
}

// hasSource reports whether a value follows from what the user said or the run has read, or is the planner's to write.
func (a *agent) hasSource(f form.Field, value string) bool {
	said := goal.Read(strings.Join(slices.Concat([]string{a.help.Goal.Text, a.Run.Memory().Earlier, a.Run.Memory().Given}, a.Run.Answers(), a.help.Notes), "\n"), a.help.Goal.Today)
	gives := func(kinds ...goal.Kind) bool {
		return slices.ContainsFunc(said.Values, func(v goal.Value) bool { return slices.Contains(kinds, v.Kind) })
	}
	terms, known := goal.Terms(value), goal.Terms(said.Text)
	unknown := slices.DeleteFunc(slices.Clone(terms), func(t string) bool { return slices.Contains(known, t) })
	if len(unknown) == 0 || f.Ticks() || slices.ContainsFunc(said.Values, func(v goal.Value) bool { return suggest.SameValue(v, value, said.Today) }) {
		return true
	}
	if f.Choices() != nil {
		follows := goal.Mentions(f.Label(), "country", "state", "region", "currency") && gives(goal.Name) || goal.Mentions(f.Label(), "people") && inCompany().MatchString(said.Text)
		return follows || len(unknown) < len(terms) || leavesOpen().MatchString(said.Own())
	}
	switch goal.Kind(suggest.TakesOf(f.Control)) {
	case goal.File, goal.Secret:
		return true
	case goal.Date, goal.Time: // "the last Sunday in May" is the model's to work out
		if speaksOfDays().MatchString(said.Text) && !goal.Mentions(f.Name, "birth") {
			return true
		}
	case goal.Number, goal.Money:
		if gives(goal.Number, goal.Money) || inCompany().MatchString(said.Text) || len(value) > 2 {
			return true
		}
	case goal.Kind(""): // "Prague" may be written "Prague (PRG)", or in a field with suggestions, "PRG"
		if len(unknown) < len(terms) || f.Role == "combobox" && gives(goal.Name, goal.Text) {
			return true
		}
	default:
	}
	if anyDetails().MatchString(said.Own()) || !strings.ContainsFunc(value, unicode.IsLetter) && strings.Contains(digits(said.Text), digits(value)) {
		return true
	}
	return len(value) > 2 && (standsIn(a.read, value) || standsIn([]string{a.prompt.skills}, value))
}

var (
	inCompany    = lazy.Regexp(`(?i)\b(and (me|I|myself)|me and|just me|both of us|a couple)\b`)
	anyDetails   = lazy.Regexp(`(?i)\b(random|make (up|something up)|made-up|dummy|fake|test data|any (name|details|values?|data))\b`)
	speaksOfDays = lazy.Regexp(`(?i)(day|week|weekend|month|morning|evening|night|uary|march|april|june|july|august|ember|october|easter|christmas)\b`)
)

func digits(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}
