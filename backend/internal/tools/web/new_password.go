package web

import (
	"cmp"
	"context"
	"slices"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/store/logins"
	"errand/backend/internal/tools/tool"
)

// A new password that the user did not give is Errand's to make. It is saved before it is
// typed, since from then on the page, or the user, may send it at any moment.

// made is a password that Errand has made for a form in a tab.
type made struct {
	origin, password string
	form             *page.NewPassword
	// account is the username that the form is for. changes is the login whose password it changes, or nil.
	account string
	changes *api.Login
	// saved is the login that holds the password, and savedAs the account when that was written.
	saved   *api.Login
	savedAs string
	// left is set once a request may have taken it to the site.
	left bool
}

const madeNote = "Errand made the new password itself and saved it for the user, in place of the value given. Name no password in the summary."

// withOwnPasswords puts a password of Errand's making in the place of each new one that the proposer has made up,
// and adds the form's other fields for it. It returns a Plan if the current password is to be filled from a saved login first.
func (f *filling) withOwnPasswords(ctx context.Context, p *page.Page) (_ tool.Plan, first bool, _ error) {
	if l := f.s.Logins; l == nil || l.Gave == nil || !slices.ContainsFunc(p.Controls, func(c *page.Control) bool { return c.Secret == "password" }) {
		return tool.Plan{}, false, nil
	}
	controls := make([]*page.Control, len(f.todo))
	for i, want := range f.todo {
		controls[i], _ = f.t.find(p, want.target, page.ToFill) // one that is not there yet has a later round
	}
	for i, c := range controls {
		value := string(f.todo[i].Value)
		if c == nil || value == "" || f.t.made.is(value) || f.s.Logins.Gave(value) {
			continue
		}
		form := p.NewPasswordAt(c)
		switch {
		case form == nil:
		case c == form.Current:
			if plan, ok, err := f.planCurrent(ctx, p, form, i); ok || err != nil {
				return plan, ok, err
			}
		case f.givenFor(form, controls) != "":
			f.replaced, f.todo = append(f.replaced, value), slices.Clone(f.todo)
			f.todo[i].Value = f.givenFor(form, controls)
		default:
			m, err := f.s.makeFor(ctx, f.t, form)
			if err != nil {
				return tool.Plan{}, false, err
			}
			f.putIn(m, controls)
			return f.withOwnPasswords(ctx, p)
		}
	}
	return tool.Plan{}, false, nil
}

// givenFor returns the user's own password, if the call has that for one of a form's fields. controls are those of f.todo.
func (f *filling) givenFor(form *page.NewPassword, controls []*page.Control) text {
	for i, want := range f.todo {
		if slices.Contains(form.Fields, controls[i]) && want.Value != "" && f.s.Logins.Gave(string(want.Value)) {
			return want.Value
		}
	}
	return ""
}

// Supplies reports whether fill has a password of its own for a field, so that nobody need be asked for one.
func (s *Session) Supplies(ctx context.Context, p *page.Page, c *page.Control) bool {
	form := p.NewPasswordAt(c)
	if form == nil || s.Logins == nil || s.Logins.Gave == nil {
		return false
	}
	origin := originOf(c)
	if c == form.Current {
		_, ok, _ := s.changedBy(ctx, s.current(), form, origin)
		return ok && s.Logins.Ready() == nil
	}
	return s.Logins.keepsFor(origin) == nil
}

func originOf(c *page.Control) string { return (&page.Wall{Frame: c.Frame}).Origin() }

// keepsFor says why a new password for an origin could not be kept, or returns nil.
func (l *Logins) keepsFor(origin string) error {
	switch _, err := logins.Origin(origin); {
	case origin == "":
		return api.Errorf(api.Disabled, "The form is in a frame with no origin of its own.")
	case l.Fleeting:
		return api.Errorf(api.Disabled, "This data folder is a temporary one.")
	case err != nil:
		return err
	}
	return l.Ready()
}

// putIn has a password filled into all of its form's fields for it. controls are those of f.todo.
func (f *filling) putIn(m *made, controls []*page.Control) {
	var todo []field
	for i, want := range f.todo {
		if controls[i] != nil && controls[i] == m.form.Username {
			m.account = string(want.Value)
		}
		if !slices.Contains(m.form.Fields, controls[i]) {
			todo = append(todo, want)
		} else {
			f.replaced = append(f.replaced, string(want.Value))
		}
	}
	for _, c := range m.form.Fields {
		todo = append(todo, field{target: target{ControlID: c.ID}, Value: text(m.password)})
	}
	f.todo = todo
}

func (m *made) is(value string) bool { return m != nil && value == m.password }

// makeFor returns the password for a form. One that the run has made for the origin before is used again, as after a username that was taken.
func (s *Session) makeFor(ctx context.Context, t *tab, form *page.NewPassword) (*made, error) {
	first := form.Fields[0]
	origin := originOf(first)
	if err := s.Logins.keepsFor(origin); err != nil {
		return nil, api.Errorf(api.SecretMisuse, "A new password is not yours to write, and Errand cannot save one here. %s Leave %s to the user.", api.AsError(err).Message, called(first))
	}
	if t.made == nil || t.made.origin != origin {
		least, most, err := t.Lengths(ctx, first)
		if err != nil {
			return nil, err
		}
		password, err := logins.Generate(least, most)
		if err != nil {
			return nil, err
		}
		t.made = &made{origin: origin, password: password}
	}
	m := t.made
	if m.form, m.changes = form, nil; form.Username != nil {
		m.account = form.Username.Value
	}
	if login, ok, err := s.changedBy(ctx, t, form, origin); err != nil {
		return nil, err
	} else if ok {
		m.changes, m.account = &login, login.Username
	}
	if m.account == "" && form.Username == nil { // a wizard asks for it on an earlier step
		if i := slices.IndexFunc(t.unsent, func(e entered) bool { return e.control.Type == "email" }); i >= 0 {
			m.account = t.unsent[i].entry.Value
		}
	}
	return m, nil
}

