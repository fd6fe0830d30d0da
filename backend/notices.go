package backend

import (
	"context"
	"os"
	"os/exec"
	"time"

	"gorm.io/gorm"

	"errand/backend/internal/serve/localapi"
	"errand/backend/internal/serve/notices"
	"errand/backend/internal/serve/notices/screen"
	"errand/backend/internal/serve/notices/webhook"
	"errand/build"
)

// newNotices comes before the runner, which ends the runs that a crash has left.
func newNotices(ctx context.Context, conn *gorm.DB, p localapi.Parts, cache string) (*notices.Notifier, error) {
	return notices.New(ctx, notices.Config{
		DB: conn, History: p.History, Keys: p.Vault, Screen: screen.New(build.Icon, cache), Transport: webhook.NewTransport(),
		Zone: time.Local, Changed: p.Changes.Beat,
	})
}

// noticeWindow is where a click on a notice leads.
type noticeWindow struct {
	server        *localapi.Server
	program, home string
}

// Show starts the window where there is none, and no tray to open one.
func (w noticeWindow) Show(place string) bool {
	if shown := w.server.Show(place); shown || w.program == "" {
		return shown
	}
	window := exec.Command(w.program) //nolint:noctx // it is the user's from here on
	window.Env = append(os.Environ(), "ERRAND_HOME="+w.home)
	if window.Start() != nil {
		return false
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	go func() {
		defer cancel()
		_ = window.Wait() // it ends at once where there is no display
	}()
	for seen := w.server.Changes.Count(); !w.server.WindowOpen() && w.server.Changes.Wait(ctx, seen) == nil; {
		seen = w.server.Changes.Count()
	}
	return w.server.Show(place)
}
