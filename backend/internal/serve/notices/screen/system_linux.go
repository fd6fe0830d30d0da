package screen

import (
	"context"
	"errors"
	"io"
	"log"
	"slices"
	"sync"
	"time"

	"github.com/esiqveland/notify"
	"github.com/gen2brain/beeep"
	"github.com/godbus/dbus/v5"
)

const (
	daemonName = "org.freedesktop.Notifications"
	// mostUp bounds the notices that are remembered, as some daemons never say that one has closed.
	mostUp = 100
)

// system is the session's notification daemon. beeep reports no click and
// returns no id, so a daemon that has actions is called through beeep's own library.
type system struct {
	mu     sync.Mutex
	bus    *dbus.Conn
	daemon notify.Notifier
	up     []*posted
}

// posted is a notice that may still be on the screen.
type posted struct {
	Note
	id uint32
	// owner is the daemon that gave the id. The next one gives it to another app's notice.
	owner string
}

func (s *system) show(ctx context.Context, note Note, icon func() string) error {
	bus, daemon, err := s.connect()
	if err != nil {
		return errMissing // beeep would start a bus of its own, which nobody listens to
	}
	defer context.AfterFunc(ctx, func() { _ = bus.Close() })() // nothing else ends a call to a hung daemon
	can, err := daemon.GetCapabilities()
	if ctx.Err() != nil {
		return errSilent
	}
	if err != nil || slices.Contains(can, "body-markup") {
		note.Body = unmarked(note.Body)
	}
	if !slices.Contains(can, "actions") {
		switch shown := beeep.Notify(note.Title, forBeeep("linux", note.Body), icon()); {
		case shown == nil:
			return nil
		case err != nil:
			return errMissing
		}
		return errRefused
	}
	return s.post(bus, daemon, note, icon())
}

func (s *system) connect() (*dbus.Conn, notify.Notifier, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.bus != nil && s.bus.Connected() {
		return s.bus, s.daemon, nil
	}
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return nil, nil, err
	}
	defer time.AfterFunc(patience, func() { _ = bus.Close() }).Stop()
	if err = bus.Auth(nil); err == nil {
		err = bus.Hello()
	}
	if err == nil {
		s.daemon, err = notify.New(bus, notify.WithLogger(log.New(io.Discard, "", 0)),
			// Only an action is a click. A dismissal and a time-out are both a closing.
			notify.WithOnAction(func(click *notify.ActionInvokedSignal) { go s.clicked(bus, click.ID) }))
	}
	if err != nil {
		return nil, nil, errors.Join(err, bus.Close())
	}
	s.bus = bus
	return bus, s.daemon, nil
}

func (s *system) post(bus *dbus.Conn, daemon notify.Notifier, note Note, icon string) error {
	n := notify.Notification{
		AppName: appName, AppIcon: icon, Summary: note.Title, Body: printable(note.Body),
		ExpireTimeout: notify.ExpireTimeoutSetByNotificationServer,
	}
	if note.Open != nil {
		n.Actions = []notify.Action{notify.NewDefaultAction("Open Errand")}
	}
	if left := time.Until(note.Until); left > time.Second {
		n.ExpireTimeout = min(left, 24*time.Hour)
	}
	n.SetUrgency(map[bool]notify.Urgency{true: notify.UrgencyLow, false: notify.UrgencyNormal}[note.Low])
	id, err := daemon.SendNotification(n)
	if err != nil {
		return errRefused
	}
	p := &posted{note, id, ownerOn(bus)}
	s.mu.Lock()
	s.up = append(s.up[max(0, len(s.up)-mostUp):], p)
	s.mu.Unlock()
	if note.Stale != nil {
		go func() {
			<-note.Stale
			s.withdraw(p)
		}()
	}
	return nil
}

func ownerOn(bus *dbus.Conn) (owner string) {
	_ = bus.BusObject().Call("org.freedesktop.DBus.GetNameOwner", 0, daemonName).Store(&owner) // "" for none
	return owner
}

func (s *system) posted() []*posted {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.up)
}

// clicked hears of clicks on other apps' notices too.
func (s *system) clicked(bus *dbus.Conn, id uint32) {
	for _, p := range s.posted() {
		if p.id == id && p.Open != nil && p.owner == ownerOn(bus) {
			go s.withdraw(p)
			p.Open()
		}
	}
}

func (s *system) withdraw(p *posted) {
	s.mu.Lock()
	bus, daemon, up := s.bus, s.daemon, slices.Contains(s.up, p)
	s.mu.Unlock()
	if up && p.owner == ownerOn(bus) {
		_, _ = daemon.CloseNotification(p.id) // the user may have dismissed it
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.up = slices.DeleteFunc(s.up, func(other *posted) bool { return other == p })
}

func (s *system) close() {
	for _, p := range s.posted() {
		if p.Stale != nil {
			s.withdraw(p)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.bus != nil {
		_ = s.bus.Close() // it fails only if it is closed
	}
}
