package doctor

import (
	"context"
	"runtime"
	"time"

	"github.com/godbus/dbus/v5"

	"errand/backend/api"
)

const busPatience = 3 * time.Second

func (d Doctor) tray(ctx context.Context) api.Check {
	const meanwhile = " Until then, closing the window asks whether to keep running."
	check := api.Check{Name: "Tray", Health: api.Healthy}
	running, showing := d.Tray()
	if showing {
		check.Detail = "Errand is in the tray."
		return check
	}
	bus, watcher := true, true
	if runtime.GOOS == "linux" {
		bus, watcher = findWatcher(ctx)
	}
	switch {
	case !bus && !running:
		check.Health, check.Detail = api.Limited, "There is no session bus, and so no tray."
		check.Fix = "Start Errand from a desktop session, or answer cards with `errand cards`."
	case !watcher || running:
		check.Health, check.Detail = api.Limited, "This desktop shows no tray."
		check.Fix = "On GNOME, install the AppIndicator extension; elsewhere, use a panel that shows StatusNotifier items." + meanwhile
	default:
		check.Detail = "This desktop has a tray. Errand appears there when you start `errand`."
	}
	return check
}

// findWatcher looks for the session bus, without starting one, and for a tray on it.
func findWatcher(ctx context.Context) (bus, watcher bool) {
	ctx, cancel := context.WithTimeout(ctx, busPatience)
	defer cancel()
	conn, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil || conn.Auth(nil) != nil || conn.Hello() != nil {
		return false, false
	}
	err = conn.BusObject().CallWithContext(ctx, "org.freedesktop.DBus.NameHasOwner", 0, "org.kde.StatusNotifierWatcher").Store(&watcher)
	return err == nil, watcher
}
