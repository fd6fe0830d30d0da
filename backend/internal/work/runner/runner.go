// Package runner takes goals, runs them one at a time, and keeps their records.
// A run belongs to the backend, and not to the client that started it.
// One that waits for the user keeps its tab, but lets the next have its turn.
package runner

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/shares"
	"errand/backend/internal/guard/cards"
	"errand/backend/internal/guard/dispatch"
	"errand/backend/internal/guard/trail"
	"errand/backend/internal/model/planner"
	"errand/backend/internal/store/history"
	"errand/backend/internal/store/logins"
	"errand/backend/internal/system/pulse"
	"errand/backend/internal/system/secret"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/inspect"
	"errand/backend/internal/tools/kit"
	"errand/backend/internal/tools/space"
	"errand/backend/internal/tools/web"
	"errand/backend/internal/work/agent"
	"errand/backend/internal/work/recall"
	"errand/backend/internal/work/routine"
	"errand/backend/internal/work/watch"
)

// mostUnended bounds the runs that are queued, running or waiting.
const mostUnended = 100

// Planners gives each run its planner.
type Planners interface {
	Check(choice api.PlannerChoice) error
	Planner(choice *api.PlannerChoice) planner.Planner
}

// Browser is the profile that runs work in.
type Browser interface {
	web.Browser
	Name() string
}

// Config holds what a Runner works with.
type Config struct {
	History    *history.History
	Trail      *trail.Trail
	Cards      *cards.Desk
	Dispatcher *dispatch.Dispatcher
	Planners   Planners
	// Keys, if set, seal the secrets of a run until it ends, so that it can be resumed.
	Keys    Keys
	Shelf   *routine.Shelf
	Browser Browser
	// Profile returns the one that a RunRequest names, in place of Browser.
	Profile func(which string) (Browser, error)
	// Blank opens the browser of a signed-out run.
	Blank func(context.Context) (Blank, error)
	// Shared lists the tabs that MCP clients may use. It is nil where the
	// browser is a throw-away one, all of which they may use.
	Shared func(context.Context) []shares.Share
	// Loan returns a live loan, by its id or its site.
	Loan func(which string) (Loan, error)
	// Watching is what the tools of the set "watch" work with.
	Watching watch.Parts
	// Inspect is what the tools of the set "inspect" work with.
	Inspect *inspect.Desk
	// QuitBrowser ends a throw-away Browser, so that the next run gets a new one. It is nil for any other.
	QuitBrowser func(context.Context) error
	// Space is the Space's folder, and Engine returns the search engine.
	Space  string
	Engine func(context.Context) string
	Policy cards.Policy
	// Unattended is set where no person can answer a card, which then expires at once.
	Unattended bool
	// Unseen is set where nobody can be at the browser either, so that a handoff does not wait long.
	Unseen bool
	// Everyday, if set, names the linked profiles of everyday browsers.
	Everyday func() []string
	Limits   agent.Limits
	Harness  agent.Harness
	// Logins are the saved ones, or nil. Fleeting is set if they end with the program.
	Logins   *logins.Store
	Fleeting bool
	// Kits give runs their tools beyond the page.
	Kits []kit.Kit
	// Without, if set, names the browser's tools that the user has switched off.
	Without func(context.Context) []string
	// PickFolder returns the real path of a folder that a run may work in, or why it may not.
	PickFolder func(path string) (string, error)
	// Guide, if set, returns the standing instructions and the skills that a run is told.
	Guide func(ctx context.Context, run api.Run, earlier []api.Run) (agent.Guidance, error)
	// Memory gives runs their notes. It is nil where they get none.
	Memory *recall.Memory
	// Changed is called when a run has ended.
	Changed func()
}

// Runner runs goals.
type Runner struct {
	Config
	// turn holds a token while a run acts.
	turn chan struct{}
	// paused is set while all runs stand still. pauses beats when that changes, or a run is taken over or given back.
	paused atomic.Bool
	pauses pulse.Pulse

	// resuming is held from checking a run until it is queued again, and is taken before mu.
	resuming sync.Mutex
	mu       sync.Mutex
	unended  map[string]*run
	closed   bool
	// clients counts the MCP clients that are connected.
	clients int
}

var (
	errStopped = errors.New("stopped by the user")
	errClosing = errors.New("the backend is closing")
)

