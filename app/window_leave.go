package main

import (
	"context"
	"net/http"
	"time"
)

// The two ways to leave the window.
const (
	closing  = "close"
	quitting = "quit"
)

// farewell is what the user must know before the window goes.
type farewell struct {
	Way string `json:"way"`
	// Tray is set if the desktop shows Errand's tray.
	Tray bool `json:"tray"`
	// Runs counts those under way.
	Runs int `json:"runs"`
	// Fetching is set while a model is being downloaded.
	Fetching bool `json:"fetching"`
	// Temporary is set for `errand try`, which a second launch cannot bring back.
	Temporary bool `json:"temporary"`
}

// decide returns the exit code for leaving, and whether the page has to ask first.
// The code is then what a second try does, so that a page that hangs cannot keep the window open.
func (f farewell) decide(closingQuits bool) (code int32, ask bool) {
	busy := f.Runs > 0 || f.Fetching
	switch {
	case f.Way == quitting, f.Temporary && !f.Tray:
		return exitQuit, busy
	case busy:
		return exitStay, closingQuits || !f.Tray
	case closingQuits:
		return exitQuit, false
	case f.Tray:
		return exitStay, false
	}
	return exitQuit, true
}

func (w *window) leave(ctx context.Context, way string) {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	var (
		c     = w.client.Load()
		desk  struct{ Tray, Closing string }
		about struct{ Temporary bool }
	)
	// With no backend there is no run to lose, and no tray to count on.
	now, _ := overviewOf(ctx, c)
	_ = c.Do(ctx, http.MethodGet, "/ui/desktop", nil, &desk)
	_ = c.Do(ctx, http.MethodGet, "/ui/about", nil, &about)

	f := farewell{Way: way, Tray: desk.Tray == "showing", Runs: len(now.UnderWay), Fetching: now.Fetching, Temporary: about.Temporary}
	code, ask := f.decide(desk.Closing == "quit")
	if before := w.asking.Swap(&f); ask && (before == nil || *before != f) {
		w.whenLoaded(func() { w.tell("farewell", f) })
		return
	}
	w.outcome.Store(code)
	w.end()
}

// hearFarewell takes the user's answer: "stay", "quit", or anything else to keep the window.
func (w *window) hearFarewell(rw http.ResponseWriter, r *http.Request) {
	w.asking.Store(nil)
	reply(rw, struct{}{}, nil)
	if code, leaves := map[string]int32{"stay": exitStay, "quit": exitQuit}[r.PathValue("choice")]; leaves {
		w.outcome.Store(code)
		w.end()
	}
}
