package main

import (
	"context"
	"errors"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"errand/backend/api"
	"errand/backend/client"
)

func addServerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "add NAME (URL | -- COMMAND [ARGUMENT...])", Short: "Add a server, switched off",
		Example: "  errand server add notes -- npx -y @modelcontextprotocol/server-filesystem ~/Notes\n  errand server add tracker https://mcp.example.com/mcp --header Authorization",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 2 {
				return errors.New("give a name, and then a URL, or -- and a command")
			}
			return nil
		},
	}
	flags := cmd.Flags()
	env := flags.StringArrayP("env", "e", nil, "a variable as `NAME=VALUE`; with NAME alone, the value comes from the terminal or stdin")
	headers := flags.StringArrayP("header", "H", nil, "a header as `NAME:VALUE`; with NAME alone, likewise")
	folder := flags.String("cwd", "", "the `FOLDER` that the command starts in (default: your home)")
	timeout := flags.Int("timeout", 0, "how many `SECONDS` a call may take, up to 600 (default 30)")
	sse := flags.Bool("sse", false, "the URL speaks the older HTTP+SSE (default: if it ends in /sse)")
	asJSON := flags.Bool("json", false, "print the server as JSON, without its secrets")
	cmd.RunE = connected(func(ctx context.Context, c *client.Client, args []string) error {
		if *folder != "" && !strings.HasPrefix(*folder, "~") {
			whole, err := filepath.Abs(*folder)
			if err != nil {
				return err
			}
			*folder = whole
		}
		draft := map[string]any{"name": args[0], "words": args[1:], "folder": *folder, "timeout": *timeout}
		if len(args) == 2 && cmd.ArgsLenAtDash() < 0 { // a whole line in quotes
			draft["line"], draft["words"] = args[1], []string{}
		}
		if flags.Changed("sse") {
			draft["sse"] = *sse
		}
		var names []string
		var wanting []map[string]string
		pairs := func(given []string, between string) []map[string]string {
			all := []map[string]string{}
			for _, text := range given {
				name, value, whole := strings.Cut(text, between)
				if all = append(all, map[string]string{"name": name, "value": value}); !whole {
					names, wanting = append(names, "Value of "+name), append(wanting, all[len(all)-1])
				}
			}
			return all
		}
		draft["env"], draft["headers"] = pairs(*env, "="), pairs(*headers, ":")
		values, err := readSecrets(ctx, names...)
		if err != nil {
			return err
		}
		for i, pair := range wanting {
			pair["value"] = values[i]
		}
		var s outsideServer
		if err := withVault(ctx, c, func() error { return c.Do(ctx, http.MethodPost, "/ui/servers", draft, &s) }); err != nil {
			return err
		}
		defer remark("", append(s.Cautions, switchOnInWindow)...)
		if *asJSON {
			return printJSON(s.raw)
		}
		say("Added %s, switched off: %s", s.Name, oneLine(s.Line))
		return nil
	})
	return cmd
}

type serverOffer struct {
	ID       string   `json:"id"`
	Name     string   `json:"name"`
	From     []string `json:"from"`
	Line     string   `json:"line"`
	Left     []string `json:"left,omitempty"`
	Cautions []string `json:"cautions,omitempty"`
	Problem  string   `json:"problem,omitempty"`
	Have     string   `json:"have,omitempty"`
}

func (o serverOffer) state() string {
	switch {
	case o.Problem != "":
		return "faulty"
	case o.Have != "":
		return "here as " + o.Have
	}
	return "new"
}

func importServersCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "import [NAME...]", Short: "List the servers of Claude Code, Claude Desktop, Cursor, Codex and Kiro, or add those named",
	}
	all := cmd.Flags().Bool("all", false, "add each one that is new")
	from := cmd.Flags().String("file", "", "take them from this `FILE` instead, or with - from stdin")
	out := listing(cmd, "No server was found.", "NAME", "STATE", "FROM", "COMMAND OR URL")
	cmd.RunE = connected(func(ctx context.Context, c *client.Client, names []string) (err error) {
		var request struct {
			Text []byte   `json:"text,omitempty"`
			IDs  []string `json:"ids,omitempty"`
		}
		if cmd.Flags().Changed("file") {
			if request.Text, err = serverFile(*from); err != nil {
				return err
			}
		}
		var found struct {
			Offers []serverOffer
			Unread []string
		}
		if err := c.Do(ctx, http.MethodPost, "/ui/server-offers", request, &found); err != nil {
			return err
		}
		remark("", found.Unread...)
		adding, offers := *all || len(names) > 0, found.Offers
		if len(names) > 0 {
			if offers, err = namedOffers(offers, names); err != nil {
				return err
			}
		}
		added := func(o serverOffer) bool { return adding && o.Problem == "" && (o.Have == "" || len(names) > 0) }
		for _, o := range offers {
			if added(o) {
				request.IDs = append(request.IDs, o.ID)
			}
		}
		if len(request.IDs) > 0 {
			if err := withVault(ctx, c, func() error { return c.Do(ctx, http.MethodPost, "/ui/server-imports", request, nil) }); err != nil {
				return err
			}
			defer remark("", switchOnInWindow)
		} else if !adding && len(offers) > 0 {
			defer remark("", "Nothing was added. Name those that you want, or give --all.")
		}
		for _, o := range offers {
			out.add(o, o.Name, map[bool]string{true: "added", false: o.state()}[added(o)], strings.Join(o.From, ", "), o.Line)
		}
		err = out.end()
		for _, o := range offers {
			remark(o.Name+": ", append(o.Cautions, o.Problem)...)
			remark(o.Name+": Not carried over: ", o.Left...)
		}
		return err
	})
	return cmd
}

func namedOffers(offers []serverOffer, names []string) (named []serverOffer, _ error) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		at := slices.IndexFunc(offers, func(o serverOffer) bool { return o.Name == name && o.Problem == "" })
		if at < 0 {
			return nil, api.Errorf(api.NotFound, "No server named %q can be imported. With no name, this command lists them.", name)
		}
		named = append(named, offers[at])
	}
	return named, nil
}

func serverFile(path string) ([]byte, error) {
	const most = 1 << 20
	text, err := readInput(path, most+1)
	if len(text) > most {
		return nil, api.Errorf(api.TooLarge, "The file holds more than 1 MiB. Copy its mcpServers into a file of their own.")
	} else if err == nil && len(text) == 0 {
		return nil, api.Errorf(api.BadArgs, "The file is empty. Check that you named the right one.")
	}
	return text, err
}
