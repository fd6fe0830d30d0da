//go:build unix

package login

import (
	"encoding/xml"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"errand/backend/internal/system/lazy"
)

// switchedOff matches what a desktop's own settings write into an entry.
var switchedOff = lazy.Regexp(`(?m)^(Hidden\s*=\s*true|X-GNOME-Autostart-enabled\s*=\s*false)\s*$`)

func entryPath() (string, error) {
	if runtime.GOOS == "darwin" {
		home, err := os.UserHomeDir()
		return filepath.Join(home, "Library", "LaunchAgents", "app.errand.login.plist"), err
	}
	config, err := os.UserConfigDir()
	return filepath.Join(config, "autostart", "errand.desktop"), err
}

// entry returns the file's text, and the part of it that names the command.
func (c Command) entry() (text, command string) {
	if runtime.GOOS == "darwin" {
		return c.launchAgent()
	}
	return c.desktopEntry()
}

func (c Command) desktopEntry() (text, command string) {
	// An argument is quoted, then escaped again as a string, and % would start a field code.
	escape := strings.NewReplacer(`\`, `\\\\`, `"`, `\\"`, "`", "\\\\`", `$`, `\\$`, `%`, `%%`, "\n", `\n`, "\r", `\r`, "\t", `\t`)
	quoted := make([]string, len(c))
	for i, word := range c {
		quoted[i] = `"` + escape.Replace(word) + `"`
	}
	command = "Exec=" + strings.Join(quoted, " ") + "\n"
	if strings.ContainsAny(c[0], "%=") { // desktops look the program up before they undo %%
		command = `Exec=/bin/sh -c "exec \\"\\$0\\" \\"\\$@\\"" ` + strings.TrimPrefix(command, "Exec=")
	}
	// With TryExec, a desktop passes over the entry once Errand has been uninstalled.
	present := "TryExec=" + strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`, "\t", `\t`).Replace(c[0]) + "\n"
	return "[Desktop Entry]\nType=Application\nName=Errand\nComment=Keeps Errand in the tray\nIcon=errand\nTerminal=false\n" + present + command, command
}

func (c Command) launchAgent() (text, command string) {
	var list strings.Builder
	for _, word := range c {
		list.WriteString("<string>")
		_ = xml.EscapeText(&list, []byte(word)) // a Builder cannot fail
		list.WriteString("</string>")
	}
	command = "<array>" + list.String() + "</array>"
	return xml.Header + `<plist version="1.0"><dict>
<key>Label</key><string>app.errand.login</string>
<key>ProgramArguments</key>` + command + `
<key>RunAtLoad</key><true/>
<key>LimitLoadToSessionType</key><string>Aqua</string>
<key>ProcessType</key><string>Interactive</string>
<key>AssociatedBundleIdentifiers</key><string>app.errand.Errand</string>
</dict></plist>
`, command
}

func (c Command) enabled() (bool, error) {
	path, err := entryPath()
	if err != nil {
		return false, err
	}
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	_, command := c.entry()
	return strings.Contains(string(text), command) && !switchedOff().Match(text), err
}

func (c Command) enable() error {
	path, err := entryPath()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return err
	}
	text, _ := c.entry()
	return os.WriteFile(path, []byte(text), 0o600)
}

func disable() error {
	path, err := entryPath()
	if err != nil {
		return err
	}
	return os.Remove(path)
}
