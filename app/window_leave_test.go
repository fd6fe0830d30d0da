package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestLeavingAsksBeforeItHidesErrandOrStopsARun(t *testing.T) {
	for _, c := range []struct {
		farewell
		closingQuits bool
		code         int32
		ask          bool
	}{
		{farewell{Way: closing, Tray: true}, false, exitStay, false},
		{farewell{Way: closing, Tray: true, Runs: 1}, false, exitStay, false},
		{farewell{Way: closing}, false, exitQuit, true},
		{farewell{Way: closing, Runs: 1}, false, exitStay, true},
		{farewell{Way: closing, Fetching: true}, false, exitStay, true},
		{farewell{Way: closing}, true, exitQuit, false},
		{farewell{Way: closing, Tray: true, Runs: 1}, true, exitStay, true},
		{farewell{Way: closing, Temporary: true}, false, exitQuit, false},
		{farewell{Way: closing, Temporary: true, Runs: 1}, false, exitQuit, true},
		{farewell{Way: quitting, Tray: true}, false, exitQuit, false},
		{farewell{Way: quitting, Tray: true, Runs: 1}, false, exitQuit, true},
	} {
		if code, ask := c.decide(c.closingQuits); code != c.code || ask != c.ask {
			t.Errorf("%+v: got %d, %t", c, code, ask)
		}
	}
}

func TestADamagedSizeIsIgnored(t *testing.T) {
	home := t.TempDir()
	usual := recallSize(home)
	for _, text := range []string{"", "null", `{"width":900`, `{"width":"900","height":600}`, `{"width":1e99,"height":600}`, `{"width":10,"height":10,"maximised":true}`} {
		if err := os.WriteFile(filepath.Join(home, sizeFile), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := recallSize(home); got != usual {
			t.Errorf("%s gave %+v", text, got)
		}
	}
}
