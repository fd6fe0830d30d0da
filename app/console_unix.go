//go:build unix

package main

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"
	"golang.org/x/term"
)

// joinConsole has nothing to do: a process inherits its terminal.
func joinConsole(func()) {}

// alert shows why the app did not open, or has ended, if no terminal does, as after a start from the
// menu. It is a notice and no dialog, so that a script which started Errand is not held up.
func alert(message string) {
	if term.IsTerminal(int(os.Stderr.Fd())) {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	// If these fail, there is no other way to tell.
	if runtime.GOOS == "darwin" {
		const script = "on run argv\ndisplay notification (item 1 of argv) with title \"Errand\"\nend run"
		_ = exec.CommandContext(ctx, "osascript", "-e", script, "--", message).Run()
		return
	}
	bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil || bus.Auth(nil) != nil || bus.Hello() != nil {
		return
	}
	const daemon, untilDismissed = "org.freedesktop.Notifications", int32(0)
	text := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(strings.ToValidUTF8(message, "?"))
	bus.Object(daemon, "/org/freedesktop/Notifications").CallWithContext(ctx, daemon+".Notify", 0,
		"Errand", uint32(0), "errand", "Errand", text, []string{}, map[string]dbus.Variant{}, untilDismissed)
}
