//go:build cgo

package main

/*
#cgo pkg-config: gobject-2.0
#cgo LDFLAGS: -ldl
#define _GNU_SOURCE
#include <dlfcn.h>
#include <glib-object.h>

static gboolean reload(gpointer view) {
	void (*again)(gpointer) = dlsym(RTLD_DEFAULT, "webkit_web_view_reload");
	if (again) again(view);
	g_object_unref(view);
	return G_SOURCE_REMOVE;
}

// The pause keeps a page that dies as it loads from taking the whole processor.
static gboolean died(GSignalInvocationHint *hint, guint n, const GValue *values, gpointer data) {
	g_timeout_add(500, reload, g_value_dup_object(values));
	return TRUE;
}

// Wails keeps its web view to itself, so this listens to all of that type.
static void reload_when_dead(void) {
	GType view = g_type_from_name("WebKitWebView");
	guint signal = view ? g_signal_lookup("web-process-terminated", view) : 0;
	if (signal) g_signal_add_emission_hook(signal, 0, died, NULL, NULL);
}
*/
import "C"

// revivePage has the page load again if WebKit's process for it dies, as one
// may when a model takes all the memory. Call it once, when there is a page.
func revivePage() { C.reload_when_dead() }
