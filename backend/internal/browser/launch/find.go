package launch

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"errand/backend/api"
)

// Kind is a family of browsers.
type Kind string

// The kinds that Errand launches.
const (
	Chromium Kind = "chromium"
	Firefox  Kind = "firefox"
)

// Kinds returns the kinds in order of preference: Chromium starts sooner.
func Kinds() []Kind { return []Kind{Chromium, Firefox} }

// Name returns the kind as a sentence spells it.
func (k Kind) Name() string {
	if k == Firefox {
		return "Firefox"
	}
	return "Chromium"
}

// Find returns the program of an installed browser: path, if that is given.
func Find(kind Kind, path string) (string, error) {
	if path != "" {
		found, err := exec.LookPath(path)
		if err != nil {
			return "", api.Errorf(api.NoBrowser, "There is no program at %s. Give --browser-path the %s program itself.", path, kind.Name())
		}
		return found, nil
	}
	confined := ""
	for _, brand := range Brands() {
		if brand.Kind != kind {
			continue
		}
		program, sandbox := brand.Find()
		if program != "" && sandbox == "" {
			return program, nil
		}
		confined = cmp.Or(confined, sandbox)
	}
	if confined != "" {
		return "", api.Errorf(api.NoBrowser, "The installed %s is a %s package, whose sandbox keeps it from reaching Errand. Install it from its maker's own package instead.", kind.Name(), confined)
	}
	return "", api.Errorf(api.NoBrowser, "%s is not installed. Install it, or name its program with --browser-path.", kind.Name())
}

// confinement returns "Snap" or "Flatpak" if program is, or only starts, such a package.
func confinement(program string) string {
	var start []byte
	if f, err := os.Open(program); err == nil {
		start, _ = io.ReadAll(io.LimitReader(f, 4096))
		_ = f.Close()
	}
	if !bytes.HasPrefix(start, []byte("#!")) {
		start = nil
	}
	target, _ := filepath.EvalSymlinks(program)
	switch text := program + " " + string(start); {
	case strings.Contains(text, "/snap/bin/") || filepath.Base(target) == "snap":
		return "Snap"
	case strings.Contains(text, "flatpak run") || strings.Contains(program+target, "/flatpak/"):
		return "Flatpak"
	}
	return ""
}
