//go:build !linux

package screen

import (
	"context"
	"runtime"

	"github.com/gen2brain/beeep"
)

// system is beeep alone, which reports no click and withdraws nothing.
type system struct{}

func (system) show(_ context.Context, note Note, icon func() string) error {
	path := icon()
	if path != forBeeep(runtime.GOOS, path) { // on Windows it stands in the same script as the text
		path = ""
	}
	if beeep.Notify(note.Title, forBeeep(runtime.GOOS, note.Body), path) != nil {
		return errRefused
	}
	return nil
}

func (system) close() {}
