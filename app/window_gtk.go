//go:build linux && cgo

package main

/*
#cgo pkg-config: gtk+-3.0
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <gtk/gtk.h>

// libglvnd reads its list of drivers once. This process gets an empty one; WebKit's web process needs the real one.
static void load_no_egl_driver(void) {
	const char *list = "__EGL_VENDOR_LIBRARY_FILENAMES";
	void *egl = g_getenv(list) ? NULL : dlopen("libEGL.so.1", RTLD_LAZY);
	void *(*get_display)(void *) = egl ? dlsym(egl, "eglGetDisplay") : NULL;
	if (!get_display) return;
	g_setenv(list, "", TRUE);
	get_display(NULL);
	g_unsetenv(list);
}

static gboolean start_gtk(void) {
	g_set_prgname("errand");
	return gtk_init_check(NULL, NULL);
}

static gboolean prefers_dark(void) {
	gboolean dark = FALSE;
	g_object_get(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", &dark, NULL);
	return dark;
}

// The same test as WebKit's for prefers-color-scheme.
static gboolean theme_is_dark(void) {
	gchar *name = g_strdup(g_getenv("GTK_THEME"));
	if (!name) g_object_get(gtk_settings_get_default(), "gtk-theme-name", &name, NULL);
	gboolean dark = name && (g_str_has_suffix(name, "-dark") || g_str_has_suffix(name, "-Dark") || g_str_has_suffix(name, ":dark"));
	g_free(name);
	return dark;
}

static gboolean prefer_dark(gpointer dark) {
	if (prefers_dark() != GPOINTER_TO_INT(dark)) // setting it loads the whole theme again
		g_object_set(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", GPOINTER_TO_INT(dark), NULL);
	return G_SOURCE_REMOVE;
}

// This runs at once on GTK's thread, and from any other when that gets to it.
static void ask_for_dark(gboolean dark, gboolean here) {
	if (here) prefer_dark(GINT_TO_POINTER(dark));
	else g_idle_add(prefer_dark, GINT_TO_POINTER(dark));
}
*/
import "C"

import (
	"context"
	"errors"
	"os"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"
)

// startToolkit starts GTK ahead of Wails. Call loaded once WebKit's processes
// are up, so that a browser opened for a link has the user's own environment.
func startToolkit() (loaded func(), err error) {
	// The page is drawn in software. Left alone, GTK and WebKit load a GL driver all the same.
	// WEBKIT_WEB_RENDER_DEVICE_FILE would stop that too, but WebKit then reads none of GTK's settings.
	lean := map[string]string{"GDK_GL": "disable", "WEBKIT_DISABLE_DMABUF_RENDERER": "1", "JSC_useJIT": "0"}
	if session := os.Getenv("XDG_SESSION_TYPE"); os.Getenv("DISPLAY") != "" && session != "wayland" {
		lean["GDK_BACKEND"] = "x11" // as Wails would
	}
	for name, value := range lean {
		if _, set := os.LookupEnv(name); set {
			delete(lean, name)
		} else if err := os.Setenv(name, value); err != nil {
			return nil, err
		}
	}
	if _, ours := lean["GDK_GL"]; ours {
		C.load_no_egl_driver()
	}
	if C.start_gtk() == 0 {
		return nil, errors.New("the display does not answer; check DISPLAY, or use `errand serve --ui 127.0.0.1:0`")
	}
	return func() {
		for name := range lean {
			_ = os.Unsetenv(name) // the names are valid
		}
	}, nil
}

const (
	portal, portalPath = "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"
	portalSettings     = "org.freedesktop.portal.Settings"
	appearance, scheme = "org.freedesktop.appearance", "color-scheme"
	// portalPatience is how long the first paint waits for the desktop's colour scheme.
	portalPatience = 100 * time.Millisecond
)

// theme keeps GTK, and through it the page, dark or light. GTK 3 knows dark
// themes, but not the dark style that GNOME and KDE announce through the portal.
type theme struct {
	known chan struct{}

	mu                  sync.Mutex
	chosen              string
	gtkDark, portalDark bool
}

// watchTheme must be called on GTK's thread.
func watchTheme(ctx context.Context) *theme {
	t := &theme{known: make(chan struct{}), gtkDark: C.prefers_dark() != 0}
	go t.followPortal(ctx)
	return t
}

// start applies the user's choice on GTK's thread, and reports whether the page will be dark.
func (t *theme) start(chosen string) bool {
	select {
	case <-t.known:
	case <-time.After(portalPatience):
	}
	dark := t.change(C.TRUE, func() { t.chosen = chosen })
	return dark || (chosen != "light" && C.theme_is_dark() != 0)
}

func (t *theme) choose(chosen string) { t.change(C.FALSE, func() { t.chosen = chosen }) }

func (t *theme) change(here C.gboolean, edit func()) (dark bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if edit(); t.chosen == "" { // start will apply it
		return false
	}
	dark = t.chosen == "dark" || (t.chosen != "light" && (t.gtkDark || t.portalDark))
	C.ask_for_dark(map[bool]C.gboolean{true: C.TRUE}[dark], here)
	return dark
}

func (t *theme) followPortal(ctx context.Context) {
	known := sync.OnceFunc(func() { close(t.known) })
	defer known()
	conn, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil || conn.Auth(nil) != nil || conn.Hello() != nil {
		return
	}
	changes := make(chan *dbus.Signal, 8)
	conn.Signal(changes)
	_ = conn.AddMatchSignal(dbus.WithMatchInterface(portalSettings), dbus.WithMatchMember("SettingChanged"), dbus.WithMatchArg(0, appearance), dbus.WithMatchArg(1, scheme))
	for open := true; open; _, open = <-changes {
		var style uint32 // 1 is dark; with no portal it stays 0
		_ = conn.Object(portal, portalPath).CallWithContext(ctx, portalSettings+".Read", dbus.FlagNoAutoStart, appearance, scheme).Store(&style)
		t.change(C.FALSE, func() { t.portalDark = style == 1 })
		known()
	}
}
