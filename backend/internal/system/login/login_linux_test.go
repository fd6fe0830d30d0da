package login

import (
	"encoding/xml"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var oddNames = []string{"plain", "two words", `q"uo'te`, `back\slash\`, "$HOME `id`", "100%f", "a=b;c&<d>", "line\nbreak", "größe 日本"}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// GLib starts the entry, as GNOME and Xfce do at login.
func TestTheDesktopStartsTheExactCommand(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	for _, name := range oddNames {
		program := filepath.Join(t.TempDir(), name)
		must(t, os.WriteFile(program, []byte("#!/bin/sh\nprintf '%s|' \"$@\"\n"), 0o700))
		must(t, Command{program, "--home", name}.Set(true))
		path, _ := entryPath()
		launch := exec.Command("gio", "launch", path)
		launch.Env = []string{"PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8", "HOME=" + t.TempDir(), "DBUS_SESSION_BUS_ADDRESS=unix:path=" + path + ".none"}
		if out, err := launch.CombinedOutput(); err != nil || string(out) != "--home|"+name+"|" {
			t.Errorf("%q: %v, and it got %q", name, err, out)
		}
	}
}

func TestALaunchAgentHoldsTheExactCommand(t *testing.T) {
	text, _ := Command(oddNames).launchAgent()
	var plist struct {
		Arguments []string `xml:"dict>array>string"`
	}
	if err := xml.Unmarshal([]byte(text), &plist); err != nil || !slices.Equal(plist.Arguments, oddNames) {
		t.Errorf("%v in %s", err, text)
	}
}

func TestOnlyItsOwnEntryCounts(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	mine, other := Command{"/bin/errand", "--home", "/a"}, Command{"/bin/errand", "--home", "/b"}
	want := func(when string, c Command, on bool) {
		t.Helper()
		if got, err := c.Enabled(); got != on || err != nil {
			t.Errorf("%s: %t, %v", when, got, err)
		}
	}
	want("at first", mine, false)
	must(t, mine.Set(true))
	want("another folder's", other, false)
	must(t, other.Set(false))
	want("after another was switched off", mine, true)

	path, _ := entryPath()
	text, _ := mine.entry()
	must(t, os.WriteFile(path, []byte(strings.Replace(text, "Terminal", "Hidden=true\nTerminal", 1)), 0o600))
	want("switched off in the desktop's settings", mine, false)
	must(t, mine.Set(true))
	must(t, mine.Set(false))
	if _, err := os.Stat(path); err == nil {
		t.Error("the entry stays")
	}
}
