package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"errand/backend/api"
	"errand/backend/client"
	"errand/internal/bounds"
)

func runCommand() *cobra.Command {
	var (
		flags     runFlags
		req       api.RunRequest
		signedOut bool
		attached  []string
	)
	cmd := &cobra.Command{
		Use:     "run [--url URL] [--attach FILE]… [--folder DIR] [--keep NAME] GOAL",
		Short:   "Run one goal",
		Example: `  errand run --url shop.example "What does the kettle cost?"`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if req.Planner, err = flags.choice(); err != nil {
				return err
			}
			if req.Files, err = flags.uploads(); err != nil {
				return err
			}
			if cmd.Flags().Changed("folder") {
				if req.Folder, err = folderOf(req.Folder); err != nil {
					return err
				}
			}
			if signedOut && len(attached) > 0 {
				return api.Errorf(api.BadArgs, "A signed-out run has no files. Leave out --attach or --signed-out.")
			}
			if err := cmp.Or(bounds.CheckAttached(len(attached)), checkFiles(attached)); err != nil {
				return err
			}
			if cmd.Flags().Changed("keep") {
				req.Keep = cmp.Or(req.Keep, " ") // an empty name is refused like a blank one
				if err := flags.needHome("A routine would be lost with it"); err != nil {
					return err
				}
			}
			if req.Goal = strings.Join(args, " "); signedOut {
				req.Profile = api.SignedOut
			}
			ctx := cmd.Context()
			return flags.withBackend(ctx, atTerminal(), func(c *client.Client) (err error) {
				if len(attached) == 0 && req.Folder == "" { // a routine knows nothing of this goal's files
					req = offered(ctx, c, req, &flags)
				}
				if req.Attach, err = attach(ctx, c, attached); err != nil || ctx.Err() != nil {
					return cmp.Or(ctx.Err(), err)
				}
				return runGoal(ctx, c, req, flags.json)
			})
		},
	}
	cmd.Flags().StringVar(&req.URL, "url", "", "the `address` to start on")
	cmd.Flags().StringVar(&req.Keep, "keep", "", "keep the run, if it is done, as a routine of this `name`")
	cmd.Flags().StringVar(&req.Profile, "profile", "", "the `name` of a linked browser profile to work in")
	cmd.Flags().BoolVar(&signedOut, "signed-out", false, "research on any public site, in an empty browser with none of your sign-ins")
	cmd.Flags().StringArrayVar(&attached, "attach", nil, "copy this `file` into the Space, and give it to the goal; may be repeated")
	cmd.Flags().StringVar(&req.Folder, "folder", "", "the `folder` whose files the run may read and change, and where its commands run")
	cmd.MarkFlagsMutuallyExclusive("profile", "signed-out")
	flags.register(cmd.Flags())
	loanFlag(cmd, &req.Loan)
	return cmd
}

// folderOf returns the folder of --folder, as the backend can find it from its own working folder.
func folderOf(typed string) (string, error) {
	if strings.TrimSpace(typed) == "" { // as a variable that is not set leaves it
		return "", api.Errorf(api.BadArgs, "--folder needs a folder. For the one that you are in, give a dot.")
	} else if strings.HasPrefix(typed, "~") { // no shell expands it after "--folder="
		return typed, nil
	}
	return filepath.Abs(typed)
}

func runGoal(ctx context.Context, c *client.Client, req api.RunRequest, asJSON bool) error {
	var run api.Run
	err := followRun(ctx, c, asJSON, func(ctx context.Context) (_ api.Run, err error) {
		run, err = c.Start(ctx, req)
		return run, err
	})
	if err != nil {
		return err
	}
	return tellOfRoutines(context.WithoutCancel(ctx), c, run.ID, req)
}

// followRun starts a run and follows it to its end. When ctx ends it stops the run, and still reports how that ended.
func followRun(ctx context.Context, c *client.Client, asJSON bool, start func(context.Context) (api.Run, error)) error {
	return followAfter(ctx, c, asJSON, 0, start)
}

// followAfter is followRun without the events up to the one numbered after.
func followAfter(ctx context.Context, c *client.Client, asJSON bool, after int64, start func(context.Context) (api.Run, error)) error {
	if err := unlockVault(ctx, c); err != nil {
		return err
	}
	lasting := context.WithoutCancel(ctx)
	run, err := start(lasting)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _, _ = c.Stop(lasting, run.ID) })() // the events say what came of it
	asker := newAsker(c)
	for event, err := range c.Events(lasting, run.ID) {
		if err != nil {
			return err
		} else if event.Seq <= after {
			continue
		}
		asker.hear(lasting, event)
		if asJSON {
			err = printJSON(event)
		} else {
			printEvent(event)
		}
		if err != nil {
			return err
		}
		run.Status = event.Status
	}
	return exitFor(run.Status)
}

// exitFor returns what gives a command the exit code for an ending.
func exitFor(status api.Status) error {
	switch status {
	case api.Done:
		return nil
	case api.Denied:
		return exit(exitDenied)
	default:
		return exit(exitFailed)
	}
}

func runsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "runs", Short: "List the runs, newest first", Args: cobra.NoArgs}
	out := listing(cmd, "No runs yet.", "ID", "STATUS", "STARTED", "GOAL")
	all := cmd.Flags().Bool("all", false, "list every run, as --json does, and not just the newest 100")
	cmd.RunE = connected(func(ctx context.Context, c *client.Client, _ []string) error {
		const newest = 100 // a table is held back until its last row
		listed := 0
		for run, err := range c.Runs(ctx) {
			if err != nil {
				return err
			}
			if listed++; listed > newest && !*all && !out.json {
				err = out.end()
				fmt.Fprintf(os.Stderr, "These are the newest %d. `errand runs --all` lists every run.\n", newest)
				return err
			}
			out.add(run, run.ID, string(run.Status), run.CreatedAt.Local().Format("2006-01-02 15:04"), run.Goal)
		}
		return out.end()
	})
	return cmd
}

func stopCommand() *cobra.Command {
	return &cobra.Command{
		Use: "stop ID", Short: "Stop a run", Args: cobra.ExactArgs(1),
		RunE: connected(func(ctx context.Context, c *client.Client, args []string) error {
			run, err := c.Stop(ctx, args[0])
			if err == nil {
				say("Run %s is %s.", run.ID, run.Status)
			}
			return err
		}),
	}
}
