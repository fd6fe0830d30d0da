package main

import (
	"context"
	"io"
	"log"
	"time"

	"fyne.io/systray"
	"github.com/godbus/dbus/v5"
)

const (
	watcher, watcherPath = "org.kde.StatusNotifierWatcher", "/StatusNotifierWatcher"
	busPatience          = 2 * time.Second
)

// runTray puts the item on the session bus, if there is one, whether or not a
// tray is there to show it. It tells sighted each time that one comes or goes.
func runTray(ctx context.Context, build, follow func(), sighted func(showing bool)) {
	log.SetOutput(io.Discard) // systray logs a missing tray, and each click that comes too late
	joined := make(chan *dbus.Conn, 1)
	go func() { joined <- joinBus() }()
	var conn *dbus.Conn
	select {
	case conn = <-joined:
	case <-ctx.Done():
	}
	if conn == nil {
		sighted(false)
		<-ctx.Done()
		return
	}
	defer conn.Close() // which takes the item away, also if the process stays for other clients
	signals := make(chan *dbus.Signal, 16)
	conn.Signal(signals)
	_ = conn.AddMatchSignal(dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, watcher)) // it fails only with the bus
	_ = conn.AddMatchSignal(dbus.WithMatchInterface(watcher))

	systray.SetTitle("Errand")
	build()
	start, _ := systray.RunWithExternalLoop(nil, nil)
	start()
	// systray cuts the submenus from its first answer, whoever asks. A panel must not get that one.
	conn.Object(conn.Names()[0], "/StatusNotifierItem/menu").CallWithContext(ctx, "com.canonical.dbusmenu.GetLayout", 0, int32(0), int32(-1), []string{})
	sighted(hasTray(ctx, conn))
	go follow()
	for {
		select {
		case <-ctx.Done():
			return
		case signal, open := <-signals:
			switch {
			case !open:
				sighted(false)
				signals = nil
			case signal.Name == "org.freedesktop.DBus.NameOwnerChanged":
				// systray does this too, but stops at the first short signal that the keychain or a notice brings.
				conn.Object(watcher, watcherPath).Go(watcher+".RegisterStatusNotifierItem", dbus.FlagNoReplyExpected|dbus.FlagNoAutoStart, nil, "/StatusNotifierItem")
				fallthrough
			case signal.Name == watcher+".StatusNotifierHostRegistered", signal.Name == watcher+".StatusNotifierHostUnregistered":
				sighted(hasTray(ctx, conn))
			}
		}
	}
}

// joinBus returns the connection that systray will use. Left to itself, that would start a bus where there is none.
func joinBus() *dbus.Conn {
	probe, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return nil
	}
	_ = probe.Close()
	conn, _ := dbus.SessionBus()
	return conn
}

// hasTray takes a watcher for a tray, unless it says that nothing shows its items.
func hasTray(ctx context.Context, conn *dbus.Conn) bool {
	ctx, cancel := context.WithTimeout(ctx, busPatience)
	defer cancel()
	var there, hosted bool
	if conn.BusObject().CallWithContext(ctx, "org.freedesktop.DBus.NameHasOwner", 0, watcher).Store(&there) != nil || !there {
		return false
	}
	err := conn.Object(watcher, watcherPath).CallWithContext(ctx, "org.freedesktop.DBus.Properties.Get", 0, watcher, "IsStatusNotifierHostRegistered").Store(&hosted)
	return hosted || err != nil
}
