package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"errand/backend/api"
	"errand/backend/client"
)

// mostExportBytes is one more than the backend takes, so that it can say that a file is too large.
const mostExportBytes = 10<<20 + 1

type importRemark struct {
	Row          int
	Origin, Text string
}

type importReport struct {
	Saved, Known   int
	Skipped, Check []importRemark
	Notes          []string
}

func importLoginsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "import FILE", Short: "Save the logins of a CSV export from Firefox, Chrome, Bitwarden or 1Password", Args: cobra.ExactArgs(1)}
	asJSON := cmd.Flags().Bool("json", false, "print the report as JSON")
	cmd.RunE = connected(func(ctx context.Context, c *client.Client, args []string) error {
		data, err := readExport(args[0])
		if err != nil {
			return err
		}
		if err := needVault(ctx, c); err != nil {
			return err
		}
		var (
			whole  json.RawMessage
			report importReport
		)
		if err := c.Do(ctx, http.MethodPost, "/ui/login-import", map[string][]byte{"data": data}, &whole); err != nil {
			return err
		}
		if err = json.Unmarshal(whole, &report); err == nil && *asJSON {
			err = printJSON(whole)
		} else if err == nil {
			report.print()
		}
		if args[0] != "-" {
			fmt.Fprintf(os.Stderr, "%s holds your passwords as plain text. When you are done with it, delete it and empty the trash.\n", oneLine(args[0]))
		}
		if err == nil && report.Saved+report.Known == 0 {
			return exit(exitFailed)
		}
		return err
	})
	return cmd
}

func readExport(name string) ([]byte, error) {
	data, err := readInput(name, mostExportBytes)
	if err != nil {
		return nil, api.Errorf(api.BadArgs, "The export cannot be read (%v). Check the path.", err)
	}
	return data, nil
}

func (r importReport) print() {
	say("Saved %s; %d there already, %d skipped.", english.Plural(r.Saved, "login", ""), r.Known, len(r.Skipped))
	remarks := func(verb string, all []importRemark) {
		for _, remark := range all {
			if remark.Origin != "" {
				remark.Origin = " (" + remark.Origin + ")"
			}
			say("%s row %d%s: %s", verb, remark.Row, remark.Origin, remark.Text)
		}
	}
	remarks("Skipped", r.Skipped)
	remarks("Check", r.Check)
	for _, note := range r.Notes {
		say("%s", note)
	}
}
