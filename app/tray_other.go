//go:build !linux

package main

import (
	"context"

	"fyne.io/systray"
)

// runTray gives the main thread to the tray, which macOS and Windows always have.
func runTray(ctx context.Context, build, follow func(), sighted func(showing bool)) {
	systray.Run(func() {
		build()
		sighted(true)
		go follow()
		context.AfterFunc(ctx, systray.Quit)
	}, nil)
}
