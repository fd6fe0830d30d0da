package launch

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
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

func (k Kind) candidates() []string {
	var names, mac, windows []string
	if k == Firefox {
		names = []string{"firefox", "firefox-esr"}
		mac = []string{"Firefox.app/Contents/MacOS/firefox"}
		windows = []string{`Mozilla Firefox\firefox.exe`}
	} else {
		names = []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge", "brave-browser"}
		for _, app := range []string{"Chromium", "Google Chrome", "Microsoft Edge", "Brave Browser"} {
			mac = append(mac, app+".app/Contents/MacOS/"+app)
		}
		windows = []string{
			`Chromium\Application\chrome.exe`, `Google\Chrome\Application\chrome.exe`,
			`Microsoft\Edge\Application\msedge.exe`, `BraveSoftware\Brave-Browser\Application\brave.exe`,
		}
	}
	under := func(paths []string, roots ...string) {
		for _, path := range paths {
			for _, root := range roots {
				names = append(names, filepath.Join(root, path))
			}
		}
	}
	switch runtime.GOOS {
	case "darwin":
		under(mac, "/Applications", filepath.Join(os.Getenv("HOME"), "Applications"))
	case "windows":
		under(windows, os.Getenv("ProgramFiles"), os.Getenv("ProgramFiles(x86)"), os.Getenv("LocalAppData"))
	}
	return names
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
	for _, name := range kind.candidates() {
		found, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		if confined = confinement(found); confined == "" {
			return found, nil
		}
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
	case strings.Contains(text, "flatpak run") || strings.Contains(target, "/flatpak/"):
		return "Flatpak"
	}
	return ""
}
