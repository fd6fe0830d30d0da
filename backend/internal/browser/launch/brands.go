package launch

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// Brand is one maker's browser.
type Brand struct {
	ID, Name string
	Kind     Kind

	// commands are its names on the PATH. flatpak is its id as such a package.
	commands              []string
	flatpak, mac, windows string
}

// Brands returns the browsers that Errand knows, in order of preference within a kind.
func Brands() []Brand {
	return []Brand{
		{
			"firefox", "Firefox", Firefox, []string{"firefox", "firefox-esr"},
			"org.mozilla.firefox", "Firefox.app/Contents/MacOS/firefox", `Mozilla Firefox\firefox.exe`,
		},
		{
			"chromium", "Chromium", Chromium, []string{"chromium", "chromium-browser"},
			"org.chromium.Chromium", "Chromium.app/Contents/MacOS/Chromium", `Chromium\Application\chrome.exe`,
		},
		{
			"chrome", "Chrome", Chromium, []string{"google-chrome", "google-chrome-stable"},
			"com.google.Chrome", "Google Chrome.app/Contents/MacOS/Google Chrome", `Google\Chrome\Application\chrome.exe`,
		},
		{
			"edge", "Edge", Chromium, []string{"microsoft-edge", "microsoft-edge-stable"},
			"com.microsoft.Edge", "Microsoft Edge.app/Contents/MacOS/Microsoft Edge", `Microsoft\Edge\Application\msedge.exe`,
		},
		{
			"brave", "Brave", Chromium, []string{"brave-browser", "brave"},
			"com.brave.Browser", "Brave Browser.app/Contents/MacOS/Brave Browser", `BraveSoftware\Brave-Browser\Application\brave.exe`,
		},
	}
}

func (b Brand) candidates() []string {
	home := os.Getenv("HOME")
	path, roots := "", []string(nil)
	switch runtime.GOOS {
	case "darwin":
		path, roots = b.mac, []string{"/Applications", filepath.Join(home, "Applications")}
	case "windows":
		path, roots = b.windows, []string{os.Getenv("ProgramFiles"), os.Getenv("ProgramFiles(x86)"), os.Getenv("LocalAppData")}
	default: // Flatpak's launchers are seldom on the PATH
		path, roots = filepath.Join("flatpak", "exports", "bin", b.flatpak), []string{filepath.Join(home, ".local", "share"), "/var/lib"}
	}
	names := b.commands
	for _, root := range roots {
		names = append(names, filepath.Join(root, path))
	}
	return names
}

// Find returns the brand's program, or "" if it is not installed. If the only
// one is in a sandbox, that is named: "Snap" or "Flatpak".
func (b Brand) Find() (program, sandbox string) {
	for _, name := range b.candidates() {
		found, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		if program, sandbox = found, confinement(found); sandbox == "" {
			break
		}
	}
	return program, sandbox
}
