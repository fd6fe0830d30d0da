//go:build linux

// Package e2e drives the built program as a user would, with real browsers, and
// judges it by what a site received. Only the model is faked.
package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// program is the binary under test: ERRAND_BIN, or one built for this run.
var program = os.Getenv("ERRAND_BIN")

func TestMain(m *testing.M) {
	serveMindIfAsked()
	if program == "" {
		dir, err := os.MkdirTemp("", "e2e-")
		if err != nil {
			panic(err)
		}
		defer os.RemoveAll(dir)
		program = filepath.Join(dir, "errand")
		if out, err := exec.Command("go", "build", "-tags", "desktop,production,webkit2_41", "-o", program, "errand/app").CombinedOutput(); err != nil {
			panic(fmt.Sprintf("%v\n%s", err, out))
		}
	}
	m.Run()
}

// patience bounds every wait. Only a failing test uses it up.
const patience = 2 * time.Minute

func soon(holds func() bool) bool {
	for limit := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(limit) {
			return false
		}
	}
	return true
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	if !soon(holds) {
		t.Fatalf("waited in vain until %s", what)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inBoth runs a test in each browser.
func inBoth(t *testing.T, test func(t *testing.T, browser string)) {
	in(t, test, "firefox", "chromium")
}

// inOneOrBoth is inBoth, but for Chromium alone under -short.
func inOneOrBoth(t *testing.T, test func(t *testing.T, browser string)) {
	if testing.Short() {
		in(t, test, "chromium")
	} else {
		inBoth(t, test)
	}
}

func in(t *testing.T, test func(*testing.T, string), browsers ...string) {
	t.Parallel()
	for _, browser := range browsers {
		t.Run(browser, func(t *testing.T) {
			t.Parallel()
			test(t, browser)
		})
	}
}
