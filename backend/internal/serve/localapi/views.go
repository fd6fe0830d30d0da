package localapi

import (
	"errand/backend/api"
	"errand/backend/internal/browser/everyday"
	"errand/backend/internal/work/demo"
)

// The types in this file serve the window alone, and may change in any release.

// Revision counts the changes to anything that the window shows.
type Revision struct {
	Revision int64 `json:"revision"`
}

// About describes the backend.
type About struct {
	Version string `json:"version"`
	// Home is the data folder. Temporary marks one that is erased on exit.
	Home      string `json:"home"`
	Temporary bool   `json:"temporary"`
	// Vault says where the master key is: "keychain" and "passphrase" when it
	// is at hand, "locked" when a passphrase would open it, "unavailable" when
	// its keychain does not answer, "none" when a passphrase would create it,
	// and "temporary" when it lives in memory alone.
	Vault string      `json:"vault" enum:"keychain,passphrase,locked,unavailable,none,temporary"`
	Demos []demo.Demo `json:"demos" nullable:"false"`
}

// Browser is the state of the browser that Errand launches, and the tabs of every linked one.
type Browser struct {
	// Installed lists the kinds found on this computer.
	Installed []string `json:"installed" nullable:"false" enum:"chromium,firefox"`
	// Kind is the one that is open, or would be opened.
	Kind    string `json:"kind,omitempty" enum:"chromium,firefox"`
	Running bool   `json:"running"`
	// Problem says why none can be opened, and what to do.
	Problem string `json:"problem,omitempty"`
	// Profiles are those of the user's own browsers that are linked.
	Profiles []Profile `json:"profiles" nullable:"false"`
	// Tabs are the web pages that are open, the one used last first.
	Tabs []Tab `json:"tabs" nullable:"false"`
}

// Profile is a linked profile of one of the user's own browsers.
type Profile struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Kind string `json:"kind" enum:"chromium,firefox"`
	// Port is that of the Marionette that Errand is attached to.
	Port int `json:"port,omitempty"`
	// Problem says why its input is not trusted.
	Problem string `json:"problem,omitempty"`
}

// Tab is an open web page.
type Tab struct {
	ID int `json:"id"`
	// Profile is the id of its profile, and empty in the browser that Errand launches.
	Profile string `json:"profile,omitempty"`
	Title   string `json:"title"`
	URL     string `json:"url"`
	Site    string `json:"site"`
	// Shared is set while MCP clients may use it.
	Shared bool `json:"shared,omitempty"`

	usedAt float64
}

// OwnBrowsers says how far the user's own browsers are set up.
type OwnBrowsers struct {
	// Barred is set if this backend uses none of them.
	Barred   bool               `json:"barred"`
	Installs []everyday.Install `json:"installs" nullable:"false"`
	Profiles []Profile          `json:"profiles" nullable:"false"`
	// Problems say why an extension that called in was refused.
	Problems []string `json:"problems" nullable:"false"`
}

// Registration names browsers by their ids, or with none, all that are installed.
type Registration struct {
	Browsers []string `json:"browsers,omitempty" maxItems:"10"`
}

// ProfileName is a profile's new name.
type ProfileName struct {
	Name string `json:"name"`
}

// Attachment is the user's word that Errand may attach to the Firefox on a port.
type Attachment struct {
	Port int `json:"port" minimum:"1" maximum:"65535"`
}

// TabRef names a tab. With no Profile, it is one of the browser that Errand launches.
type TabRef struct {
	Profile string `json:"profile,omitempty"`
	TabID   int    `json:"tabId"`
}

// OpenRequest opens the browser: on URL, on a demo, or on an empty tab.
type OpenRequest struct {
	URL  string `json:"url,omitempty"`
	Demo string `json:"demo,omitempty"`
	// Profile names a linked profile to open the tab in.
	Profile string `json:"profile,omitempty"`
}

// Opened names the tab that an OpenRequest opened.
type Opened struct {
	TabID int `json:"tabId"`
}

// Choices are the settings that the window edits directly.
type Choices struct {
	Planner api.PlannerChoice `json:"planner"`
	Browser string            `json:"browser,omitempty" enum:"chromium,firefox"`
	// Search is "duckduckgo", "bing", "brave", "google", or an address with %s.
	Search string `json:"search,omitempty"`
}

// Passphrase unlocks the vault.
type Passphrase struct {
	Passphrase string `json:"passphrase" maxLength:"1024"`
}

// ModelDownload names an offer, or with no ID, the recommended one.
type ModelDownload struct {
	ID string `json:"id"`
}

// ModelFile names a GGUF file.
type ModelFile struct {
	Path string `json:"path"`
}

// ModelTest names the planner to try, or none for the one in use.
type ModelTest struct {
	Planner *api.PlannerChoice `json:"planner,omitempty"`
}

// Message is a sentence for the user.
type Message struct {
	Message string `json:"message"`
}
