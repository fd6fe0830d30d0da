package backend

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"errand/backend/internal/browser/everyday"
	"errand/backend/internal/browser/host"
	"errand/backend/internal/browser/launch"
	"errand/backend/internal/browser/link"
	"errand/backend/internal/browser/loan"
	"errand/backend/internal/browser/profile"
	"errand/backend/internal/browser/proxy"
	"errand/backend/internal/browser/shares"
	"errand/backend/internal/guard/cards"
	"errand/backend/internal/guard/dispatch"
	"errand/backend/internal/guard/trail"
	"errand/backend/internal/model/embed"
	"errand/backend/internal/model/supply"
	"errand/backend/internal/serve/doctor"
	"errand/backend/internal/serve/localapi"
	"errand/backend/internal/store/db"
	"errand/backend/internal/store/history"
	"errand/backend/internal/store/routines"
	"errand/backend/internal/store/settings"
	"errand/backend/internal/store/vault"
	"errand/backend/internal/system/pulse"
	"errand/backend/internal/work/agent"
	"errand/backend/internal/work/bench"
	"errand/backend/internal/work/bench/suites"
	"errand/backend/internal/work/bench/trial"
	"errand/backend/internal/work/demo"
	"errand/backend/internal/work/routine"
	"errand/backend/internal/work/runner"
)

const databaseName = "errand.db"

// Backend is the one owner of a data folder. Its methods may be called from several goroutines.
type Backend struct {
	home   string
	server *localapi.Server

	// closing is held throughout a Close, and before mu.
	closing sync.Mutex

	mu sync.Mutex
	// closers undo Open, and are called last to first.
	closers []func() error
	// ports are those on which it serves its own pages.
	ports []string
}

