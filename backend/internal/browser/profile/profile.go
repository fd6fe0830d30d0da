// Package profile keeps the browser that Errand launches: it starts it when a
// run first needs it, and again after the user has closed it.
package profile

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/launch"
	"errand/backend/internal/browser/link"
)

const startLimit = 60 * time.Second

// The names of a launched profile.
const (
	lasting = "errand"
	// ThrowAway is also the ID of such a profile.
	ThrowAway = "throw-away"
)

// Config says which browser to launch, and how.
type Config struct {
	// Preferred returns the kind to launch, or "" for the first that is installed.
	Preferred func(context.Context) launch.Kind
	// Program names the browser's program in place of a search.
	Program  string
	Headless bool
	// Dir holds a lasting profile for each kind. Left empty, profiles are thrown away.
	Dir string
	// Relay is the program that the browser starts as its native host.
	// RelayEnv returns the environment by which it reaches Switchboard with token.
	Relay       string
	RelayEnv    func(token string) []string
	Switchboard *link.Switchboard
	// Changed is called when the browser has started or ended.
	Changed func()
	// OnLink, if set, is called for each start of the browser, before its arm is welcomed.
	OnLink func(Linked)
	// Prepare, if set, is called after the welcome, before anyone is given the arm. Its failure is that of the start.
	Prepare func(context.Context, Linked) error
	// Fence, if set, puts a throw-away profile behind a proxy.
	Fence *launch.Fence
}

// Profile is the launched browser, running or not.
type Profile struct {
	config Config
	// life outlasts any one caller, so that a stopped run does not take a
	// starting browser from the next.
	life  context.Context //nolint:containedctx // see above
	end   context.CancelFunc
	tasks sync.WaitGroup

	mu      sync.Mutex
	current *attempt
}

// attempt is one start of the browser. arm and err are set before ready is closed.
type attempt struct {
	ready chan struct{}
	gone  chan struct{}
	arm   *arm.Arm
	link  *link.Link
	err   error
}

// New returns a Profile whose browser is not running.
func New(c Config) *Profile {
	life, end := context.WithCancel(context.Background())
	return &Profile{config: c, life: life, end: end}
}

// Name is what a run's record calls this profile.
func (p *Profile) Name() string {
	if p.config.Dir == "" {
		return ThrowAway
	}
	return lasting
}

// Launched reports whether name is one that a launched profile goes by.
func Launched(name string) bool {
	return strings.EqualFold(name, lasting) || strings.EqualFold(name, ThrowAway)
}

// Choose returns the browser that would be launched.
func (p *Profile) Choose(ctx context.Context) (launch.Kind, string, error) {
	if kind := p.config.Preferred(ctx); kind != "" {
		program, err := launch.Find(kind, p.config.Program)
		return kind, program, err
	}
	for _, kind := range launch.Kinds() {
		if program, err := launch.Find(kind, p.config.Program); err == nil {
			return kind, program, nil
		}
	}
	return "", "", api.Errorf(api.NoBrowser, "Errand found no browser that it can use. Install Firefox, Chromium or Chrome (not as a Snap or Flatpak), and try again.")
}

// Linked is a browser profile whose arm is linked up.
type Linked struct {
	// ID stays with the profile. Name is what the user calls it.
	ID, Name string
	Arm      *arm.Arm
	Link     *link.Link
}

// Running returns the browser, or nil if it is not running.
func (p *Profile) Running() *Linked {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current == nil {
		return nil
	}
	select {
	case <-p.current.ready:
		if a := p.current.arm; a != nil && !a.Closed() {
			return &Linked{ID: p.Name(), Name: p.Name(), Arm: a, Link: p.current.link}
		}
	default:
	}
	return nil
}

// Arm returns the browser's arm, and launches the browser if need be.
func (p *Profile) Arm(ctx context.Context) (*arm.Arm, error) {
	for {
		a := p.attempt()
		select {
		case <-a.ready:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		if a.err != nil || !a.arm.Closed() {
			return a.arm, a.err
		}
		// It is on its way out, and holds the profile until it is gone.
		select {
		case <-a.gone:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (p *Profile) attempt() *attempt {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current != nil {
		return p.current
	}
	a := &attempt{ready: make(chan struct{}), gone: make(chan struct{})}
	if a.err = p.life.Err(); a.err != nil {
		close(a.ready)
		return a
	}
	p.current = a
	p.tasks.Go(func() { p.live(a) })
	return a
}

// live runs the browser from its start to its end.
func (p *Profile) live(a *attempt) {
	defer p.config.Changed()
	defer close(a.gone)
	forget := func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.current = nil
	}
	browser, linked, err := p.start()
	if err != nil {
		forget()
		a.err = err
		close(a.ready)
		return
	}
	conn := linked.Link
	a.arm, a.link = linked.Arm, conn
	close(a.ready)
	p.config.Changed()
	select {
	case <-conn.Done():
	case <-browser.Done():
	case <-p.life.Done():
	}
	conn.Close()
	browser.Close()
	forget()
}

func (p *Profile) start() (*launch.Browser, *Linked, error) {
	ctx, cancel := context.WithTimeout(p.life, startLimit)
	defer cancel()
	kind, program, err := p.Choose(ctx)
	if err != nil {
		return nil, nil, err
	}
	token, calls, forget := p.config.Switchboard.Expect()
	defer forget()
	o := launch.Options{Kind: kind, Program: program, Headless: p.config.Headless, Relay: p.config.Relay, RelayEnv: p.config.RelayEnv(token), Fence: p.config.Fence}
	if p.config.Dir != "" {
		o.Dir = filepath.Join(p.config.Dir, string(kind))
	}
	browser, err := launch.Start(ctx, o)
	if err != nil {
		return nil, nil, err
	}
	select {
	case call := <-calls:
		stop := context.AfterFunc(ctx, func() { _ = call.Close() })
		defer stop()
		var linked *Linked
		if linked, err = p.welcome(ctx, call, browser); err == nil {
			return browser, linked, nil
		} else if _, told := errors.AsType[*api.Error](err); !told {
			err = browser.Explain(ctx, err)
		}
	case <-browser.Done():
		err = browser.Explain(ctx, errors.New("it ended"))
	case <-ctx.Done():
		err = browser.Explain(ctx, errors.New("the extension never called in"))
	}
	browser.Close()
	return nil, nil, err
}

func (p *Profile) welcome(ctx context.Context, call io.ReadWriteCloser, browser *launch.Browser) (*Linked, error) {
	conn, err := link.Accept(call)
	if err != nil {
		return nil, err
	}
	linked := &Linked{ID: p.Name(), Name: p.Name(), Arm: arm.New(conn, browser.Marionette), Link: conn}
	if p.config.OnLink != nil {
		p.config.OnLink(*linked)
	}
	if _, err = conn.Welcome(ctx, link.Welcome{Launched: true}); err == nil && p.config.Prepare != nil {
		err = p.config.Prepare(ctx, *linked)
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return linked, nil
}

// Quit ends the browser, if it is running, and waits until it has gone. The next call of Arm launches another.
func (p *Profile) Quit(ctx context.Context) error {
	p.mu.Lock()
	a := p.current
	p.mu.Unlock()
	if a == nil {
		return nil
	}
	select {
	case <-a.ready:
	case <-ctx.Done():
		return ctx.Err()
	}
	if a.err == nil {
		a.link.Close()
	}
	select {
	case <-a.gone:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Close ends the browser.
func (p *Profile) Close() {
	p.mu.Lock()
	p.end()
	p.mu.Unlock()
	p.tasks.Wait()
}
