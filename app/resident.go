package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"errand/backend"
	"errand/backend/api"
	"errand/backend/client"
)

const (
	// trayPatience is how long a start at login waits for the desktop's tray before it opens the window.
	trayPatience = 30 * time.Second
	// settled is when a start is over, and what it left on the heap can go back to the system.
	settled = 2 * time.Second
)

// errQuit is the user's Quit, as opposed to a signal.
var errQuit = errors.New("quit")

// resident is the process that `errand` starts, and that lasts until Quit. It
// shows the tray, and starts the window as a child. It is a client of the
// backend like any other, but opens one in itself where it finds none: a
// process of its own would cost more memory than the backend does.
// The window is apart so that closing it frees WebKit, and its crash ends no run.
type resident struct {
	config backend.Config
	// own is the backend in this process, if there is one.
	own    *backend.Backend
	client atomic.Pointer[client.Client]
	window windowChild
	tray   *tray
	end    context.CancelCauseFunc
}

// reside runs the resident on the main thread. arrive is called once, with the backend up and before the window opens.
func reside(signals context.Context, config backend.Config, trayOnly bool, arrive func(*client.Client)) (err error) {
	if err := needDisplay(); err != nil {
		return err
	}
	signals, stop := withHangUp(signals)
	defer stop()
	ctx, end := context.WithCancelCause(signals)
	defer end(nil)
	r := &resident{config: config, end: end}
	r.tray, r.window.ended = &tray{resident: r}, r.windowEnded
	if r.config.Passphrase, err = takePassphrase(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.leave(signals, errors.Is(context.Cause(ctx), errQuit))) }()
	if !trayOnly {
		r.window.warm()
	}

	calls, err := r.attach(ctx)
	switch {
	case api.HasCode(err, api.Busy):
		if fmt.Fprintln(os.Stderr, api.AsError(err).Message); trayOnly {
			return nil
		}
		return r.client.Load().Do(ctx, http.MethodPost, "/ui/show", struct{}{}, nil)
	case signals.Err() != nil:
		return nil
	case err != nil:
		return err
	}
	if arrive != nil {
		arrive(r.client.Load())
	}
	if trayOnly {
		defer time.AfterFunc(trayPatience, r.openIfUnseen).Stop()
	} else {
		r.open("")
	}
	defer time.AfterFunc(settled, debug.FreeOSMemory).Stop()

	var serving sync.WaitGroup
	serving.Go(func() { end(r.serve(ctx, calls)) })
	r.tray.run(ctx)
	serving.Wait()
	if cause := context.Cause(ctx); signals.Err() == nil && !errors.Is(cause, errQuit) && !errors.Is(cause, context.Canceled) {
		return cause
	}
	return nil
}

// withHangUp lets a terminal that closes end Errand in good order, and keeps a broken stderr from ending it.
func withHangUp(ctx context.Context) (context.Context, context.CancelFunc) {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	if signal.Ignored(syscall.SIGHUP) { // under nohup
		return context.WithCancel(ctx)
	}
	return signal.NotifyContext(ctx, syscall.SIGHUP)
}

// attach finds or opens the backend, and takes the data folder's one tray seat. It
// fails with api.Busy if that is taken. Wails' own lock needs a session bus on Linux.
func (r *resident) attach(ctx context.Context) (calls io.ReadCloser, err error) {
	for limit := time.Now().Add(time.Minute); time.Now().Before(limit); {
		if r.config.Home != "" {
			if c, err := client.Dial(ctx, r.config.Home); err == nil {
				if before := r.client.Swap(c); before != nil {
					_ = before.Close()
				}
				if calls, err = c.Stream(ctx, http.MethodGet, "/ui/tray", nil); !api.HasCode(err, api.Internal) {
					return calls, err
				}
			}
		}
		switch opened, err := backend.Open(ctx, withPhonePage(r.config)); {
		case err == nil:
			if r.own = opened; r.config.Temporary {
				r.config.Home = opened.Home()
			}
		case !api.HasCode(err, api.Busy):
			return nil, err
		case !rest(ctx, 50*time.Millisecond): // another backend is coming up or going down
			return nil, ctx.Err()
		}
	}
	return nil, fmt.Errorf("the Errand that holds %s does not answer; end that process and try again", r.config.Home)
}

// serve opens the window when it is called for, and replaces a backend that has gone.
func (r *resident) serve(ctx context.Context, calls io.ReadCloser) (err error) {
	for err == nil {
		for lines := bufio.NewScanner(calls); lines.Scan(); {
			r.open(lines.Text())
		}
		if _ = calls.Close(); ctx.Err() != nil {
			return nil
		}
		calls, err = r.attach(ctx)
	}
	return err
}

func (r *resident) open(place string) {
	if err := r.window.show(r.config.Home, place); err != nil {
		r.end(fmt.Errorf("the window could not be started: %w", err))
	}
}

func (r *resident) openIfUnseen() {
	if !r.tray.seen.Load() {
		r.open("")
	}
}

// windowEnded never leaves Errand running out of sight, unless the user chose that.
func (r *resident) windowEnded(code int) {
	switch {
	case code == exitQuit:
		r.end(errQuit)
	case code == exitStay || r.tray.showing.Load():
	case code == exitDone:
		r.end(nil)
	default:
		r.end(errors.New("the window ended unexpectedly; start Errand again"))
	}
}

// leave ends what the resident started. After a Quit, its backend goes on
// serving other clients, such as an MCP session, until the last has left.
func (r *resident) leave(signals context.Context, quit bool) error {
	r.window.close()
	if c := r.client.Load(); c != nil {
		if quit {
			stopAll(signals, c)
		}
		_ = c.Close()
	}
	if r.own == nil {
		return nil
	}
	// Without a tray of its own, it lost the race of two launches, and serves the winner.
	if !r.config.Temporary && (quit || !r.tray.ran) {
		_ = r.own.WaitUnused(signals) // a signal ends it too
	}
	return r.own.Close()
}

func stopAll(ctx context.Context, c *client.Client) {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	now, _ := overviewOf(ctx, c)      // a backend that does not answer has no runs
	for _, id := range now.UnderWay { // the newest first, so that none that is queued gets its turn
		_, _ = c.Stop(ctx, id)
	}
	for _, live := range now.Loans {
		_ = c.Do(ctx, http.MethodDelete, loanPath(live.ID), nil, nil) // one that is left ends with the backend, or by its limit
	}
}

// rest waits, and reports whether ctx is still alive.
func rest(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
