package web

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/store/logins"
	"errand/backend/internal/system/site"
	"errand/backend/internal/system/wait"
	"errand/backend/internal/system/words"
	"errand/backend/internal/tools/tool"
)

// FillLoginName is that of the tool that FillLogin returns.
const FillLoginName = "fill_login"

// freshCode is how long a one-time code must still be good for when it is filled in.
const freshCode = 5 * time.Second

// Logins is a run's access to the saved logins.
type Logins struct {
	*logins.Store
	// Gave reports whether the user has said a text in the run. If it is nil, no password is made in the proposer's place.
	Gave func(text string) bool
	// Fleeting is set where the data folder ends with the program, so that a new password would be lost.
	Fleeting bool
	// used holds the login that was last filled on each origin.
	used map[string]api.Login
}

// For returns the saved logins of exactly this origin. A nil Logins has none.
func (l *Logins) For(ctx context.Context, origin string) ([]api.Login, error) {
	if l == nil || origin == "" {
		return nil, nil
	}
	all, err := l.At(ctx, origin)
	return slices.DeleteFunc(all, logins.Spare), err
}

// Used returns the login that the run last filled on an origin.
func (l *Logins) Used(origin string) (api.Login, bool) {
	if l == nil {
		return api.Login{}, false
	}
	login, ok := l.used[origin]
	return login, ok
}

// Fills reports whether a login has what a wall asks for.
func Fills(login api.Login, w *page.Wall) bool {
	return login.Origin == w.Origin() &&
		(w.Kind == page.PasswordWall || (w.Kind == page.UsernameWall && login.Username != "") || (w.Kind == page.CodeWall && login.TOTP))
}

// FillLogin returns a tool that fills a saved login into a wall of the current page, as long as that
// is the document which it was. It takes no arguments, and belongs to no set that a proposer has.
func (s *Session) FillLogin(id string, at *page.Wall) tool.Tool {
	return s.cleaningUp(tool.New(define(FillLoginName, "Fill a saved login.", ""), "fill the saved login", func(ctx context.Context, _ struct{}) (tool.Plan, error) {
		login, err := s.Logins.Get(ctx, id)
		if err != nil {
			return tool.Plan{}, err
		}
		t, err := s.tab(ctx, inTab{})
		if err != nil {
			return tool.Plan{}, err
		}
		// No error here quotes the page, so its site needs no grant yet. The one card asks for that too.
		s.Forget()
		p, err := t.look(ctx)
		if err != nil {
			return tool.Plan{}, err
		}
		w := p.SignIn()
		if w == nil || w.Frame.Doc != at.Frame.Doc || w.Kind != at.Kind {
			return tool.Plan{}, api.Errorf(api.Stale, "The page changed before the saved login was filled in, so it was not.")
		}
		r := &release{s: s, t: t, login: login, wall: w, presses: login.Submit && w.Submit != nil}
		// A password or a code may also confirm a payment, whose card would show its total.
		r.presses = r.presses && p.Captcha() == nil && !words.Pays(w.Submit.Role, w.Submit.Name)
		plan, err := r.plan(ctx, p)
		if err == nil {
			plan.Release.Later, plan.Perform = r.later(), r.perform
		}
		return plan, err
	}))[0]
}

// release is the filling of one page of a sign-in.
type release struct {
	s       *Session
	t       *tab
	login   api.Login
	wall    *page.Wall
	presses bool
	// secret is the password or the code, once that is approved.
	secret string
}

func (r *release) value(label, part string) api.Value {
	return api.Value{Label: label, Text: tool.Dots, Secret: "login:" + r.login.ID + "/" + part, Origin: api.FromLogin, Field: api.PasswordField}
}

// fields returns the controls that are filled.
func (r *release) fields() []*page.Control {
	w := r.wall
	return slices.DeleteFunc(append([]*page.Control{w.Username, w.Password}, w.Code...), func(c *page.Control) bool {
		return c == nil || (c == w.Username && r.login.Username == "")
	})
}

// plan returns a Plan that lacks only its Perform.
func (r *release) plan(ctx context.Context, p *page.Page) (tool.Plan, error) {
	w, fields := r.wall, r.fields()
	if !Fills(r.login, w) {
		return tool.Plan{}, api.Errorf(api.SecretMisuse, "That login is saved for %s, and does not fit what this page asks for.", r.login.Origin)
	} else if err := r.s.Logins.Ready(); err != nil {
		return tool.Plan{}, err
	}
	r.s.pointAt(r.t, fields[0])
	plan := planIn(w.Frame, api.ReleaseSecret, "Fill "+r.called())
	sender := fields[0]
	if w.Submit != nil {
		sender = w.Submit
	}
	form, err := r.t.Sends(ctx, sender, nil)
	if err != nil {
		return plan, err
	}
	plan.Action.Destination, plan.Action.Values = destinationOf(form), r.values()
	plan.Release = &tool.Release{Warnings: warnings(w.Frame, plan.Action), Open: r.open}
	// The approval is for these very fields, and not for their like in a page that has loaded since.
	pinned := w.Frame.Doc
	for _, c := range fields {
		pinned += fmt.Sprint(" ", c.Element)
	}
	plan.Unshown = map[string]string{"fields": pinned}
	if r.presses {
		plan.Sentence, plan.Action.Control = plan.Sentence+" and sign in", w.Submit.Record()
	}
	// The password's page stands for the whole sign-in, whoever presses its button. A replay meets the others as walls.
	if w.Password != nil && w.Submit != nil {
		plan.Moves = append(moveOn(p, w.Password, api.OpSignIn, ""), clickOn(p, w.Submit)...)
	}
	return plan, nil
}

