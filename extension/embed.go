// Package extension holds the built browser arm. Its source is in src, and
// `make extension` rebuilds dist from it.
package extension

import (
	"embed"
	"strings"
)

// The names by which browsers know the arm and its native host.
const (
	ChromiumID = "coiifcgdmogfnpbapkamloaojhojceno"
	FirefoxID  = "arm@errand.invalid"
	NativeHost = "app.errand.relay"
)

// IsCaller reports whether a native host's arguments name the arm. Chromium
// passes the calling extension's origin; Firefox, the manifest's path and then its id.
func IsCaller(args []string) bool {
	if len(args) > 0 && strings.HasPrefix(args[0], "chrome-extension://") {
		return args[0] == "chrome-extension://"+ChromiumID+"/"
	}
	return len(args) > 1 && args[1] == FirefoxID
}

//go:embed dist
var dist embed.FS

// Files returns the arm's files by name, for "chromium" or "firefox".
func Files(browser string) (map[string][]byte, error) {
	entries, err := dist.ReadDir("dist")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, entry := range entries {
		name := entry.Name()
		if name == "manifest."+browser+".json" {
			name = "manifest.json"
		} else if strings.HasPrefix(name, "manifest.") {
			continue
		}
		if files[name], err = dist.ReadFile("dist/" + entry.Name()); err != nil {
			return nil, err
		}
	}
	return files, nil
}
