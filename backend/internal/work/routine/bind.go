package routine

import (
	"maps"
	"slices"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
)

// Replay is a routine made ready for one run.
type Replay struct {
	Routine api.Routine
	// Values has each parameter's, by its Label.
	Values map[string]string
	// Goal says what the run is to do, and holds the Values.
	Goal  string
	Moves []api.Move
}

// Prepare gives a routine's parameters their values: those of set, by label as people type it, and else their own.
func Prepare(r api.Routine, set map[string]string, now time.Time) (Replay, error) {
	values, err := valuesFor(r, set, now)
	if err != nil {
		return Replay{}, api.Errorf(api.BadArgs, "%s %s", api.AsError(err).Message, listed(r))
	}
	replay, own := Replay{Routine: r, Values: values, Goal: goalFor(r, values)}, defaults(r)
	for _, m := range r.Steps {
		// Nothing can be chosen from a list or a calendar, so such a field is left as the page has it.
		if p, _ := Find(r, m.Parameter); values[p.Label] != "" || p.Value == "" || !slices.Contains([]string{kindOption, kindDate, kindFile}, p.Kind) {
			replay.Moves = append(replay.Moves, resolved(m, values, own))
		}
	}
	return replay, nil
}

// aimless fails if an empty value leaves a step with no name or no row, so that it would take any control.
func (p Replay) aimless() error {
	own := defaults(p.Routine)
	for i, m := range p.Routine.Steps {
		if m.Target == nil || m.Op == api.OpRead {
			continue
		}
		now := resolved(m, p.Values, own).Target
		for _, text := range [][2]string{{m.Target.Name, now.Name}, {m.Target.Row, now.Row}} {
			if label := aMark().FindStringSubmatch(text[0]); label != nil && strings.Trim(text[1], " |") == "" {
				return api.Errorf(api.BadArgs, "“%s” cannot be empty, since step %d looks for it on the page. Give it a value.", label[1], i+1)
			}
		}
	}
	return nil
}

// Bind returns the moves of a routine with its values in place, as Prepare does.
func Bind(r api.Routine, set map[string]string) ([]api.Move, error) {
	replay, err := Prepare(r, set, time.Now())
	return replay.Moves, err
}

func defaults(r api.Routine) map[string]string {
	values := map[string]string{}
	for _, p := range r.Parameters {
		values[p.Label] = p.Value
	}
	return values
}

func valuesFor(r api.Routine, set map[string]string, now time.Time) (map[string]string, error) {
	if len(set) > 2*MaxParameters {
		return nil, api.Errorf(api.BadArgs, "%d values are too many.", len(set))
	}
	given := map[string]string{}
	for _, label := range slices.Sorted(maps.Keys(set)) {
		p, ok := Find(r, label)
		if !ok {
			return nil, api.Errorf(api.BadArgs, "The routine “%s” has no parameter “%s”.", r.Name, cut(label, MaxLabel))
		} else if other, twice := given[p.Label]; twice && other != set[label] {
			return nil, api.Errorf(api.BadArgs, "“%s” is given two values. Give it one.", p.Label)
		}
		given[p.Label] = set[label]
	}
	values := map[string]string{}
	for i, p := range r.Parameters {
		value, ok := given[p.Label]
		if first := repeated(r.Parameters[:i], p); !ok && first != "" {
			value = values[first]
		} else if !ok {
			value = p.Value
		}
		fitted, err := fit(p, value, now)
		if err != nil && i > 0 && mayDepend(p, r.Parameters[i-1]) && values[r.Parameters[i-1].Label] != r.Parameters[i-1].Value {
			p.Options = nil
			fitted, err = fit(p, value, now)
		}
		if err != nil {
			return nil, err
		}
		values[p.Label] = fitted
	}
	return values, nil
}

var repeats = lazy.Regexp(`(?i)\b(confirm\w*|repeat|again|re-?(type|enter)|verify)\b`)

// repeated returns the label of the parameter that p asks for once more, as "Confirm email" does, or "".
func repeated(earlier []api.Parameter, p api.Parameter) string {
	for _, first := range slices.Backward(earlier) {
		if first.Value == p.Value && p.Kind != kindTick && repeats().MatchString(p.Label) {
			return first.Label
		}
	}
	return ""
}

// mayDepend reports whether the options of p may be others once the field before it has changed, as a country's regions are.
func mayDepend(p, before api.Parameter) bool {
	counts := !slices.ContainsFunc(p.Options, func(o string) bool { return !decimal().MatchString(o) })
	return (before.Kind == kindOption || before.Kind == kindDate) && !counts
}

// listed names a routine's parameters, after a refusal.
func listed(r api.Routine) string {
	if len(r.Parameters) == 0 {
		return "It takes no values."
	}
	labels := make([]string, len(r.Parameters))
	for i, p := range r.Parameters {
		labels[i] = "“" + p.Label + "”"
	}
	return "The parameters are " + strings.Join(labels, ", ") + "."
}
