package everyday_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"errand/backend/internal/browser/launch"
	"errand/backend/internal/browser/marionette"
	"errand/backend/internal/system/child"
	"errand/backend/internal/system/files"
	"errand/extension"
)

// browser is an everyday browser that the test has started, and works as its user would.
type browser interface {
	// open opens a tab, in front or behind.
	open(address string, front bool) tab
	popupAddress() string
	quit()
}

// tab evaluates an expression in a tab, and gives "" while it has no page to do so.
type tab struct {
	eval  func(expression string) string
	close func()
	// click clicks near the corner as a person would. Only Chromium's tabs have it.
	click func()
}

// starters start a browser on the user's one profile, with the extension from path installed.
var starters = map[string]func(t *testing.T, path string) browser{
	"chromium": func(t *testing.T, path string) browser { return startChromium(t, "chromium", path) },
	"firefox": func(t *testing.T, path string) browser {
		f := startFirefox(t, "everyday")
		f.connect()
		f.call("Addon:Install", map[string]any{"path": filepath.Dir(path), "temporary": true}, nil)
		return f
	},
}

func startProgram(t *testing.T, kind launch.Kind, prepare func(*exec.Cmd), args ...string) *child.Process {
	t.Helper()
	program, err := launch.Find(kind, "")
	must(t, err)
	cmd := exec.Command(program, append(args, "--headless", "about:blank")...)
	prepare(cmd)
	process, err := child.Start(cmd, "")
	must(t, err)
	t.Cleanup(process.Stop)
	return process
}

type chromium struct {
	*child.Process
	t    *testing.T
	out  *os.File
	in   *bufio.Reader
	last int
}

