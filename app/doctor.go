package main

import (
	"context"
	"net/http"
	"slices"

	"github.com/spf13/cobra"

	"errand/backend/api"
	"errand/backend/client"
)

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "doctor", Short: "Check browsers, extension, model, keychain and tray", Args: cobra.NoArgs}
	out := listing(cmd, "")
	cmd.RunE = connected(func(ctx context.Context, c *client.Client, _ []string) error {
		var checks []api.Check
		if err := c.Do(ctx, http.MethodGet, "/ui/doctor", nil, &checks); err != nil {
			return err
		}
		for _, check := range checks {
			if out.json {
				out.add(check)
				continue
			}
			say("%-4s  %s: %s", check.Health, check.Name, check.Detail)
			if check.Fix != "" {
				say("      %s", check.Fix)
			}
		}
		if slices.ContainsFunc(checks, func(c api.Check) bool { return c.Health == api.Broken }) {
			return exit(exitFailed)
		}
		return out.err
	})
	return cmd
}
