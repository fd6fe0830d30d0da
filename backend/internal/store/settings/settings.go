// Package settings keeps the user's choices. It holds no secret.
package settings

import "errand/backend/api"

// Settings are the user's choices. The zero value is the default of each.
type Settings struct {
	// Planner is the server that plans. Left empty, Errand runs ModelFile, or
	// else uses a server that it finds.
	Planner api.PlannerChoice `json:"planner"`
	// ModelFile is the GGUF file that Errand runs in a llama-server of its own.
	ModelFile string `json:"modelFile,omitempty"`
	// Browser is the one to launch. Left empty, it is the first that is installed.
	Browser string `json:"browser,omitempty" enum:"chromium,firefox"`
	// Search is the search engine: a name, or an address with %s. Left empty, it is DuckDuckGo.
	Search string `json:"search,omitempty"`
	// Theme is the window's: "light", "dark" or "system". Left empty, it is the system's.
	Theme string `json:"theme,omitempty"`
	// FirstRun is the step at which the first run goes on, or "done".
	FirstRun string `json:"firstRun,omitempty"`
	// Closing is "quit" if closing the window ends Errand. Else Errand stays in the tray.
	Closing string `json:"closing,omitempty"`
	// Rules are the user's standing decisions, oldest first.
	Rules []api.Rule `json:"rules,omitempty"`
	// Access limits runs by where they come from. A source that it lacks asks first.
	Access map[api.Source]api.Access `json:"access,omitempty"`
	// NoFlagging switches off the marking of page text that reads like instructions.
	NoFlagging bool `json:"noFlagging,omitempty"`
}
