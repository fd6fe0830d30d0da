package launch

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"errand/backend/internal/system/files"
)

// A lasting profile lies in the data folder, and is there for its sign-ins. What
// a run types, and what a site echoes in a page or an address, is kept out of it.
// Firefox's settings for that are in firefox.prefs.

// forgetful are the settings by which Chromium saves no password, form or visit.
func forgetful() map[string]any {
	return map[string]any{
		"credentials_enable_service": false, "credentials_enable_autosignin": false,
		"autofill.profile_enabled": false, "autofill.credit_card_enabled": false,
		"history.saving_disabled": true,
		// What a page has preloaded has passed by the request guard.
		"net.network_prediction_options": 2,
	}
}

// setPreferences changes some of a Chromium profile's settings, named by dotted paths.
func setPreferences(profile string, settings map[string]any) error {
	file := filepath.Join(profile, "Default", "Preferences")
	var all map[string]any
	data, _ := os.ReadFile(file) // Chromium too starts afresh if it is missing or damaged
	decoder := json.NewDecoder(strings.NewReader(string(data)))
	if decoder.UseNumber(); decoder.Decode(&all) != nil || all == nil {
		all = map[string]any{}
	}
	for path, value := range settings {
		in, names := all, strings.Split(path, ".")
		for _, name := range names[:len(names)-1] {
			group, ok := in[name].(map[string]any)
			if !ok {
				group = map[string]any{}
			}
			in[name], in = group, group
		}
		in[names[len(names)-1]] = value
	}
	data, err := json.Marshal(all)
	if err != nil {
		return err
	}
	return files.Replace(file, data, 0o600)
}

// eraseTraces removes what no setting keeps a browser from writing: the open
// tabs, with their addresses and forms, and the address of each page with an
// icon. The browser must not be running.
func eraseTraces(profile string) (err error) {
	for _, name := range []string{"Default/Sessions", "Default/Favicons", "Default/Favicons-journal", "Default/Favicons-wal", "sessionstore.jsonlz4", "sessionstore-backups"} {
		err = errors.Join(err, os.RemoveAll(filepath.Join(profile, name)))
	}
	return err
}
