package main

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"

	desktop "github.com/wailsapp/wails/v2/pkg/runtime"
)

const (
	leastWidth, leastHeight = 720, 520
	// mostPixels is the width of an 8K screen.
	mostPixels = 7680
	sizeFile   = "window.json"
)

// windowSize is kept in the data folder. Width and Height are those of the window when it is not maximised.
type windowSize struct {
	Width     int  `json:"width"`
	Height    int  `json:"height"`
	Maximised bool `json:"maximised,omitempty"`
}

func (s windowSize) sound() bool {
	return s.Width >= leastWidth && s.Height >= leastHeight && s.Width <= mostPixels && s.Height <= mostPixels
}

func recallSize(home string) windowSize {
	if file, err := os.Open(filepath.Join(home, sizeFile)); err == nil {
		defer file.Close()
		var kept windowSize
		if json.NewDecoder(io.LimitReader(file, 1024)).Decode(&kept) == nil && kept.sound() {
			return kept
		}
	}
	return windowSize{Width: 1080, Height: 760}
}

// measured returns the size as the window has it now.
func (s windowSize) measured(wails context.Context) windowSize {
	if s.Maximised = desktop.WindowIsMaximised(wails); desktop.WindowIsNormal(wails) {
		s.Width, s.Height = desktop.WindowGetSize(wails)
	}
	return s
}

func (s windowSize) keep(home string) {
	if data, err := json.Marshal(s); err == nil && s.sound() {
		_ = os.WriteFile(filepath.Join(home, sizeFile), data, 0o600) // the usual size will do
	}
}
