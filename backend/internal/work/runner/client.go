package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/guard/dispatch"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/inspect"
	"errand/backend/internal/tools/tool"
	"errand/backend/internal/tools/web"
	"errand/backend/internal/work/agent"
	"errand/backend/internal/work/watch"
)

// restAfter is how long an idle client keeps shared tabs from the user's own runs.
const restAfter = 30 * time.Second

// mostClients bounds those that are connected. Each may have two runs, and some of mostUnended must be left for the user.
const mostClients = 40

// ClientOptions are what an MCP client's command line asks for.
type ClientOptions struct {
	// Sets name the sets of tools.
	Sets    []string           `json:"sets"`
	Files   string             `json:"files"`
	Planner *api.PlannerChoice `json:"planner"`
	// Bench is set for a benchmark, whose tasks each start afresh.
	Bench bool `json:"bench"`
	// Loan names the one that the client works in, in place of the shared tabs.
	Loan string `json:"loan"`
}

func toolsOf(browser *web.Session, watching *watch.Session, inspecting *inspect.Session, sets []string) ([]tool.Tool, error) {
	var tools []tool.Tool
	for _, set := range slices.Compact(slices.Sorted(slices.Values(sets))) {
		switch set {
		case "browse":
			tools = append(tools, browser.Browse()...)
		case "extra":
			tools = append(tools, browser.Extra()...)
		case "watch":
			tools = append(tools, watching.Tools()...)
		case "inspect":
			tools = append(tools, inspecting.Tools()...)
		default:
			return nil, api.Errorf(api.BadArgs, "This version has no set of tools called %q. Use browse, extra, watch or inspect.", set)
		}
	}
	return tools, nil
}

// ClientTools describes the tools in some sets, as an MCP client gets them.
func ClientTools(sets []string) ([]api.Tool, error) {
	tools, err := toolsOf(web.NewSession(web.Config{Selectors: true}), &watch.Session{}, &inspect.Session{}, sets)
	described := make([]api.Tool, len(tools))
	for i, t := range tools {
		described[i] = t.Tool
	}
	return described, err
}

// Client is one MCP client's connection. All its calls are one run, which
// begins with the first of them; a goal that it hands over is a run of its own.
type Client struct {
	runner  *Runner
	options ClientOptions
	tools   []tool.Tool
	// loan is nil unless the client works in one.
	loan Loan
	// waiting can be received from while a call of this client's waits for the user.
	waiting chan struct{}

	// busy holds a token during a call. It guards the fields below.
	busy    chan struct{}
	browser *web.Session
	watch   *watch.Session
	inspect *inspect.Session
	by      Caller
	run     *run
	life    context.Context //nolint:containedctx // the run's life, which outlasts each call
	rest    *time.Timer
	// lent are the sites that were shared at the latest call.
	lent []string
}

// Caller is who makes a call.
type Caller struct {
	// Name is the client's own word for itself.
	Name string
	// Waits is told of a card that waits for the user, and returns what to call when it has settled.
	Waits func(api.Card) (settled func())
}

var (
	errLeft     = errors.New("the client has left")
	errUnshared = fmt.Errorf("%w: the tab is no longer shared", errStopped)
)

// Attend returns the Client for a new connection, which must be closed.
func (r *Runner) Attend(o ClientOptions) (*Client, error) {
	if o.Bench && r.QuitBrowser == nil {
		return nil, api.Errorf(api.BadArgs, "A benchmark needs a throw-away browser. Start it with `errand bench-mcp`.")
	}
	if o.Loan != "" && slices.Contains(o.Sets, "inspect") {
		return nil, api.Errorf(api.BadArgs, "A loan's tabs cannot be inspected. Leave out --loan and share a tab, or leave inspect out of --tools.")
	}
	loan, err := r.borrowing(o)
	if err != nil {
		return nil, err
	}
	config := r.browsing(r.Browser, o.Files)
	if config.Shared, config.Selectors = r.Shared, true; loan != nil {
		config.Shared, config.Browser = nil, loan
	}
	if slices.Contains(o.Sets, "inspect") {
		config.CheckSelector = inspect.CheckSelector
	}
	c := &Client{runner: r, options: o, loan: loan, browser: web.NewSession(config), busy: make(chan struct{}, 1), waiting: make(chan struct{})}
	c.watch = &watch.Session{Parts: r.Watching, Client: turns{c}, Browser: c.browser}
	c.inspect = &inspect.Session{
		Desk: r.Inspect, Browser: c.browser, ForClient: true,
		Grants: func() []string { return c.run.record.Grants }, Redact: func(text string) string { return r.Dispatcher.Redact(c.run, text) },
	}
	if c.tools, err = toolsOf(c.browser, c.watch, c.inspect, o.Sets); err == nil && o.Planner != nil {
		err = r.Planners.Check(*o.Planner)
	}
	if err == nil && !r.countClients(1) {
		err = api.Errorf(api.Busy, "%d MCP clients are connected to Errand already. Close one, and try again.", mostClients)
	}
	if err == nil && r.Shared == nil && slices.Contains(o.Sets, "watch") { // whoever launched the browser has asked for that
		r.Watching.Log.Switch(context.Background(), true)
	}
	return c, err
}

