package launch

import (
	"encoding/json"
	"errors"
	"path/filepath"

	"errand/backend/internal/system/files"
	"errand/extension"
)

// relayVariable names the relay's program in the browser's environment. Firefox
// has one native host manifest for all its profiles, so what is registered is
// a fixed script, and any number of Errands can share it.
const relayVariable = "ERRAND_RELAY"

// writeHost writes the native host's manifest, and the script that it names, into dir.
func writeHost(kind Kind, dir, scriptName, script string) (manifestFile string, err error) {
	scriptFile := filepath.Join(dir, scriptName)
	manifest := map[string]any{
		"name": extension.NativeHost, "description": "Links the Errand extension to the Errand app",
		"path": scriptFile, "type": "stdio",
	}
	if kind == Firefox {
		manifest["allowed_extensions"] = []string{extension.FirefoxID}
	} else {
		manifest["allowed_origins"] = []string{"chrome-extension://" + extension.ChromiumID + "/"}
	}
	data, err := json.MarshalIndent(manifest, "", "  ")
	if err != nil {
		return "", err
	}
	manifestFile = filepath.Join(dir, extension.NativeHost+".json")
	return manifestFile, errors.Join(files.Replace(scriptFile, []byte(script), 0o700), files.Replace(manifestFile, data, 0o600))
}
