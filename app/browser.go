package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"errand/backend/client"
)

// ownBrowsers is what the backend says of the user's own browsers.
type ownBrowsers struct {
	Installs []struct {
		ID, Name, Registered, Problem, Page, Path, Note string
		Steps                                           []string
	}
	Profiles []struct {
		ID, Name, Kind, Problem string
		Port                    int
	}
	Problems []string
}

func browserCommand() *cobra.Command {
	unregister := &cobra.Command{
		Use: "unregister", Short: "Remove the native host from your browsers, and cut their links", Args: cobra.NoArgs,
		RunE: connected(func(ctx context.Context, c *client.Client, _ []string) error {
			err := c.Do(ctx, http.MethodPost, "/ui/own/unregister", nil, nil)
			if err == nil {
				say("Your browsers no longer reach Errand. Remove the extension on each one's page of extensions.")
			}
			return err
		}),
	}
	return group("browser", "Let Errand work in your own browser", registerCommand(), listBrowsersCommand(), unregister)
}

func registerCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "register [firefox|chrome|chromium|edge|brave]...",
		Short: "Register the native host, by default with every installed browser, and say how to install the extension",
		RunE: connected(func(ctx context.Context, c *client.Client, args []string) error {
			for i := range args {
				args[i] = strings.ToLower(args[i])
			}
			var own ownBrowsers
			if err := c.Do(ctx, http.MethodPost, "/ui/own/register", map[string][]string{"browsers": args}, &own); err != nil {
				return err
			}
			for _, in := range own.Installs {
				if len(args) > 0 && !slices.Contains(args, in.ID) {
					continue
				}
				say("%s is registered. To install the extension:", in.Name)
				say("  1. %s\n       %s\n  2. %s\n       %s", in.Steps[0], in.Page, in.Steps[1], in.Path)
				say("  %s\n", strings.TrimSpace(in.Note+" "+in.Problem))
			}
			say("A browser links while Errand is running. `errand browser list` shows which have.")
			return nil
		}),
	}
}

// browserRow is a line of `errand browser list`: an installed browser, or a linked profile.
type browserRow struct {
	Type    string `json:"type"`
	ID      string `json:"id"`
	Name    string `json:"name"`
	State   string `json:"state"`
	Problem string `json:"problem,omitempty"`
}

func listBrowsersCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List your browsers, and the profiles that are linked", Args: cobra.NoArgs}
	out := listing(cmd, "Errand found no browser.", "TYPE", "NAME", "STATE", "PROBLEM")
	add := func(row browserRow) { out.add(row, row.Type, row.Name, row.State, row.Problem) }
	cmd.RunE = connected(func(ctx context.Context, c *client.Client, _ []string) error {
		var own ownBrowsers
		if err := c.Do(ctx, http.MethodGet, "/ui/own", nil, &own); err != nil {
			return err
		}
		states := map[string]string{"yes": "registered", "no": "not registered", "elsewhere": "registered for another data folder"}
		for _, in := range own.Installs {
			add(browserRow{"browser", in.ID, in.Name, states[in.Registered], in.Problem})
		}
		for _, p := range own.Profiles {
			state := "linked"
			if p.Port != 0 {
				state = "attached"
			}
			add(browserRow{"profile", p.ID, p.Name, state, p.Problem})
		}
		for _, why := range own.Problems {
			fmt.Fprintln(os.Stderr, plain(why))
		}
		return out.end()
	})
	return cmd
}
