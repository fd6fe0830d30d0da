package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"errand/backend/client"
)

// modelStatus is what these commands need of /ui/model.
type modelStatus struct {
	Using, Problem string
	Servers        []struct {
		Kind, BaseURL string
		Models        []string
	}
	Offers []struct {
		ID                            string
		Bytes                         uint64
		Fits, Recommended, Downloaded bool
	}
	Setup *struct {
		Phase, Problem string
		Done, Total    uint64
	}
}

// modelRow is a line of `errand model list`.
type modelRow struct {
	Model string `json:"model"`
	Where string `json:"where"`
	State string `json:"state"`
}

func modelCommand() *cobra.Command {
	list := &cobra.Command{Use: "list", Short: "Show what is in use, what was found and what can be downloaded", Args: cobra.NoArgs}
	out := listing(list, "", "MODEL", "WHERE", "STATE")
	list.RunE = connected(func(ctx context.Context, c *client.Client, _ []string) error { return listModels(ctx, c, out) })
	download := &cobra.Command{
		Use: "download [ID]", Short: "Download a model and use it; with no ID, the one that suits this computer", Args: cobra.MaximumNArgs(1),
		RunE: connected(func(ctx context.Context, c *client.Client, args []string) error {
			return setUpModel(ctx, c, "download", map[string]string{"id": strings.Join(args, "")})
		}),
	}
	use := &cobra.Command{
		Use: "use FILE", Short: "Use a GGUF file of your own", Args: cobra.ExactArgs(1),
		RunE: connected(func(ctx context.Context, c *client.Client, args []string) error {
			path, err := filepath.Abs(args[0])
			if err != nil {
				return err
			}
			return setUpModel(ctx, c, "file", map[string]string{"path": path})
		}),
	}
	return group("model", "Choose the model that plans", list, download, use)
}

func listModels(ctx context.Context, c *client.Client, out *list) error {
	var status modelStatus
	if err := c.Do(ctx, http.MethodGet, "/ui/model", nil, &status); err != nil {
		return err
	}
	add := func(row modelRow) { out.add(row, row.Model, row.Where, row.State) }
	if status.Using != "" {
		add(modelRow{status.Using, "this computer", "in use"})
	}
	for _, server := range status.Servers {
		for _, model := range server.Models {
			add(modelRow{model, server.Kind + " at " + server.BaseURL, "found"})
		}
	}
	for _, offer := range status.Offers {
		state := "available"
		switch {
		case offer.Downloaded:
			state = "downloaded"
		case offer.Recommended:
			state = "recommended"
		case !offer.Fits:
			state = "too large"
		}
		add(modelRow{offer.ID, "Hugging Face, " + humanize.Bytes(offer.Bytes), state})
	}
	return out.end()
}

// setUpModel starts a download or an install, and shows its progress to the end.
func setUpModel(ctx context.Context, c *client.Client, route string, body any) error {
	if err := c.Do(ctx, http.MethodPost, "/ui/model/"+route, body, nil); err != nil {
		return err
	}
	var (
		change struct{ Revision int64 }
		shown  string
	)
	for {
		var status modelStatus
		err := errors.Join(
			c.Do(ctx, http.MethodGet, fmt.Sprint("/ui/changes?after=", change.Revision), nil, &change),
			c.Do(ctx, http.MethodGet, "/ui/model", nil, &status))
		switch setup := status.Setup; {
		case ctx.Err() != nil: // what has arrived stays, and the next download goes on from there
			return errors.Join(ctx.Err(), c.Do(context.WithoutCancel(ctx), http.MethodPost, "/ui/model/cancel", nil, nil))
		case err != nil:
			return err
		case setup == nil && status.Using == "":
			return errors.New(status.Problem)
		case setup == nil:
			say("Errand now plans with %s.", status.Using)
			return nil
		case setup.Problem != "":
			return errors.New(setup.Problem)
		default:
			line := setup.Phase
			if setup.Total > 0 {
				line += fmt.Sprintf(" %d%% of %s", setup.Done*20/setup.Total*5, humanize.Bytes(setup.Total))
			}
			if line != shown {
				fmt.Fprintln(os.Stderr, line)
			}
			shown = line
		}
	}
}
