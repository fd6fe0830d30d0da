package main

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"errand/backend/client"
)

func mcpCommand() *cobra.Command {
	var (
		flags      runFlags
		sets, loan string
	)
	cmd := &cobra.Command{
		Use: "mcp [--tools SET,…]", Short: "Serve the browser tools to an MCP client, on stdio", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			options := client.MCPOptions{Loan: loan, Sets: strings.FieldsFunc(strings.ToLower(sets), func(r rune) bool { return r == ',' || r == ' ' })}
			if len(options.Sets) == 0 {
				options.Sets = []string{"browse"}
			}
			if options.Planner, err = flags.choice(); err != nil {
				return err
			}
			if options.Files, err = flags.uploads(); err != nil {
				return err
			}
			ctx := cmd.Context()
			// Stdin is the client's, so no card can be answered here.
			return flags.withBackend(ctx, false, func(c *client.Client) error { return serveMCP(ctx, c, options) })
		},
	}
	cmd.Flags().StringVar(&sets, "tools", "browse", "the `sets` of tools: browse, extra, watch, inspect")
	flags.register(cmd.Flags())
	loanFlag(cmd, &loan)
	return cmd
}

func serveMCP(ctx context.Context, c *client.Client, options client.MCPOptions) error {
	server, err := c.MCP(ctx, options)
	if err != nil {
		return err
	}
	defer server.Close()
	ended := make(chan error, 2)
	go func() {
		if _, err := io.Copy(server, os.Stdin); err != nil { // the server has ended, and its last words are still to be passed on
			_, _ = io.Copy(io.Discard, os.Stdin)
		}
		ended <- nil
	}()
	go func() {
		_, _ = io.Copy(os.Stdout, server)
		ended <- errors.New("the backend has gone, or has ended this session; start the MCP server again")
	}()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
		return nil
	}
}