// changedBy returns the saved login whose password a form changes: the one that the run signed in with, or the origin's only one.
func (s *Session) changedBy(ctx context.Context, t *tab, form *page.NewPassword, origin string) (api.Login, bool, error) {
	if form.Current == nil { // it may be a sign-up for a further account
		return api.Login{}, false, nil
	}
	if login, ok := s.Logins.Used(origin); ok {
		return login, true, nil
	}
	all, err := s.Logins.For(ctx, origin)
	all = slices.DeleteFunc(all, func(l api.Login) bool { return t.made != nil && t.made.saved != nil && l.ID == t.made.saved.ID })
	if err != nil || len(all) != 1 {
		return api.Login{}, false, err
	}
	return all[0], true, nil
}

// planCurrent prepares to fill a saved login's password in the place of one of f.todo.
func (f *filling) planCurrent(ctx context.Context, p *page.Page, form *page.NewPassword, at int) (tool.Plan, bool, error) {
	w := &page.Wall{Kind: page.PasswordWall, Frame: form.Current.Frame, Password: form.Current}
	login, ok, err := f.s.changedBy(ctx, f.t, form, w.Origin())
	if !ok {
		return tool.Plan{}, false, err
	}
	r := &release{s: f.s, t: f.t, login: login, wall: w}
	plan, err := r.plan(ctx, p)
	plan.Sentence += ", as the current password"
	plan.Moves, plan.Replaced = moveOn(p, form.Current, api.OpSignIn, ""), []string{string(f.todo[at].Value)}
	plan.Perform = func(ctx context.Context) (tool.Outcome, error) {
		state, err := r.fill(ctx)
		if err != nil {
			return tool.Outcome{}, err
		}
		f.todo = slices.Delete(slices.Clone(f.todo), at, at+1)
		out, err := f.after(ctx, state, nil)
		out.Text = "The user's saved password was filled into " + called(form.Current) + ".\n" + out.Text
		return out, err
	}
	return plan, true, err
}

// keepMade saves the tab's new password, under the username that its form now holds.
func (s *Session) keepMade(ctx context.Context, t *tab, p *page.Page) error {
	m := t.made
	if m.form.Username != nil && m.changes == nil {
		if c := p.Redrawn(m.form.Username); c != nil {
			m.account = cmp.Or(c.Value, m.account)
		}
	}
	if m.saved != nil && m.savedAs == m.account {
		return nil
	}
	id := ""
	if m.saved != nil {
		id = m.saved.ID
	}
	saved, err := s.Logins.Propose(ctx, id, m.origin, m.account, m.password)
	if err == nil {
		m.saved, m.savedAs = &saved, m.account
	}
	return err
}

// keeping wraps a Plan that types or sends the tab's new password, so that this is saved first.
func (s *Session) keeping(t *tab, p *page.Page, plan tool.Plan) tool.Plan {
	if !slices.ContainsFunc(plan.Action.Values, func(v api.Value) bool { return v.Secret != "" && t.made.is(plan.Unshown[v.Secret]) }) {
		return plan
	}
	m, perform := t.made, plan.Perform
	plan.Perform = func(ctx context.Context) (tool.Outcome, error) {
		if err := s.keepMade(ctx, t, p); err != nil {
			return tool.Outcome{Untouched: true}, err
		}
		out, err := perform(ctx)
		if plan.Action.Effect == api.Input {
			out.Text = madeNote + "\n" + out.Text
		} else if err == nil && t.seen != nil {
			out.Text = s.settleMade(ctx, t, m, out) + "\n" + out.Text
		}
		return out, err
	}
	return plan
}

// settleMade says how a new password stands after a press. A change that the site seems to have taken becomes the login's password.
func (s *Session) settleMade(ctx context.Context, t *tab, m *made, out tool.Outcome) string {
	if !m.left {
		return ""
	}
	var still *page.NewPassword
	for _, c := range t.seen.Controls {
		still = cmp.Or(still, t.seen.NewPasswordAt(c))
	}
	switch {
	case still != nil && still.Username != nil && still.Username.Value != m.account: // an empty form may be for a further account
		t.made = nil
	case still != nil || out.Trouble != "" || out.Unanswered || out.Next != nil:
	case m.changes != nil && s.Logins.Promote(ctx, m.saved.ID, *m.changes) == nil:
		t.made = nil
		return "The user's saved login now has the new password. The old one is kept beside it."
	default:
		t.made = nil
	}
	if logins.Spare(*m.saved) {
		return "The user's saved login is as it was. The new password is kept beside it, as " + tool.Quoted(m.saved.Username) + "."
	}
	return ""
}

// unmake takes a new password out of the page and the saved logins after the user has turned a card down.
// It stays if there is any doubt that the site has not got it.
func (s *Session) unmake(ctx context.Context, t *tab) {
	m := t.made
	if m == nil || m.saved == nil || m.left {
		return
	}
	if state, err := t.State(ctx); err != nil || state.Wrote || state.Writing {
		return
	}
	var empty []arm.Entry
	for _, c := range m.form.Fields {
		if holds, err := t.Holds(ctx, c, m.password); err != nil || !holds {
			return
		}
		empty = append(empty, arm.Entry{Element: c.Element, Op: "set"})
	}
	if n, err := t.Enter(ctx, m.form.Fields[0].Frame, empty); err == nil && n == len(empty) {
		_, _ = s.Logins.Delete(ctx, m.saved.ID) // else it stays listed, where the user can delete it
		t.made = nil
	}
}