// Open takes the data folder and serves it on that folder's socket until
// [Backend.Close]. A browser and a model start when a run first needs them.
// ctx bounds the opening, and not the Backend's life.
//
// It fails with the code busy if another Backend has the folder, and with
// bad-args for a Config that cannot be right.
func Open(ctx context.Context, c Config) (*Backend, error) {
	RelayIfAsked()
	c, err := c.complete()
	if err != nil {
		return nil, err
	}
	b := &Backend{}
	if err = b.takeHome(ctx, c); err == nil {
		err = b.wire(ctx, c)
	}
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

func (b *Backend) wire(ctx context.Context, c Config) error {
	conn, err := db.Open(ctx, filepath.Join(b.home, databaseName))
	if err != nil {
		return err
	}
	b.onClose(func() error { return db.Close(conn) })
	if !c.Temporary {
		b.onClose(never(db.KeepBackup(ctx, conn)))
	}
	p := localapi.Parts{
		About:   localapi.About{Version: version(), Home: b.home, Temporary: c.Temporary},
		Changes: &pulse.Pulse{}, Switchboard: &link.Switchboard{}, Demos: &demo.Sites{}, Vault: vault.NewTemporary(),
	}
	p.Changes.Beat() // so that a window's first poll, after 0, is answered at once
	if !c.Temporary {
		if p.Vault, err = vault.Open(ctx, conn, c.Passphrase); err != nil {
			return err
		}
	}
	if p.Trail, err = trail.Open(ctx, conn, p.Vault, filepath.Join(b.home, "trail.head")); err != nil {
		return err
	}
	p.Trail.Changed = p.Changes.Beat
	p.History, p.Settings = history.New(conn, p.Changes), settings.New(conn, p.Changes.Beat)
	if p.Trail.SetBack {
		if _, err := outdated(ctx, conn); err != nil {
			return err
		}
	}
	if c.Temporary && c.BorrowModel {
		if err := borrowModel(ctx, p.Settings); err != nil {
			return err
		}
	}
	p.Routines = routines.New(conn, p.Changes.Beat)
	p.Shelf = &routine.Shelf{Store: p.Routines}
	p.Cards = cards.New(p.History, p.Trail, c.CardTimeout)
	cache := cmp.Or(c.Cache, filepath.Join(b.home, "cache"))
	p.Models = supply.New(supply.Config{Cache: cache, Probe: supply.DefaultProbe(), Settings: p.Settings, Changed: p.Changes.Beat})
	b.onClose(p.Models.Close)
	p.Embed = embed.New(cache)
	p.Memory = b.openMemory(conn, p)
	p.Logins = openLogins(conn, p)

	p.Shares = shares.New(p.Changes.Beat)
	following := openFollowing(c, &p)
	launching := b.launching(c, p)
	p.Browser = profile.New(launching)
	p.Everyday = everyday.New(everyday.Setup{Program: c.Relay, Home: b.home, Barred: c.ThrowAway || c.Temporary}, p.Changes.Beat, launching.OnLink)
	p.Everyday.Refresh()
	b.onClose(never(p.Demos.Close), never(p.Browser.Close), never(p.Everyday.Close))
	p.Tools, _ = runner.ClientTools([]string{"browse", "extra"}) // both sets exist

	if p.Notices, err = newNotices(ctx, conn, p, cache); err != nil {
		return err
	}
	places, err := loan.New(loan.Config{Launching: launching, Dir: filepath.Join(b.home, "loans"), OwnPorts: b.ownPorts, Network: *cmp.Or(c.network, &proxy.Network{})})
	if err != nil {
		return err
	}
	space := filepath.Join(b.home, "space")
	kits, err := b.openBeyond(ctx, wiring{c, &p, conn, vault.NewLocker(conn, p.Vault), cache, space})
	if err != nil {
		return err
	}
	p.Doctor = doctor.Doctor{
		Trial: launching, Everyday: p.Everyday, Models: p.Models, Vault: p.Vault, Sandbox: p.Sandbox.Status, Tray: func() (bool, bool) { return b.server.TrayState() },
	}.Check
	running := runner.Config{
		Kits:     kits,
		Guide:    p.Skills.For,
		Without:  p.Profiles.Without,
		Loan:     b.openLoans(&p, places),
		Blank:    blankIn(places),
		Watching: following,
		Inspect:  p.Inspect,
		Space:    space,
		Engine: func(ctx context.Context) string {
			chosen, _ := p.Settings.Load(ctx) // unreadable settings leave the default
			return cmp.Or(os.Getenv("ERRAND_SEARCH"), chosen.Search)
		},
		History: p.History, Trail: p.Trail, Cards: p.Cards, Dispatcher: dispatch.New(p.Trail, p.Settings, b.ownPorts),
		Planners: p.Models, Keys: p.Vault, Shelf: p.Shelf, Browser: p.Browser, Profile: p.RunsIn, Changed: p.Changes.Beat,
		Policy: cards.Policy(c.Approve), Unattended: c.Unattended, Limits: agent.DefaultLimits(), Memory: p.Memory,
		Logins: p.Logins, Fleeting: c.Temporary, PickFolder: p.Folders.Pick,
	}
	running.Unseen, running.Everyday = c.Headless && (c.Unattended || running.Policy != cards.AskUser), p.EverydayNames
	p.Hooks = b.openHooks(conn, p, space)
	running.Dispatcher.Demos, running.Dispatcher.Hooks = p.Demos.Addresses, p.Hooks
	if !c.ThrowAway {
		running.Shared = p.Shares.List
	} else {
		running.QuitBrowser = p.Browser.Quit
	}
	if p.Runner, err = runner.New(ctx, running); err != nil {
		return err
	}
	if p.Sheets, err = b.openSheets(ctx, conn, p); err != nil {
		return err
	}
	if p.Schedules, err = b.newSchedules(ctx, c, conn, p); err != nil {
		return err
	}
	if p.Phones, err = b.openPhones(ctx, c, conn, p); err != nil {
		return err
	}
	p.Bench = bench.New(bench.Config{
		Tasks: suites.All, Models: p.Models, Launching: launching, OwnPorts: b.ownPorts, Cache: cache, Version: version(), Changed: p.Changes.Beat,
	})
	p.Trial = trial.New(trial.Config{Bench: p.Bench, Tasks: suites.All, Models: p.Models, DB: conn, Idle: p.Runner.Idle})
	p.Data = keeper{b, conn, p.Vault, cache}
	b.server = localapi.New(p)
	if err := b.serveSocket(ctx, c); err != nil {
		return err
	}
	b.onClose(places.Close, never(p.Loans.Close)) // before the socket, over which a Firefox is told to wipe its container
	// If Firefox does not start now, it wipes the container when it next does.
	p.Loans.Recover(ctx, func(ctx context.Context) { _, _ = p.Browser.Arm(ctx) })
	b.onClose(never(p.Bench.Close), p.Recorder.Close)
	b.onClose(never(p.Runner.Close)) // early, so that clients still hear how their runs ended
	b.onClose(p.Notices.Close)       // before that: whoever quits needs no notice of what that interrupts
	b.onClose(never(p.Schedules.Close))
	p.Schedules.Start(ctx)
	if c.Notices {
		p.Notices.Start(ctx, noticeWindow{b.server, c.Window, b.home})
	}
	return nil
}

// launching says how this backend launches a browser.
func (b *Backend) launching(c Config, p localapi.Parts) profile.Config {
	launching := profile.Config{
		Program: c.BrowserPath, Headless: c.Headless, Relay: c.Relay, Switchboard: p.Switchboard, Changed: p.Changes.Beat,
		OnLink: func(l profile.Linked) {
			b.server.ServeButton(l)
			b.server.Inspect.Attach(l)
		},
		RelayEnv: func(token string) []string {
			return []string{"ERRAND_HOME=" + b.home, host.TokenVariable + "=" + token}
		},
		Preferred: func(ctx context.Context) launch.Kind {
			chosen, _ := p.Settings.Load(ctx) // unreadable settings leave the default
			return launch.Kind(cmp.Or(c.Browser, chosen.Browser))
		},
	}
	if !c.ThrowAway {
		launching.Dir = filepath.Join(b.home, "browsers")
	}
	return launching
}

// Home returns the data folder, for client.Dial.
func (b *Backend) Home() string { return b.home }

// WaitUnused blocks until no client is connected and no run or loan is under way.
// From then on the backend turns clients away, and should be closed.
func (b *Backend) WaitUnused(ctx context.Context) error {
	return b.server.Presence.WaitUnused(ctx, func() bool {
		return b.server.Loans.Idle() && b.server.Sheets.Idle() && b.server.Runner.Idle() && b.server.Hooks.Idle() && b.server.Notices.Idle(ctx)
	})
}

// Close interrupts the runs, ends the browser and the model server, and lets go of the data folder.
// A second call only waits for the first.
func (b *Backend) Close() error {
	b.closing.Lock()
	defer b.closing.Unlock()
	b.mu.Lock()
	closers := b.closers
	b.closers = nil
	b.mu.Unlock()
	var err error
	for _, closer := range slices.Backward(closers) {
		err = errors.Join(err, closer())
	}
	return err
}

func (b *Backend) onClose(closers ...func() error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closers = append(b.closers, closers...)
}

// never adapts a closer that cannot fail.
func never(closer func()) func() error {
	return func() error {
		closer()
		return nil
	}
}