// startChromium starts Chromium on a folder of ~/.config. A new profile has the
// extensions as "Load unpacked" leaves them, so they are there after a restart too.
func startChromium(t *testing.T, folder, path string, flags ...string) *chromium {
	t.Helper()
	data := filepath.Join(os.Getenv("HOME"), ".config", folder)
	if file := filepath.Join(data, "Default", "Preferences"); !exists(file) {
		prefs, err := json.Marshal(map[string]any{"extensions": map[string]any{
			"ui":       map[string]any{"developer_mode": true},
			"settings": map[string]any{extension.ChromiumID: map[string]any{"location": 4, "path": path}},
		}})
		must(t, err)
		must(t, files.Replace(file, prefs, 0o600))
	}
	theirIn, ourOut, err := os.Pipe()
	must(t, err)
	ourIn, theirOut, err := os.Pipe()
	must(t, err)
	t.Cleanup(func() { _, _ = ourIn.Close(), ourOut.Close() })
	defer theirIn.Close()
	defer theirOut.Close()
	flags = append(flags, "--user-data-dir="+data, "--remote-debugging-pipe", "--no-first-run", "--password-store=basic",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-breakpad", "--no-pings",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	process := startProgram(t, launch.Chromium, func(cmd *exec.Cmd) { cmd.ExtraFiles = []*os.File{theirIn, theirOut} }, flags...)
	return &chromium{Process: process, t: t, out: ourOut, in: bufio.NewReader(ourIn)}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// call runs a DevTools command. A failed one leaves result as it is.
func (c *chromium) call(session, method string, params map[string]any, result any) {
	c.t.Helper()
	c.last++
	command, err := json.Marshal(struct {
		ID      int            `json:"id"`
		Session string         `json:"sessionId,omitempty"`
		Method  string         `json:"method"`
		Params  map[string]any `json:"params,omitempty"`
	}{c.last, session, method, params})
	must(c.t, err)
	_, err = c.out.Write(append(command, 0))
	must(c.t, err)
	for {
		line, err := c.in.ReadBytes(0)
		must(c.t, err)
		var reply struct {
			ID     int
			Result json.RawMessage
		}
		must(c.t, json.Unmarshal(line[:len(line)-1], &reply))
		if reply.ID == c.last {
			_ = json.Unmarshal(reply.Result, result)
			return
		}
	}
}

func (c *chromium) open(address string, front bool) tab {
	var opened struct{ TargetID, SessionID string }
	c.call("", "Target.createTarget", map[string]any{"url": address, "background": !front}, &opened)
	c.call("", "Target.attachToTarget", map[string]any{"targetId": opened.TargetID, "flatten": true}, &opened)
	return tab{
		eval: func(expression string) string {
			var reply struct{ Result struct{ Value string } }
			c.call(opened.SessionID, "Runtime.evaluate", map[string]any{"expression": "String(" + expression + ")"}, &reply)
			return reply.Result.Value
		},
		click: func() {
			for _, kind := range []string{"mousePressed", "mouseReleased"} {
				c.call(opened.SessionID, "Input.dispatchMouseEvent", map[string]any{"type": kind, "x": 20, "y": 10, "button": "left", "clickCount": 1}, nil)
			}
		},
		close: func() { c.call("", "Target.closeTarget", map[string]any{"targetId": opened.TargetID}, nil) },
	}
}

func (c *chromium) popupAddress() string {
	return "chrome-extension://" + extension.ChromiumID + "/popup.html"
}

// stopWorker stops the extension's service worker, as the browser may at any time.
func (c *chromium) stopWorker() {
	var all struct {
		TargetInfos []struct{ TargetID, Type, URL string }
	}
	c.call("", "Target.getTargets", nil, &all)
	for _, target := range all.TargetInfos {
		if target.Type == "service_worker" && strings.Contains(target.URL, extension.ChromiumID) {
			c.call("", "Target.closeTarget", map[string]any{"targetId": target.TargetID}, nil)
		}
	}
}

func (c *chromium) quit() {
	_, err := c.out.WriteString(`{"id":0,"method":"Browser.close"}` + "\x00")
	must(c.t, err)
	<-c.Done()
}

// firefoxUUID fixes the address of the extension's pages, which Firefox would draw at random.
const firefoxUUID = "6f1c2a70-3d0b-4c57-9a55-0e5b7d1f4a21"

type firefox struct {
	*child.Process
	t       *testing.T
	port    int
	session *marionette.Session
	// front is the tab that the test last opened in front.
	front string
}

// startFirefox starts Firefox with --marionette, on a port of its own choosing.
func startFirefox(t *testing.T, name string) *firefox {
	t.Helper()
	profile := filepath.Join(os.Getenv("HOME"), ".mozilla", "firefox", name)
	prefs := fmt.Appendf(quietPrefs(t), "user_pref(\"extensions.webextensions.uuids\", %q);\n", `{"`+extension.FirefoxID+`":"`+firefoxUUID+`"}`)
	must(t, files.Replace(filepath.Join(profile, "user.js"), prefs, 0o600))
	portFile := filepath.Join(profile, "MarionetteActivePort")
	must(t, os.RemoveAll(portFile))
	f := &firefox{t: t, Process: startProgram(t, launch.Firefox, func(cmd *exec.Cmd) {
		// Marionette reaches the extension's own pages only with system access.
		cmd.Env = append(os.Environ(), "MOZ_CRASHREPORTER_DISABLE=1", "MOZ_REMOTE_SETTINGS_DEVTOOLS=1", "MOZ_REMOTE_ALLOW_SYSTEM_ACCESS=1")
	}, "--profile", profile, "--no-remote", "--marionette")}
	await(t, "Firefox names its port", func() bool {
		text, _ := os.ReadFile(portFile)
		f.port, _ = strconv.Atoi(strings.TrimSpace(string(text)))
		return f.port != 0
	})
	return f
}

// easing matches the preferences with which a launched Firefox spares tabs that are out of sight.
var easing = regexp.MustCompile(`(?m)^.*(timeout|throttl|Priority|focusmanager|unloadOnLowMemory).*$`)

// quietPrefs keep Firefox from phoning home, and leave it an everyday one otherwise.
func quietPrefs(t *testing.T) (prefs []byte) {
	t.Helper()
	for _, file := range []string{"../launch/firefox.prefs", "../launch/throwaway.prefs"} {
		more, err := os.ReadFile(file)
		must(t, err)
		prefs = append(prefs, easing.ReplaceAll(more, nil)...)
	}
	return prefs
}

// connect takes Firefox's one Marionette session, once it is free.
func (f *firefox) connect() {
	await(f.t, "Marionette is free", func() bool {
		ctx, cancel := context.WithTimeout(f.t.Context(), patience)
		defer cancel()
		f.session, _ = marionette.Dial(ctx, f.port)
		return f.session != nil
	})
	f.t.Cleanup(f.session.Close)
}

func (f *firefox) call(command string, params map[string]any, result any) {
	f.t.Helper()
	ctx, cancel := context.WithTimeout(f.t.Context(), patience)
	defer cancel()
	must(f.t, f.session.Call(ctx, command, params, result))
}

func (f *firefox) open(address string, front bool) tab {
	var (
		handles []string
		opened  struct{ Handle string }
	)
	enter := func(handle string, focus bool) {
		f.call("WebDriver:SwitchToWindow", map[string]any{"handle": handle, "focus": focus}, nil)
	}
	f.call("WebDriver:GetWindowHandles", nil, &handles)
	enter(handles[0], false) // the current one may have been closed
	f.call("WebDriver:NewWindow", map[string]any{"type": "tab", "focus": front}, &opened)
	enter(opened.Handle, front)
	f.call("WebDriver:Navigate", map[string]any{"url": address}, nil)
	if front {
		f.front = opened.Handle
	} else if f.front != "" {
		enter(f.front, true) // opening a tab behind brings Marionette's current one forward
	}
	return tab{
		eval: func(expression string) string {
			var reply struct{ Value string }
			enter(opened.Handle, false)
			_ = f.session.Call(f.t.Context(), "WebDriver:ExecuteScript", map[string]any{"script": "return String(" + expression + ")"}, &reply)
			return reply.Value
		},
		close: func() {
			enter(opened.Handle, false)
			f.call("WebDriver:CloseWindow", nil, nil)
		},
	}
}

func (f *firefox) popupAddress() string { return "moz-extension://" + firefoxUUID + "/popup.html" }

func (f *firefox) quit() {
	f.call("Marionette:Quit", map[string]any{"flags": []string{"eForceQuit"}}, nil)
	<-f.Done()
}

// popup is the button's popup. It is opened in a tab behind the page, where it finds the same page in front.
type popup struct {
	tab
	t *testing.T
}

// openPopup tries until the extension has loaded. Before that, its address shows an error.
func openPopup(t *testing.T, b browser) (p popup) {
	t.Helper()
	await(t, "the popup opens", func() bool {
		p = popup{b.open(b.popupAddress(), false), t}
		await(t, "a page has loaded", func() bool { return p.eval(`location.href != "about:blank" && document.readyState`) == "complete" })
		if p.eval("document.title") == "Errand" {
			return true
		}
		p.close()
		return false
	})
	return p
}

func (p popup) says(text string) {
	p.t.Helper()
	said := ""
	defer func() {
		if !strings.Contains(said, text) {
			p.t.Logf("the popup said %q", said)
		}
	}()
	await(p.t, "the popup says "+text, func() bool {
		said = p.eval("document.body.innerText")
		return strings.Contains(said, text)
	})
}

func (p popup) click(id string) { p.eval(fmt.Sprintf("document.getElementById(%q).click()", id)) }

func (p popup) fill(id, text string) {
	p.eval(fmt.Sprintf(`(document.getElementById(%q).value = %q, document.dispatchEvent(new Event("input")))`, id, text))
}
