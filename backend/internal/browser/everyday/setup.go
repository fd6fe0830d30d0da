package everyday

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"errand/backend/api"
	"errand/backend/internal/browser/host"
	"errand/backend/internal/browser/launch"
)

// Setup prepares the user's browsers to link to one data folder.
type Setup struct {
	// Program is the relay, and Home the data folder.
	Program, Home string
	// Barred keeps everyday browsers from a backend with a throw-away browser,
	// whose cards may be answered by a rule, and whose folder may not last.
	Barred bool
}

// Install is how far one brand of browser is set up.
type Install struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Kind string `json:"kind" enum:"chromium,firefox"`
	// Registered says whether its native host leads to this data folder, or to another.
	Registered host.State `json:"registered" enum:"no,yes,elsewhere"`
	// Problem says what will keep it from linking.
	Problem string `json:"problem,omitempty"`
	// Steps say how to install the extension, from its page of extensions Page, and the file or folder Path.
	Steps []string `json:"steps" nullable:"false"`
	Page  string   `json:"page"`
	Path  string   `json:"path"`
	// Note is what else to know of an extension that comes from no store.
	Note string `json:"note"`
}

func (s Setup) allowed() error {
	if s.Barred {
		return api.Errorf(api.BadArgs, "This Errand works in a throw-away browser alone. Start Errand the usual way to use your own.")
	}
	return nil
}

// armDir is the lasting folder that a browser loads the extension from.
func (s Setup) armDir(kind launch.Kind) string {
	return filepath.Join(s.Home, "extension", string(kind))
}

// List returns the browsers that are installed or registered.
func (s Setup) List() []Install {
	list := []Install{}
	for _, brand := range launch.Brands() {
		in := s.guide(brand)
		program, sandbox := brand.Find()
		if sandbox != "" {
			in.Problem = fmt.Sprintf("This %s is a %s package, whose sandbox may keep it from reaching Errand. If it does not link, install %[1]s from its maker's own package.", brand.Name, sandbox)
		}
		if in.Registered = host.StateOf(brand.ID, s.Home); program != "" || in.Registered != host.Unregistered {
			list = append(list, in)
		}
	}
	return list
}

func (s Setup) guide(brand launch.Brand) Install {
	in := Install{ID: brand.ID, Name: brand.Name, Kind: string(brand.Kind), Page: "chrome://extensions", Path: s.armDir(brand.Kind)}
	if brand.Kind == launch.Firefox {
		in.Page, in.Path = "about:debugging#/runtime/this-firefox", filepath.Join(in.Path, "manifest.json")
		in.Steps = []string{"Paste this into Firefox's address bar:", "Press “Load Temporary Add-on…”, and choose this file:"}
		in.Note = "The extension is in no store, so release Firefox drops it at each restart. Load it again then."
		return in
	}
	if brand.ID == "edge" || brand.ID == "brave" {
		in.Page = brand.ID + "://extensions"
	}
	in.Steps = []string{"Paste this into " + brand.Name + "'s address bar:", "Switch on “Developer mode”, press “Load unpacked”, and choose this folder:"}
	in.Note = "The extension is in no store, so it stays only while Developer mode is on. Load it in each profile that Errand may use."
	return in
}

// Register writes the extension's folders, and registers the native host for
// the brands with these ids, or with none named, for all that are installed.
func (s Setup) Register(ids ...string) error {
	if err := s.allowed(); err != nil {
		return err
	}
	for _, id := range ids {
		if !slices.ContainsFunc(launch.Brands(), func(b launch.Brand) bool { return b.ID == id }) {
			return api.Errorf(api.BadArgs, "Errand knows no browser %q. Use firefox, chrome, chromium, edge or brave.", id)
		}
	}
	if len(ids) == 0 {
		for _, in := range s.List() {
			ids = append(ids, in.ID)
		}
	}
	if len(ids) == 0 {
		return api.Errorf(api.NoBrowser, "Errand found no browser. If yours is in an unusual place, name it, as in `errand browser register firefox`.")
	}
	var err error
	for _, kind := range launch.Kinds() {
		err = errors.Join(err, launch.WriteArm(kind, s.armDir(kind)))
	}
	for _, id := range ids {
		err = errors.Join(err, host.Register(id, s.Program, s.Home))
	}
	if err != nil {
		return api.Errorf(api.Internal, "Errand could not write the browser's files (%v). Check that the folder is yours to write.", err)
	}
	return nil
}

// wasSetUp reports whether a browser was ever registered for this data folder, and may link to it.
func (s Setup) wasSetUp() bool {
	_, err := os.Stat(s.armDir(launch.Firefox))
	return err == nil && !s.Barred
}

// Refresh brings what was registered up to date, as Errand may have been updated or moved since.
func (s Setup) Refresh() {
	if !s.wasSetUp() {
		return
	}
	for _, brand := range launch.Brands() {
		if host.StateOf(brand.ID, s.Home) == host.Registered {
			_ = s.Register(brand.ID) // what was there stays, and registering again gives the reason
		}
	}
}

func (s Setup) unregister() error {
	var err error
	for _, brand := range launch.Brands() {
		err = errors.Join(err, host.Unregister(brand.ID, s.Home))
	}
	return err
}
