package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"runtime"
	"sync/atomic"

	"github.com/spf13/cobra"
	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/logger"
	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	desktop "github.com/wailsapp/wails/v2/pkg/runtime"

	"errand/backend"
	"errand/backend/api"
	"errand/backend/client"
	"errand/build"
)

func needDisplay() error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		return errors.New("there is no display for the window; use `errand serve --ui 127.0.0.1:0` or `errand run` instead")
	}
	return nil
}

func openWindow(ctx context.Context) error {
	if err := needDisplay(); err != nil {
		return err
	}
	c, err := connect(ctx)
	if err != nil {
		return err
	}
	w := &window{reconnect: connect}
	w.client.Store(c)
	defer func() { _ = w.client.Load().Close() }()
	if err := w.sit(ctx); api.HasCode(err, api.Busy) {
		fmt.Fprintln(os.Stderr, api.AsError(err).Message)
		return c.Do(ctx, http.MethodPost, "/ui/show", struct{}{}, nil)
	} else if err != nil {
		return err
	}
	return w.show(ctx)
}

func tryCommand() *cobra.Command {
	config := backend.Config{Temporary: true, ThrowAway: true, Notices: true}
	cmd := &cobra.Command{
		Use: "try", Short: "Open the window on a temporary data folder, a throw-away browser and the demo sites", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := needDisplay(); err != nil {
				return err
			}
			ctx := cmd.Context()
			return ownBackend(ctx, config, func(c *client.Client) error {
				// The browser comes up first, so that the window is in front. If it cannot, the window says why.
				_ = c.Do(ctx, http.MethodPost, "/ui/browser/open", map[string]string{"demo": "signup"}, nil)
				w := &window{}
				w.client.Store(c)
				return w.show(ctx)
			})
		},
	}
	cmd.Flags().StringVar(&config.Browser, "browser", "", "launch this `browser`: firefox or chromium")
	browserFlags(cmd.Flags(), &config)
	return cmd
}

// window is the native window. Its page reaches the backend through ServeHTTP.
type window struct {
	client atomic.Pointer[client.Client]
	// reconnect, if set, finds or starts a backend when this one has died.
	reconnect func(context.Context) (*client.Client, error)
	// wails is the context that Wails' functions need, once it has started.
	wails atomic.Pointer[context.Context]
}

// sit makes this the data folder's one window, which a later launch raises. If
// there is one already, that is raised, and the error is api.Busy. Wails' own
// lock needs a session bus on Linux, and ends the later launch with exit code 1.
func (w *window) sit(ctx context.Context) error {
	knocks, err := w.client.Load().Stream(ctx, http.MethodGet, "/ui/window", nil)
	if err != nil {
		return err
	}
	go func() {
		defer knocks.Close()
		for lines := bufio.NewScanner(knocks); lines.Scan(); {
			if started := w.wails.Load(); started != nil {
				if place := lines.Text(); place != "" {
					desktop.WindowExecJS(*started, fmt.Sprintf("location.hash = %q", place))
				}
				desktop.WindowUnminimise(*started)
				desktop.WindowShow(*started)
			}
		}
	}()
	return nil
}

// show opens the window, and returns when it is closed.
func (w *window) show(ctx context.Context) error {
	app := &options.App{
		Title: "Errand", Width: 1080, Height: 760, MinWidth: 720, MinHeight: 520,
		AssetServer:              &assetserver.Options{Handler: w.routes(ctx)},
		EnableDefaultContextMenu: true,
		LogLevelProduction:       logger.ERROR,
		Linux:                    &linux.Options{ProgramName: "errand", Icon: build.Icon, WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
		OnStartup: func(started context.Context) {
			w.wails.Store(&started)
			context.AfterFunc(ctx, func() { desktop.Quit(started) })
		},
	}
	if runtime.GOOS == "darwin" { // copy and paste work there only through a menu
		app.Menu = menu.NewMenuFromItems(menu.AppMenu(), menu.EditMenu(), menu.WindowMenu())
	}
	return wails.Run(app)
}