func (r *Runner) countClients(more int) (fits bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if fits = r.clients+more <= mostClients; fits {
		r.clients += more
	}
	return fits
}

// Capture starts what the client's inspect tools read, if it has those. It returns what to call when the client has left.
func (c *Client) Capture(ctx context.Context) (stop func()) {
	if !slices.Contains(c.options.Sets, "inspect") {
		return func() {}
	}
	return c.runner.Inspect.Attend(ctx)
}

// enter waits for the client's earlier calls, but not for the user. It returns what to call when this one is over.
func (c *Client) enter(ctx context.Context) (leave func(), err error) {
	select {
	case c.busy <- struct{}{}:
	case <-c.waiting:
		return nil, api.Errorf(api.Busy, "An earlier call is waiting for the user's answer to a card. Wait for it, or cancel it.")
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if c.rest != nil {
		c.rest.Stop()
	}
	return func() {
		if c.browser.Shared != nil {
			c.rest = time.AfterFunc(restAfter, func() {
				select {
				case c.busy <- struct{}{}:
					c.browser.Rest(ctx)
					<-c.busy
				default:
				}
			})
		}
		<-c.busy
	}, nil
}

// record returns the start of a run of this client's.
func (c *Client) record(ctx context.Context, by Caller, goal string) api.Run {
	name := []rune(strings.Join(strings.Fields(by.Name), " "))
	record := api.Run{Goal: goal, Source: api.SourceClient, Client: string(name[:min(len(name), 60)]), Relayed: c.runner.Shared != nil}
	if record.Client == "" {
		record.Client = "An MCP client"
	}
	if record.Grants = c.sharedSites(ctx); c.loan != nil {
		record.Relayed = true
		return within(c.loan, record)
	}
	return record
}

func (c *Client) sharedSites(ctx context.Context) (sites []string) {
	if c.browser.Shared != nil {
		for _, share := range c.runner.Shared(ctx) {
			sites = added(sites, share.Site)
		}
	}
	return sites
}

// lend grants the run the sites that are shared, and takes back those that are no longer.
func (c *Client) lend(ctx context.Context) {
	kept := slices.DeleteFunc(slices.Clone(c.run.record.Grants), func(s string) bool { return slices.Contains(c.lent, s) })
	c.lent = c.sharedSites(ctx)
	c.run.record.Grants = added(kept, c.lent...)
}

// watched passes on the news of a card that a call waits for. Meanwhile it
// turns other calls away, and calls cut if the tab's share ends.
func (c *Client) watched(ctx context.Context, by Caller, cut func(error)) func(api.Card) func() {
	return func(card api.Card) func() {
		ended, over, settled := c.browser.Cut(), make(chan struct{}), by.Waits(card)
		go func() {
			for ctx.Err() == nil {
				select {
				case c.waiting <- struct{}{}:
				case <-ended:
					cut(api.Errorf(api.NotShared, "The tab stopped being shared while its card waited, so nothing was done."))
					return
				case <-over:
					return
				case <-ctx.Done():
				}
			}
		}()
		return func() {
			close(over)
			settled()
		}
	}
}

// begin starts the client's run. The run is retired when the user stops it, the backend closes or the client leaves.
func (c *Client) begin(ctx context.Context, by Caller) (err error) {
	record := c.record(ctx, by, "")
	record.Goal = record.Client + " uses the browser"
	if c.run, c.life, err = c.runner.admit(ctx, record, c.browser); err != nil {
		return err
	}
	if c.loan == nil {
		c.lent = record.Grants
	}
	context.AfterFunc(c.life, func() {
		c.busy <- struct{}{}
		defer func() { <-c.busy }()
		c.watch.End(context.WithoutCancel(c.life))
		c.browser.End(c.life)
		var ending agent.Ending
		if errors.Is(context.Cause(c.life), errLeft) {
			ending = agent.Ending{Status: api.Done, Summary: fmt.Sprintf("%s disconnected after %d step(s).", record.Client, c.run.record.Metrics.Steps)}
		}
		c.runner.retire(c.life, c.run, ending)
	})
	return nil
}

// ready begins the run if need be, and fails if it has been stopped or paused.
func (c *Client) ready(ctx context.Context, by Caller) error {
	switch {
	case c.run != nil && c.life.Err() != nil:
		return c.cutOff()
	case c.runner.Paused() || (c.run != nil && c.run.taken.Load()):
		return api.Errorf(api.Busy, "The user has paused Errand. Ask them to press Go on, and then take a snapshot.")
	case c.run == nil:
		return c.begin(ctx, by)
	}
	return nil
}

// Call carries out one call. A Deny or a refusal fails that call alone.
func (c *Client) Call(ctx context.Context, by Caller, call api.Call) (dispatch.Result, error) {
	leave, err := c.enter(ctx)
	if err != nil {
		return dispatch.Result{}, err
	}
	defer leave()
	if err := c.ready(ctx, by); err != nil {
		return dispatch.Result{}, err
	}
	ctx, cut := context.WithCancelCause(ctx)
	defer cut(nil)
	defer context.AfterFunc(c.life, func() { cut(c.cutOff()) })()

	r := c.run
	c.by, r.waits = by, c.watched(ctx, by, cut)
	c.lend(ctx)
	c.grantStart(call)
	defer r.yield()
	if err := r.takeTurn(ctx); err != nil {
		return dispatch.Result{}, err
	}
	unshared, before := c.browser.WatchShare(), c.browser.Page()
	result := c.runner.Dispatcher.Do(ctx, r, c.tools, call)
	if why := unshared(ctx); why != nil && !api.HasCode(result.Err, api.NotShared) {
		withhold(&result, why)
	} else if w, veiled := c.browser.Wall(); w != nil && result.OK && (veiled || c.browser.Page() != before || call.Tool == "snapshot") {
		result.Text += "\n(" + agent.TellOf(w) + ")"
	}
	c.browser.Recover(ctx, result.Err)
	if r.record.Status != api.Running {
		err = r.setStatus(ctx, api.Running)
	}
	err = errors.Join(err, r.Note(ctx, result.Event(), func(m *api.Metrics) { m.Steps++ }))
	result.Text = c.inspect.Revealed(result.Text) // only now, when the step is on record
	return result, err
}

// withhold replaces the reply of a call during which its tab stopped being
// shared. It may hold words or a picture of another site.
func withhold(result *dispatch.Result, why error) {
	result.OK, result.Text, result.Image = false, api.AsError(why).Error(), nil
	if result.Committed != "" {
		result.Text += "\nThis was done before that, so do not repeat it: " + result.Committed
	}
}

// grantStart makes the first page that a client opens in a throw-away browser the run's start.
func (c *Client) grantStart(call api.Call) {
	var args struct{ URL string }
	if r := c.run; !r.record.Relayed && r.record.URL == "" && call.Tool == "open_url" && json.Unmarshal(call.Args, &args) == nil {
		if address, err := site.Resolve(args.URL, ""); err == nil && site.Of(address) != "" {
			r.record.URL, r.record.Grants = address, added(r.record.Grants, site.Of(address))
		}
	}
}

// Close ends the client's run, once its calls have ended.
func (c *Client) Close(ctx context.Context) {
	defer c.runner.countClients(-1)
	c.busy <- struct{}{}
	r := c.run
	if c.rest != nil {
		c.rest.Stop()
	}
	c.browser.End(ctx)
	<-c.busy
	if r != nil {
		r.cancel(errLeft)
		<-r.done
	}
}