func (r *release) called() string {
	if r.login.Username == "" {
		return "saved login on " + r.login.Origin
	}
	return "saved login " + tool.Quoted(r.login.Username) + " on " + r.login.Origin
}

// values names the account, and what is filled on this page.
func (r *release) values() (values []api.Value) {
	if name := r.login.Username; name != "" {
		label := map[bool]string{true: "Username", false: "Account"}[r.wall.Username != nil]
		values = append(values, api.Value{Label: label, Text: name, Origin: api.FromLogin})
	}
	if r.wall.Password != nil {
		values = append(values, r.value("Password", "password"))
	} else if r.wall.Kind == page.CodeWall {
		values = append(values, r.value("One-time code", "code"))
	}
	return values
}

// later names what the further pages of the sign-in may ask for.
func (r *release) later() (values []api.Value) {
	if r.wall.Kind == page.UsernameWall {
		values = append(values, r.value("Password, when asked", "password"))
	}
	if r.wall.Kind != page.CodeWall && r.login.TOTP {
		values = append(values, r.value("One-time code, if asked", "code"))
	}
	return values
}

// warnings names the other origins that have a part in a sign-in.
func warnings(f *page.Frame, a api.Action) (all []string) {
	for outer := f.Parent; outer != nil; outer = outer.Parent {
		if origin := site.Origin(outer.URL); origin != "" && origin != a.At {
			all = append(all, "This sign-in is a frame inside a page of "+origin+".")
		}
	}
	if to := site.Origin(a.Destination); to != "" && to != a.At {
		all = append(all, "The form is sent to "+to+", which is not where the login is saved for.")
	}
	return slices.Compact(all)
}

// open unseals what this page takes.
func (r *release) open(ctx context.Context) (map[string]string, error) {
	if r.wall.Kind == page.UsernameWall {
		return map[string]string{}, nil
	}
	secrets, err := r.s.Logins.Open(ctx, r.login.ID, r.wall.Origin())
	if r.secret = secrets.Password; err != nil || r.wall.Kind == page.PasswordWall {
		return map[string]string{r.value("", "password").Secret: r.secret}, err
	}
	code, until, err := secrets.Code(time.Now())
	if left := time.Until(until); err == nil && left < freshCode {
		if err = wait.For(ctx, left); err == nil {
			code, _, err = secrets.Code(until)
		}
	}
	if boxes := len(r.wall.Code); err == nil && boxes > 1 && len(code)%boxes != 0 {
		err = api.Errorf(api.NotSet, "The page has %d boxes, and the saved login's code has %d digits.", boxes, len(code))
	}
	r.secret = code
	return map[string]string{r.value("", "code").Secret: code}, err
}

// fill writes the login into the page.
func (r *release) fill(ctx context.Context) (arm.State, error) {
	var parts []arm.Part
	for _, c := range r.fields() {
		switch box := slices.Index(r.wall.Code, c); {
		case box >= 0:
			size := len(r.secret) / len(r.wall.Code)
			parts = append(parts, arm.Part{Element: c.Element, Kind: "code", Value: r.secret[box*size:][:size]})
		case c == r.wall.Password:
			parts = append(parts, arm.Part{Element: c.Element, Kind: "password", Value: r.secret})
		default:
			parts = append(parts, arm.Part{Element: c.Element, Kind: "username", Value: r.login.Username})
		}
	}
	if r.s.Logins.used == nil {
		r.s.Logins.used = map[string]api.Login{}
	}
	r.s.Logins.used[r.login.Origin] = r.login
	return r.t.Step(ctx, r.wall.Frame, func() error { return r.t.FillLogin(ctx, r.wall.Frame, r.login.Origin, parts) })
}

func (r *release) perform(ctx context.Context) (tool.Outcome, error) {
	what := map[page.WallKind]string{page.UsernameWall: "username", page.PasswordWall: "password", page.CodeWall: "one-time code"}[r.wall.Kind]
	out := tool.Outcome{Title: "Filled the saved " + what + " on " + r.wall.Frame.Site, Text: "The user's saved " + what + " was filled in."}
	if err := r.t.Guard(ctx); err != nil {
		return tool.Outcome{Untouched: true}, err
	}
	state, err := r.fill(ctx)
	if err != nil {
		return r.s.lost(ctx, r.t, tool.Outcome{Untouched: arm.Missed(err)}, err)
	}
	// A page may send a code by itself, once that is whole.
	if !r.presses || state.Committed || state.Dialog != nil || (state.Wrote && r.wall.Kind == page.CodeWall) {
		return r.s.report(ctx, r.t, state, out)
	}
	p, err := r.t.look(ctx)
	if err != nil {
		return r.s.lost(ctx, r.t, out, err)
	}
	button := p.Redrawn(r.wall.Submit)
	if button == nil || button.Is("disabled") || !strings.EqualFold(button.Name, r.wall.Submit.Name) {
		return r.s.report(ctx, r.t, state, out)
	}
	out.Title += ", and pressed " + tool.Quoted(button.Name)
	return r.s.step(ctx, r.t, button.Frame, out, func() error { return r.t.Click(ctx, button) })
}
