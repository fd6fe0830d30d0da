// Package screen puts a notice on the desktop. It does not decide when, and a
// click on one can do nothing but call the function that came with it.
package screen

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gen2brain/beeep"
	"golang.org/x/image/draw"

	"errand/backend/internal/system/files"
)

const (
	appName = "Errand"
	// patience is how long the desktop may take to accept a notice.
	patience = 5 * time.Second
	// parting is how long it may take to withdraw them all, when Errand closes.
	parting = 500 * time.Millisecond
)

//nolint:staticcheck,revive // sentences for the user
var (
	errMissing = errors.New("This desktop shows no notices. Start a notification daemon, such as dunst, and try again.")
	errRefused = errors.New("The system did not show the notice. Allow Errand in its notification settings, and try again.")
	errSilent  = errors.New("The desktop did not answer in time. Restart its notification daemon, or sign in again.")
)

// beeep takes the app's name only through a package variable.
func init() { beeep.AppName = appName } //nolint:gochecknoinits // see above

// Note is one notice.
type Note struct {
	// Title must be Errand's own words. Body may be anybody's.
	Title, Body string
	// Low marks one that needs no attention.
	Low bool
	// Until keeps the notice up to that time. Stale takes it away sooner, once
	// closed, and Open is called on a click. Each works where the system can do it.
	Until time.Time
	Stale <-chan struct{}
	Open  func()
}

// Screen is this user's desktop.
type Screen struct {
	// icon returns the path of the app's icon, or "".
	icon func() string
	// turn holds a token while the system has a call, so that a hung one gathers no more.
	turn   chan struct{}
	system system
}

// New returns a Screen that keeps its icon, a PNG, in dir. It touches nothing before the first notice.
func New(icon []byte, dir string) *Screen {
	return &Screen{turn: make(chan struct{}, 1), icon: sync.OnceValue(func() string {
		path := filepath.Join(dir, "notice.png")
		small, err := shrunk(icon)
		if err != nil || os.MkdirAll(dir, 0o700) != nil || files.Replace(path, small, 0o600) != nil {
			return ""
		}
		return path
	})}
}

// shrunk is for the daemons that draw an icon as large as it is, and squeeze the text beside it.
func shrunk(icon []byte) ([]byte, error) {
	large, err := png.Decode(bytes.NewReader(icon))
	if err != nil {
		return nil, err
	}
	small := image.NewRGBA(image.Rect(0, 0, 64, 64))
	draw.BiLinear.Scale(small, small.Rect, large, large.Bounds(), draw.Src, nil)
	var out bytes.Buffer
	err = png.Encode(&out, small)
	return out.Bytes(), err
}

// Show returns within a few seconds whatever the desktop does. Its error is a sentence for the user.
func (s *Screen) Show(ctx context.Context, note Note) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		return errSilent
	}
	shown := make(chan error, 1)
	go func() { // beeep cannot be cancelled
		defer func() { <-s.turn }()
		shown <- s.system.show(ctx, note, s.icon)
	}()
	select {
	case err := <-shown:
		return err
	case <-ctx.Done():
		return errSilent
	}
}

// Close withdraws the notices that would go stale.
func (s *Screen) Close() {
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		s.system.close()
	}()
	select {
	case <-closed:
	case <-time.After(parting):
	}
}
