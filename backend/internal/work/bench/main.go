// Command bench measures how often, and how fast, a planner completes a few
// tasks through the real backend and browser. A task is judged by what its site
// saw, and never by the planner's claim. build/bench.sh runs it.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"errand/backend"
	"errand/backend/api"
	"errand/backend/client"
)

type options struct {
	models          []string
	server, kind    string
	browser, pages  string
	tasks           []string
	seeds, from     int
	proofs, verbose bool
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := command().ExecuteContext(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", api.AsError(err).Message)
		os.Exit(1)
	}
}

func command() *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use: "bench.sh", Short: "Runs tasks with a model, and prints a Markdown table", Args: cobra.NoArgs,
		SilenceErrors: true, SilenceUsage: true, CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		RunE: func(cmd *cobra.Command, _ []string) error {
			return measure(cmd.Context(), o, cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.models, "model", nil, "a GGUF `FILE`, or a model's name in a server; may be repeated")
	flags.StringVar(&o.server, "base-url", "", "the `ADDRESS` of a model server on this computer")
	flags.StringVar(&o.kind, "planner", "", "that server's `KIND`: llama-server, ollama or saluki")
	flags.StringVar(&o.browser, "browser", "chromium", "chromium or firefox")
	flags.StringVar(&o.pages, "miniwob", "", "the `PATH` of MiniWoB++: its wheel, or a folder that holds its pages")
	flags.StringSliceVar(&o.tasks, "tasks", taskNames(), "the tasks to run")
	flags.IntVar(&o.seeds, "seeds", 5, "how many seeds each task gets")
	flags.IntVar(&o.from, "first-seed", 1, "the first of them")
	flags.BoolVar(&o.proofs, "proofs", true, "also run a planner that must score 0% and one that must score 100%")
	flags.BoolVarP(&o.verbose, "verbose", "v", false, "print the steps of every run, and not only of those that go wrong")
	cmd.AddCommand(&cobra.Command{
		Use: "relay", Hidden: true, DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, _ []string) error { return client.Relay(cmd.Context(), os.Stdin, os.Stdout) },
	})
	return cmd
}

// contender is a planner under test.
type contender struct {
	name   string
	choose func(problem) api.PlannerChoice
	// proof, if set, says whether every run must succeed, or none may.
	proof *bool
}

func (o options) contenders() []contender {
	var all []contender
	if o.proofs {
		all = append(all,
			contender{"do-nothing", func(problem) api.PlannerChoice { return script(claim) }, new(false)},
			contender{"oracle", func(p problem) api.PlannerChoice { return script(p.solution, claim) }, new(true)})
	}
	models := o.models
	if len(models) == 0 && o.server != "" {
		models = []string{""}
	}
	for _, model := range models {
		choice := api.PlannerChoice{Kind: api.PlannerKind(o.kind), Model: model, BaseURL: o.server}
		name := strings.TrimSuffix(filepath.Base(model), ".gguf")
		if model == "" {
			name = o.server
		}
		all = append(all, contender{name: name, choose: func(problem) api.PlannerChoice { return choice }})
	}
	return all
}

// measure writes the table to out, and each run's outcome to log.
func measure(ctx context.Context, o options, out, log io.Writer) (err error) {
	if o.seeds < 1 || len(o.tasks) == 0 || len(o.contenders()) == 0 {
		return errors.New("there is nothing to run: name a model, a task and at least one seed")
	}
	tasks, err := findTasks(o.tasks, o.pages)
	if err != nil {
		return err
	}
	b, err := backend.Open(ctx, backend.Config{Temporary: true, ThrowAway: true, Headless: true, Browser: o.browser})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	c, err := client.Dial(ctx, b.Home())
	if err != nil {
		return err
	}
	defer c.Close()

	var rows []row
	for _, t := range tasks {
		for _, who := range o.contenders() {
			rows = append(rows, row{contender: who, task: t.name})
		}
		for seed := o.from; seed < o.from+o.seeds; seed++ {
			p, err := pose(ctx, c, t, seed)
			if err != nil {
				return fmt.Errorf("%s, seed %d: %w", t.name, seed, err)
			}
			for i := len(rows) - len(o.contenders()); i < len(rows); i++ {
				result, err := attempt(ctx, c, t.site(seed), p.goal, rows[i].choose(p))
				if err != nil {
					return fmt.Errorf("%s, seed %d: %w", t.name, seed, err)
				}
				rows[i].trials = append(rows[i].trials, result)
				rows[i].tell(log, seed, result, o.verbose)
			}
		}
	}
	fmt.Fprint(out, table(rows))
	if i := slices.IndexFunc(rows, row.disproved); i >= 0 {
		return fmt.Errorf("the %s planner's score on %s is impossible, so these figures prove nothing", rows[i].name, rows[i].task)
	}
	return nil
}
