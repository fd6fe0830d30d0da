package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"errand/backend/api"
	"errand/backend/client"
)

func instructionsCommand() *cobra.Command {
	const path = "/ui/instructions"
	save := func(ctx context.Context, c *client.Client, text, done string) error {
		if err := c.Do(ctx, http.MethodPut, path, map[string]string{"text": text}, nil); err != nil {
			return err
		}
		fmt.Println(done)
		return nil
	}
	show := &cobra.Command{Use: "show", Short: "Print them", Args: cobra.NoArgs}
	asJSON := show.Flags().Bool("json", false, "print one JSON object")
	show.RunE = connected(func(ctx context.Context, c *client.Client, _ []string) error {
		var standing struct {
			Text string `json:"text"`
		}
		switch err := c.Do(ctx, http.MethodGet, path, nil, &standing); {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(standing)
		case standing.Text == "":
			fmt.Fprintln(os.Stderr, "There are no standing instructions. Give some with `errand instructions set TEXT`.")
		default:
			say("%s", standing.Text)
		}
		return nil
	})
	set := &cobra.Command{Use: "set TEXT", Short: "Replace them. With - for the text, it is read from stdin", Args: cobra.MinimumNArgs(1)}
	set.RunE = connected(func(ctx context.Context, c *client.Client, args []string) (err error) {
		text := strings.Join(args, " ")
		if text == "-" {
			if text, err = pipedInstructions(); err != nil {
				return err
			}
		}
		if strings.TrimSpace(text) == "" {
			return api.Errorf(api.BadArgs, "The text is empty. To remove the instructions, use `errand instructions clear`.")
		}
		return save(ctx, c, text, "Saved the standing instructions.")
	})
	remove := &cobra.Command{Use: "clear", Short: "Remove them", Args: cobra.NoArgs, RunE: connected(func(ctx context.Context, c *client.Client, _ []string) error {
		return save(ctx, c, "", "Removed the standing instructions.")
	})}
	return group("instructions", "Your standing instructions, which every run of yours is told", show, set, remove)
}

func pipedInstructions() (string, error) {
	const most = 64 << 10 // far more than the backend takes
	data, err := io.ReadAll(unmarked(io.LimitReader(os.Stdin, most)))
	if err == nil && len(data) < most/2 && (!utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0) {
		err = api.Errorf(api.BadArgs, "That is not text in UTF-8. Save it as UTF-8.")
	}
	return string(data), err
}