// New returns a Runner. Runs that an earlier process left unended become interrupted.
func New(ctx context.Context, c Config) (*Runner, error) {
	r := &Runner{Config: c, turn: make(chan struct{}, 1), unended: map[string]*run{}}
	if err := c.Cards.WithdrawStale(ctx); err != nil {
		return nil, err
	}
	return r, r.interruptLeft(ctx)
}

// browsing says how a run uses the browser.
func (r *Runner) browsing(in Browser, files string) web.Config {
	if in.Name() == api.SignedOut {
		return web.Config{Browser: in, Engine: r.Engine}
	}
	return web.Config{Browser: in, Space: space.Space{Dir: r.Space, Extra: files}, Engine: r.Engine}
}

// admit records a new run that cannot be resumed, and returns it with the context of its life.
func (r *Runner) admit(ctx context.Context, record api.Run, browser *web.Session) (*run, context.Context, error) {
	next := &run{browser: browser, record: record}
	life, err := r.admitRun(ctx, next)
	if err != nil {
		return nil, nil, err
	}
	return next, life, nil
}

// admitRun completes the record of a new run, and queues it.
func (r *Runner) admitRun(ctx context.Context, next *run) (context.Context, error) {
	record := next.record
	record.ID, record.Profile, record.CreatedAt = cmp.Or(record.ID, history.NewID()), cmp.Or(record.Profile, r.Browser.Name()), time.Now().UTC()
	record.Conversation = cmp.Or(record.Conversation, record.ID)
	next.secrets = &secret.Set{}
	record = withHandles(next.secrets, record)
	record.Grants = added(append([]string{}, record.Grants...), site.Of(record.URL))
	next.record = record
	return r.enqueue(ctx, next, "Started: ", func(context.Context) error { return nil })
}

// enqueue stores a run as queued, once there is room and first has succeeded. It returns the context of the run's life.
func (r *Runner) enqueue(ctx context.Context, next *run, title string, first func(context.Context) error) (context.Context, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return nil, api.Errorf(api.Busy, "Errand is closing. Start it again.")
	}
	if len(r.unended) >= mostUnended {
		return nil, api.Errorf(api.Busy, "%d runs are under way or queued already. Wait for some to end, or stop them.", mostUnended)
	}
	life, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	next.runner, next.cancel, next.done, next.record.Status = r, cancel, make(chan struct{}), api.Queued
	next.memory.Journal.Save = next.commit
	id := next.record.ID
	r.holdSecrets(id, next.secrets)
	err := next.enterLoan()
	if err == nil {
		err = first(life)
	}
	if err == nil {
		err = r.Trail.Append(life, id, trail.KindRun, title+next.record.Goal, next.record)
	}
	if err == nil {
		err = next.setStatus(life, api.Queued)
	}
	if err != nil {
		cancel(err)
		close(next.done)
		r.forgetSecrets(id)
		return nil, err
	}
	r.unended[id] = next
	return life, nil
}

// retire records how a run ended.
func (r *Runner) retire(life context.Context, ended *run, ending agent.Ending) {
	ending = ended.concluded(life, ending)
	if ended.worked && ending.Status != api.Stopped && ending.Status != api.Interrupted {
		r.Dispatcher.Ended(life, ended, ending.Status, ending.Summary)
	}
	// If the disk refuses, the run stays unended there, and the next start marks it interrupted.
	_ = ended.end(life, ending)
	ended.cancel(nil)
	ended.wipeSignedOut(life)
	r.forgetSecrets(ended.record.ID)
	r.mu.Lock()
	delete(r.unended, ended.record.ID)
	r.mu.Unlock()
	close(ended.done)
	r.Changed()
}

// Stop ends a run, whatever it is doing, and returns its record. A run that has ended stays as it is.
func (r *Runner) Stop(ctx context.Context, id string) (api.Run, error) {
	r.mu.Lock()
	live := r.unended[id]
	r.mu.Unlock()
	if live != nil {
		live.cancel(errStopped)
	}
	return r.Await(ctx, id)
}

// Idle reports whether no run is queued, running or waiting.
func (r *Runner) Idle() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.unended) == 0
}

// Close interrupts every run, and waits until each is recorded so.
func (r *Runner) Close() {
	r.mu.Lock()
	r.closed = true
	var waits []chan struct{}
	for _, live := range r.unended {
		live.cancel(errClosing)
		waits = append(waits, live.done)
	}
	r.mu.Unlock()
	for _, done := range waits {
		<-done
	}
}
