package custom

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"gorm.io/gorm"

	"errand/backend/api"
	"errand/backend/internal/store/db"
	"errand/backend/internal/store/vault"
	"errand/backend/internal/system/words"
	"errand/backend/internal/tools/roundtrip"
	"errand/backend/internal/tools/tool"
)

const (
	document  = "custom tools"
	mostTools = 100
)

// Config is what a Box is made from.
type Config struct {
	DB     *gorm.DB
	Locker *vault.Locker
	// Dial reaches any host but at Errand's own ports, and DialPublic only public ones.
	Dial, DialPublic roundtrip.Dial
	// BuiltIn lists the names of Errand's own tools.
	BuiltIn func(context.Context) []string
	// Noted puts a change or a test on the trail.
	Noted func(ctx context.Context, site, title string, record any) error
	// Retired is told of a name before it comes to stand for something else, or for nothing.
	Retired func(ctx context.Context, name string) error
}

// Box holds the user's Tools.
type Box struct {
	config   Config
	changing sync.Mutex
}

// New returns a Box. It reads nothing until it is used.
func New(c Config) *Box { return &Box{config: c} }

// stored is a Tool with dots for its secrets. Sealed tells those from the ones of its earlier versions, and is "" if it has none.
type stored struct {
	Tool
	Sealed string `json:"sealed,omitempty"`
}

// lockerName holds the target, so that the secrets do not open for a Tool that was given another in the database.
func (s stored) lockerName() string { return "custom " + s.Sealed + " " + s.target() }

func (b *Box) load(ctx context.Context) (all []stored, err error) {
	err = db.Load(ctx, b.config.DB, document, &all)
	return all, err
}

func place(all []stored, name string) (int, error) {
	i := slices.IndexFunc(all, func(s stored) bool { return strings.EqualFold(s.Name, trimmed(name)) })
	if i < 0 {
		return i, api.Errorf(api.NotFound, "There is no custom tool %.50q. `errand custom list` shows them.", name)
	}
	return i, nil
}

func (b *Box) get(ctx context.Context, name string) (stored, error) {
	all, err := b.load(ctx)
	if err != nil {
		return stored{}, err
	}
	i, err := place(all, name)
	if err != nil {
		return stored{}, err
	}
	return all[i], nil
}

// List returns the Tools by name, with dots for their secrets.
func (b *Box) List(ctx context.Context) ([]Tool, error) {
	all, err := b.load(ctx)
	tools := []Tool{}
	for _, s := range all {
		tools = append(tools, s.Tool)
	}
	return tools, err
}

// opened returns a Tool with its secrets.
func (b *Box) opened(ctx context.Context, s stored) (Tool, error) {
	t, secrets := s.clone(), map[string]string{}
	if s.Sealed == "" {
		return t, nil
	}
	if found, err := b.config.Locker.Get(ctx, s.lockerName(), &secrets); err != nil {
		return t, err
	} else if !found {
		return t, api.Errorf(api.Disabled, "The secrets of %s are not in the vault. The user has to edit the tool in Settings, and type them again.", s.Name)
	}
	for key, p := range t.pairs() {
		if !p.Plain {
			p.Value = secrets[key]
		}
	}
	return t, nil
}

// completed returns a draft that is fit for use. Where it has dots, it gets the secrets of the Tool that it was.
func (b *Box) completed(ctx context.Context, draft Tool, was *stored) (Tool, error) {
	t, err := draft.tidy()
	if err != nil {
		return t, err
	}
	pairs := t.pairs()
	for _, key := range slices.Sorted(maps.Keys(pairs)) {
		p := pairs[key]
		switch {
		case !strings.Contains(p.Value, "••"):
			continue
		case was == nil || p.Value != tool.Dots || p.Plain || was.pairs()[key] == nil || was.pairs()[key].Plain:
			return t, bad("The %s holds dots in place of a value. Type it again.", key)
		case was.target() != t.target():
			return t, bad("The %s was saved for %s, and goes nowhere else. Type it again.", key, was.target())
		}
		old, err := b.opened(ctx, *was)
		if err != nil {
			return t, err
		}
		p.Value = old.pairs()[key].Value
	}
	return t, t.check()
}

