package routine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
)

// FromMoves makes a routine of what was done: its typed values become parameters, and its secrets are left out.
func FromMoves(name, goal, url string, grants []string, moves []api.Move) api.Routine {
	r := api.Routine{Version: api.RoutineVersion, Name: name, Goal: goal, URL: url, Grants: grants, Steps: moves}
	r = withoutSecrets(r)
	r.Steps = tidied(r.Steps)
	if len(r.Steps) > 0 && opens(r.Steps[0]) && (r.URL == "" || r.URL == r.Steps[0].Value) {
		r.URL, r.Steps = r.Steps[0].Value, r.Steps[1:]
	}
	if start := site.Of(r.URL); start != "" && !slices.Contains(r.Grants, start) {
		r.Grants = slices.Insert(r.Grants, 0, start)
	}
	for i := range r.Steps {
		if p, ok := parameterAt(r.Steps, i); ok && len(r.Parameters) < MaxParameters {
			p.Label = unique(r.Parameters, p.Label, r.Steps[i].Target)
			r.Parameters = append(r.Parameters, p)
			tie(r.Steps[i:], p)
		}
	}
	return r
}

// FromRun makes a routine of a run that is done, with its steps.
func FromRun(name string, run api.Run) (api.Routine, error) {
	if run.Status != api.Done {
		return api.Routine{}, api.Errorf(api.BadArgs, "Only a run that is done can be kept, and this one is %s.", run.Status)
	}
	if run.Profile == api.SignedOut { // its sites would become grants in a browser that is signed in
		return api.Routine{}, api.Errorf(api.BadArgs, "A signed-out run cannot be kept as a routine. Run the goal on the site that it found, and keep that.")
	}
	if run.Beyond { // what it read would be typed again as the user's own words, however old
		return api.Routine{}, api.Errorf(api.BadArgs, "A routine repeats only steps on pages, and this run also used files, mail or another tool. Schedule its goal instead.")
	}
	if run.Loan != "" { // its grants were the loan's. The routine gets only that for its own start page
		run.Grants = nil
	}
	r := FromMoves(name, run.Goal, run.URL, run.Grants, movesOf(run))
	if r.URL == "" {
		return r, api.Errorf(api.BadArgs, "That run opened no page, so there is nothing to repeat.")
	}
	r.Goal = pinned(r, run.CreatedAt.In(time.Local))
	return r, nil
}

// Unbroken returns a run less the moves that it made a second time, after an interruption. events are its own.
func Unbroken(run api.Run, events []api.Event) api.Run {
	var moves, since []api.Move
	join := func() {
		again := min(len(moves), len(since))
		for ; again > 0; again-- {
			if slices.EqualFunc(moves[len(moves)-again:], since[:again], func(a, b api.Move) bool { return !a.Sends && sameMove(a, b) }) {
				break
			}
		}
		moves, since = append(moves, since[again:]...), nil
	}
	for _, e := range events {
		switch e.Type {
		case api.EventStep:
			since = append(since, e.Moves...)
		case api.EventInterruption:
			join()
		}
	}
	join()
	run.Steps = []api.Step{{Moves: moves}}
	return run
}

func movesOf(run api.Run) (moves []api.Move) {
	for _, step := range run.Steps {
		moves = append(moves, step.Moves...)
	}
	return moves
}

// tidied drops what a later move made pointless. A field keeps its last value, unless
// something was pressed in between: then it may be another page's, or another item's.
func tidied(moves []api.Move) []api.Move {
	kept := make([]api.Move, 0, len(moves))
	for _, m := range moves {
		if m.Op == api.OpFill || m.Op == api.OpSignIn {
			if i := filledBefore(kept, m); i >= 0 && kept[i].Value == m.Value && !m.Sends {
				continue
			} else if i >= 0 {
				kept = slices.Delete(kept, i, i+1)
			}
		}
		kept = append(kept, m)
	}
	return kept
}

// filledBefore returns the place of the move that filled m's field last, if no more than filling in has happened since, or -1.
func filledBefore(moves []api.Move, m api.Move) int {
	for i, earlier := range slices.Backward(moves) {
		fills := earlier.Op == api.OpFill || earlier.Op == api.OpSignIn
		switch {
		case earlier.Sends:
			return -1
		case fills && earlier.Site == m.Site && sameTarget(earlier.Target, m.Target):
			return i
		case fills, earlier.Op == api.OpHover, earlier.Op == api.OpPress && earlier.Value == "Tab":
		case earlier.Op == api.OpClick && hasRole(earlier, "textbox", "searchbox", "spinbutton"):
		default:
			return -1
		}
	}
	return -1
}

func sameTarget(a, b *api.Target) bool {
	return a != nil && b != nil && a.Role == b.Role && a.Name == b.Name && a.Row == b.Row && a.Form == b.Form
}

func hasRole(m api.Move, roles ...string) bool {
	return m.Target != nil && slices.Contains(roles, m.Target.Role)
}

// parameterAt returns the parameter that a move calls for: a fill does, and the click that opens a list from which the next one picks.
func parameterAt(moves []api.Move, i int) (api.Parameter, bool) {
	m := moves[i]
	if m.Target == nil {
		return api.Parameter{}, false
	}
	p := api.Parameter{Label: cut(cmp.Or(labelOf(m.Target.Name), labelOf(m.Target.Row), labelOf(m.Target.Form), "Field"), MaxLabel/2)}
	switch {
	case m.Op == api.OpFill:
		p.Value = m.Value
		p.Kind, p.Options = kindOf(m)
		if value, err := Fit(api.Parameter{Kind: p.Kind, Options: p.Options}, p.Value); err != nil { // the page took it all the same
			p.Kind, p.Options = "", nil
		} else if p.Kind != "" {
			p.Value = value
		}
		return p, true
	case m.Op == api.OpClick && hasRole(m, "combobox", "listbox") && i+1 < len(moves) && moves[i+1].Op == api.OpClick && hasRole(moves[i+1], "option"):
		p.Kind, p.Value = kindOption, moves[i+1].Target.Name
		return p, !strings.Contains(p.Value, "{{")
	}
	return p, false
}

func kindOf(m api.Move) (kind string, options []string) {
	switch {
	case len(m.Options) > MaxOptions:
		return m.Kind, nil
	case m.Kind != "":
		return m.Kind, m.Options
	case (m.Value == "true" || m.Value == "false") && hasRole(m, "checkbox", "switch", "radio"):
		return kindTick, nil
	case hasRole(m, "radiogroup"):
		return kindOption, nil
	}
	return "", nil
}

// decoration matches what forms put around a label.
var decoration = lazy.Regexp(`(?i)^[\s*]+|(?:[\s*:：]|[(\[](?:required|optional)[)\]])+$`)

func labelOf(name string) string {
	return decoration().ReplaceAllString(oneLine(strings.Map(func(r rune) rune {
		if hidden(r) || strings.ContainsRune("{}|", r) {
			return ' '
		}
		return r
	}, name)), "")
}

// unique returns the label, or if that is taken, one that also names the field's row or form, or counts.
func unique(taken []api.Parameter, label string, t *api.Target) string {
	const mostOfRow = 30
	if index(taken, label) < 0 {
		return label
	}
	for _, where := range []string{t.Row, t.Form} {
		if longer := fmt.Sprintf("%s (%s)", label, cut(labelOf(where), mostOfRow)); where != "" && index(taken, longer) < 0 {
			return longer
		}
	}
	for n := 2; ; n++ {
		if counted := fmt.Sprintf("%s %d", label, n); index(taken, counted) < 0 {
			return counted
		}
	}
}
