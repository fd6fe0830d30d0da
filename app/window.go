package main

import (
	"context"
	"crypto/sha256"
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
	home, err := client.DefaultHome()
	if err = errors.Join(err, needDisplay()); err != nil {
		return err
	}
	c, err := connect(ctx)
	if err != nil {
		return err
	}
	w := &window{reconnect: connect}
	w.client.Store(c)
	defer func() { _ = w.client.Load().Close() }()
	return w.show(ctx, fmt.Sprintf("errand-%.8x", sha256.Sum256([]byte(home))))
}

func tryCommand() *cobra.Command {
	config := backend.Config{Temporary: true, ThrowAway: true}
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
				return w.show(ctx, "")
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

// show opens the window, and returns when it is closed. Another window with
// the same instance name is raised instead.
func (w *window) show(ctx context.Context, instance string) error {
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
	if instance != "" {
		app.SingleInstanceLock = &options.SingleInstanceLock{UniqueId: instance, OnSecondInstanceLaunch: func(options.SecondInstanceData) {
			if started := w.wails.Load(); started != nil {
				desktop.WindowUnminimise(*started)
				desktop.WindowShow(*started)
			}
		}}
	}
	return wails.Run(app)
}
