package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"errand/backend/api"
	"errand/backend/client"
)

const maxCustomFile = 256 << 10

// customFile is that of /ui/custom-files.
type customFile struct {
	Data    []byte `json:"data"`
	Replace bool   `json:"replace,omitempty"`
}

// customReport is that of /ui/custom-trials.
type customReport struct {
	Sends []struct {
		Label string `json:"label"`
		Text  string `json:"text"`
	} `json:"sends"`
	Warnings     []string `json:"warnings,omitempty"`
	Ending       string   `json:"ending,omitempty"`
	Text         string   `json:"text,omitempty"`
	OK           bool     `json:"ok"`
	Milliseconds int64    `json:"milliseconds,omitempty"`
}

func customCommand() *cobra.Command {
	show := &cobra.Command{
		Use: "show NAME", Short: "Print a tool as a file that add takes, with dots for its secrets", Args: cobra.ExactArgs(1),
		RunE: connected(func(ctx context.Context, c *client.Client, args []string) error {
			var file customFile
			if err := c.Do(ctx, http.MethodGet, "/ui/custom-files/"+url.PathEscape(args[0]), nil, &file); err != nil {
				return err
			}
			say("%s", file.Data)
			return nil
		}),
	}
	remove := &cobra.Command{
		Use: "remove NAME", Short: "Erase a tool, its secrets and its Allow rules", Args: cobra.ExactArgs(1),
		RunE: connected(func(ctx context.Context, c *client.Client, args []string) error {
			if err := c.Do(ctx, http.MethodDelete, "/ui/custom-tools/"+url.PathEscape(args[0]), nil, nil); err != nil {
				return err
			}
			say("Removed %s.", args[0])
			return nil
		}),
	}
	return group("custom", "Make tools of your own from an HTTP request or a command", customListCommand(), customAddCommand(), show, customTestCommand(), remove)
}

func customListCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the custom tools", Args: cobra.NoArgs}
	out := listing(cmd, "There are no custom tools. Add one with `errand custom add FILE`, or in Settings.", "NAME", "DOES", "DESCRIPTION")
	cmd.RunE = connected(func(ctx context.Context, c *client.Client, _ []string) error {
		var tools []map[string]any
		if err := c.Do(ctx, http.MethodGet, "/ui/custom-tools", nil, &tools); err != nil {
			return err
		}
		for _, t := range tools {
			var does []any
			if request, is := t["request"].(map[string]any); is {
				does = []any{request["method"], request["url"]}
			} else if command, is := t["command"].(map[string]any); is {
				does, _ = command["args"].([]any)
			}
			out.add(t, fmt.Sprint(t["name"]), fmt.Sprintf("%.70s", fmt.Sprintln(does...)), fmt.Sprintf("%.70s", t["description"]))
		}
		return out.end()
	})
	return cmd
}

func customAddCommand() *cobra.Command {
	var file customFile
	cmd := &cobra.Command{
		Use: "add FILE", Short: "Add the tool that a JSON file describes; - reads stdin", Args: cobra.ExactArgs(1),
		Example: `  {"name": "weather", "description": "Get the weather in a city.", "parameters": [{"name": "city"}],
   "url": "https://api.example.com/weather?q={{city}}", "headers": {"Authorization": "Bearer KEY"}}`,
		RunE: connected(func(ctx context.Context, c *client.Client, args []string) (err error) {
			if file.Data, err = readCustomFile(args[0]); err != nil {
				return err
			}
			var added struct{ Name string }
			if err := c.Do(ctx, http.MethodPost, "/ui/custom-files", file, &added); err != nil {
				return err
			}
			say("Saved %s. Any secrets of its are in the vault, and need not stay in the file.", added.Name)
			return nil
		}),
	}
	cmd.Flags().BoolVar(&file.Replace, "replace", false, "put it in the place of a tool of the same name")
	return cmd
}

func readCustomFile(name string) ([]byte, error) {
	data, err := readInput(name, maxCustomFile+1)
	if len(data) > maxCustomFile {
		return nil, api.Errorf(api.TooLarge, "A tool's file may hold %d KiB at most.", maxCustomFile>>10)
	}
	return data, err
}

func customTestCommand() *cobra.Command {
	var dry, asJSON bool
	cmd := &cobra.Command{Use: "test NAME [PARAMETER=VALUE]...", Short: "Call a tool once, with no card, and show what came back", Args: cobra.MinimumNArgs(1)}
	cmd.Flags().BoolVar(&dry, "dry-run", false, "only show what would be sent")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	cmd.RunE = connected(func(ctx context.Context, c *client.Client, args []string) (err error) {
		values := map[string]string{}
		for _, pair := range args[1:] {
			name, value, is := strings.Cut(pair, "=")
			if _, twice := values[name]; !is || twice {
				return api.Errorf(api.BadArgs, "Give each value once, as PARAMETER=VALUE. Put one with spaces in quotes.")
			}
			values[name] = value
		}
		var report customReport
		if err = c.Do(ctx, http.MethodPost, "/ui/custom-trials", map[string]any{"was": args[0], "values": values, "send": !dry}, &report); err != nil {
			return err
		} else if asJSON {
			err = printJSON(report)
		} else {
			report.print()
		}
		if err == nil && !dry && !report.OK {
			return errors.New("the test failed")
		}
		return err
	})
	return cmd
}

func (r customReport) print() {
	for _, fact := range r.Sends {
		say("%-10s %s", fact.Label, strings.ReplaceAll(fact.Text, "\n", "\n"+strings.Repeat(" ", 11)))
	}
	for _, warning := range r.Warnings {
		say("%-10s %s", "Warning", warning)
	}
	if r.Ending != "" {
		say("\n%s", strings.TrimSpace(fmt.Sprintf("%s (%d ms)\n%s", r.Ending, r.Milliseconds, r.Text)))
	}
}
