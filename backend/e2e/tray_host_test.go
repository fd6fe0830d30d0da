//go:build linux

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"
)

const watcherName = "org.kde.StatusNotifierWatcher"

// panel stands in for the desktop's tray: it takes the registrations that a real one would.
type panel struct {
	mu   sync.Mutex
	item string
}

func (p *panel) RegisterStatusNotifierItem(from dbus.Sender, _ string) *dbus.Error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.item = string(from)
	return nil
}

func (p *panel) registered() bool { return p.latest() != "" }

// latest returns the bus name of the item that registered last.
func (p *panel) latest() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.item
}

func (u user) startPanel(bus *dbus.Conn) *panel {
	p := &panel{}
	must(u.t, bus.Export(p, "/StatusNotifierWatcher", watcherName))
	_, err := bus.RequestName(watcherName, dbus.NameFlagDoNotQueue)
	must(u.t, err)
	return p
}

// trayItem is an app's real tray item, read and clicked over D-Bus as a panel does.
type trayItem struct {
	app  *job
	bus  *dbus.Conn
	name string
}

func trayOf(app *job, bus *dbus.Conn) trayItem {
	item := trayItem{app, bus, fmt.Sprintf("org.kde.StatusNotifierItem-%d-1", app.cmd.Process.Pid)}
	item.await("Quit")
	return item
}

// menuEntry is an item that is visible.
type menuEntry struct {
	id              int32
	label           string
	enabled, ticked bool
}

// entries reads the menu, with each submenu after its heading.
func (i trayItem) entries() (all []menuEntry) {
	type layout struct {
		ID         int32
		Properties map[string]dbus.Variant
		Children   []dbus.Variant
	}
	var walk func(layout)
	walk = func(l layout) {
		if l.Properties["visible"].Value() == false {
			return
		}
		if label, _ := l.Properties["label"].Value().(string); label != "" {
			all = append(all, menuEntry{l.ID, label, l.Properties["enabled"].Value() == true, l.Properties["toggle-state"].Value() == int32(1)})
		}
		for _, child := range l.Children {
			var below layout
			must(i.app.t, child.Store(&below))
			walk(below)
		}
	}
	var root layout
	if i.bus.Object(i.name, "/StatusNotifierItem/menu").Call("com.canonical.dbusmenu.GetLayout", 0, int32(0), int32(-1), []string{}).Store(new(uint32), &root) == nil {
		walk(root)
	}
	return all
}

func (i trayItem) String() string {
	var text strings.Builder
	for _, e := range i.entries() {
		text.WriteString(e.label + "\n")
	}
	return text.String()
}

func (i trayItem) find(label string) (menuEntry, bool) {
	all := i.entries()
	if at := slices.IndexFunc(all, func(e menuEntry) bool { return e.label == label }); at >= 0 {
		return all[at], true
	}
	return menuEntry{}, false
}

func (i trayItem) await(label string) (entry menuEntry) {
	i.app.t.Helper()
	var found bool
	if soon(func() bool { entry, found = i.find(label); return found || i.app.ended() }); !found {
		i.app.t.Fatalf("the menu has no %q:\n%s%s", label, i, i.app)
	}
	return entry
}

func (i trayItem) click(entry menuEntry) {
	// Quit may end the item before it replies.
	i.bus.Object(i.name, "/StatusNotifierItem/menu").Call("com.canonical.dbusmenu.Event", 0, entry.id, "clicked", dbus.MakeVariant(""), uint32(0))
}

func (i trayItem) press(label string) {
	i.app.t.Helper()
	i.click(i.await(label))
}

func (i trayItem) property(name string) string {
	value, err := i.bus.Object(i.name, "/StatusNotifierItem").GetProperty("org.kde.StatusNotifierItem." + name)
	must(i.app.t, err)
	return value.String()
}
