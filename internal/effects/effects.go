// Package effects groups an Action's Effects in the same way for the gate and for the commands that show its cards.
package effects

import (
	"slices"

	"errand/backend/api"
)

// Outside reports whether an Action changes something with no browser: by a tool, a command, a file, a note or a schedule.
func Outside(a api.Action) bool {
	return slices.Contains([]api.Effect{api.CallTool, api.RunCommand, api.WriteFile, api.Keep}, a.Effect)
}
