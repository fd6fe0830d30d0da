package main

import (
	"context"
	"io"
	"net/http"
	"os"

	"github.com/spf13/cobra"

	"errand/backend/client"
)

func reportCommand() *cobra.Command {
	return &cobra.Command{
		Use: "report", Short: "Print a problem report that holds nothing private", Args: cobra.NoArgs,
		RunE: connected(func(ctx context.Context, c *client.Client, _ []string) error {
			text, err := c.Stream(ctx, http.MethodGet, "/ui/report", nil)
			if err != nil {
				return err
			}
			defer text.Close()
			_, err = io.Copy(os.Stdout, text)
			return err
		}),
	}
}