// hidden returns a Tool with dots for its secrets, and those.
func hidden(t Tool) (Tool, map[string]string) {
	t, secrets := t.clone(), map[string]string{}
	for key, p := range t.pairs() {
		if !p.Plain {
			secrets[key], p.Value = p.Value, tool.Dots
		}
	}
	return t, secrets
}

// Save adds a Tool or, if was names one, puts it in the place of that. It returns it with dots for its secrets.
func (b *Box) Save(ctx context.Context, was string, draft Tool) (Tool, error) {
	b.changing.Lock()
	defer b.changing.Unlock()
	all, err := b.load(ctx)
	if err != nil {
		return Tool{}, err
	}
	var old *stored
	if was != "" {
		i, err := place(all, was)
		if err != nil {
			return Tool{}, err
		}
		old = new(all[i])
		all = slices.Delete(all, i, i+1)
	}
	t, err := b.completed(ctx, draft, old)
	switch taken, _ := place(all, t.Name); {
	case err != nil:
		return Tool{}, err
	case taken >= 0:
		return Tool{}, bad("You have a tool called %s already. Choose another name, or edit that one.", t.Name)
	case b.builtIn(ctx, t.Name):
		return Tool{}, bad("Errand has a tool called %s of its own. Choose another name.", t.Name)
	case len(all) >= mostTools:
		return Tool{}, api.Errorf(api.TooLarge, "There may be %d custom tools at most. Remove one.", mostTools)
	}
	t, secrets := hidden(t)
	now, title := stored{Tool: t}, "Added the custom tool "
	if old != nil {
		if title = "Changed the custom tool "; old.Name != t.Name || old.does() != t.does() {
			err = b.config.Retired(ctx, old.Name)
		}
	}
	// The new secrets are there before the list names them, and the old ones until it no longer does.
	if len(secrets) > 0 && err == nil {
		now.Sealed = rand.Text()
		err = b.config.Locker.Put(ctx, now.lockerName(), secrets)
	}
	if err != nil {
		return Tool{}, err
	}
	all = append(all, now)
	slices.SortFunc(all, func(a, b stored) int { return strings.Compare(a.Name, b.Name) })
	if err := db.Save(ctx, b.config.DB, document, all); err != nil {
		return Tool{}, errors.Join(err, b.forget(ctx, &now))
	}
	return t, errors.Join(b.forget(ctx, old), b.config.Noted(ctx, "", title+t.Name, t))
}

// does sums up what a call comes to. The user's leave for one thing is none for another.
func (t Tool) does() string {
	if t.Command != nil {
		return words.InJSON([]any{t.Command.Args, t.Command.Folder, t.Command.Input})
	}
	return words.InJSON([]string{t.Request.Method, t.Request.URL, t.Request.Body})
}

func (b *Box) builtIn(ctx context.Context, name string) bool {
	return name == resultName || slices.Contains(b.config.BuiltIn(ctx), name)
}

func (b *Box) forget(ctx context.Context, s *stored) error {
	if s == nil || s.Sealed == "" {
		return nil
	}
	return b.config.Locker.Forget(ctx, s.lockerName())
}

// Remove erases a Tool and its secrets.
func (b *Box) Remove(ctx context.Context, name string) error {
	b.changing.Lock()
	defer b.changing.Unlock()
	all, err := b.load(ctx)
	if err != nil {
		return err
	}
	i, err := place(all, name)
	if err != nil {
		return err
	}
	old := all[i]
	if err := b.config.Retired(ctx, old.Name); err != nil {
		return err
	} else if err := db.Save(ctx, b.config.DB, document, slices.Delete(all, i, i+1)); err != nil {
		return err
	}
	return errors.Join(b.forget(ctx, &old), b.config.Noted(ctx, "", "Removed the custom tool "+old.Name, old.Tool))
}
