package launch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errand/backend/api"
	"errand/backend/internal/system/files"
)

// install makes a computer with these programs alone. Text that starts with "->" makes a link.
func install(t *testing.T, programs map[string]string) string {
	t.Helper()
	root := t.TempDir()
	t.Setenv("HOME", root)
	t.Setenv("PATH", filepath.Join(root, "bin"))
	for name, text := range programs {
		path := filepath.Join(root, name)
		err := files.Replace(path, []byte(text), 0o700)
		if target, isLink := strings.CutPrefix(text, "->"); isLink && err == nil && os.Remove(path) == nil {
			err = os.Symlink(target, path)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestFind(t *testing.T) {
	const snap = "#!/bin/sh\nexec /snap/bin/firefox \"$@\""
	for name, c := range map[string]struct {
		kind     Kind
		programs map[string]string
		path     string
		// want ends the program's path, or stands in the error.
		want string
	}{
		"Chromium before Chrome":       {Chromium, map[string]string{"bin/google-chrome": "", "bin/chromium": ""}, "", "bin/chromium"},
		"Brave is a Chromium":          {Chromium, map[string]string{"bin/firefox": "", "bin/brave-browser": ""}, "", "bin/brave-browser"},
		"a script that starts a Snap":  {Firefox, map[string]string{"bin/firefox": snap}, "", "is a Snap package"},
		"a link to snap":               {Chromium, map[string]string{"bin/chromium": "->snap", "bin/snap": ""}, "", "is a Snap package"},
		"a Flatpak off the PATH":       {Firefox, map[string]string{".local/share/flatpak/exports/bin/org.mozilla.firefox": ""}, "", "is a Flatpak package"},
		"a free one beside a Snap":     {Firefox, map[string]string{"bin/firefox": snap, "bin/firefox-esr": ""}, "", "bin/firefox-esr"},
		"a program that mentions Snap": {Firefox, map[string]string{"bin/firefox": "\x7fELF /snap/bin/"}, "", "bin/firefox"},
		"a named program":              {Firefox, map[string]string{"bin/firefox": "", "bin/nightly": ""}, "nightly", "bin/nightly"},
		"a named program is missing":   {Firefox, map[string]string{"bin/firefox": ""}, "nightly", "There is no program at nightly"},
	} {
		t.Run(name, func(t *testing.T) {
			root := install(t, c.programs)
			got, err := Find(c.kind, c.path)
			if got != filepath.Join(root, c.want) && (!api.HasCode(err, api.NoBrowser) || !strings.Contains(err.Error(), c.want)) {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
}

func TestFindWithNoBrowser(t *testing.T) {
	install(t, map[string]string{"bin/firefox": ""})
	if got, err := Find(Chromium, ""); !api.HasCode(err, api.NoBrowser) {
		t.Errorf("got %q, %v", got, err)
	}
}
