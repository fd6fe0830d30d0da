package main

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"errand/backend/api"
	"errand/backend/client"
)

// mostRoutineBytes is one more than the backend takes, so that it can say that a file is too large.
const mostRoutineBytes = 1<<20 + 1

func routineExportCommand() *cobra.Command {
	return &cobra.Command{
		Use: "export NAME [FILE]", Short: "Print a routine as JSON, or write it to a new file", Args: cobra.RangeArgs(1, 2),
		RunE: connected(func(ctx context.Context, c *client.Client, args []string) error {
			var text string
			if err := c.Do(ctx, http.MethodGet, routinePath("/file", args[0]), nil, &text); err != nil {
				return err
			}
			if len(args) == 1 || args[1] == "-" {
				_, err := fmt.Print(text)
				return err
			}
			file, err := os.OpenFile(args[1], os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
			if err != nil {
				return api.Errorf(api.BadArgs, "The file cannot be made (%v). Name a new one, in a folder that exists.", err)
			}
			if _, err := file.WriteString(text); err != nil {
				_ = file.Close()
				return err
			}
			return file.Close()
		}),
	}
}

func routineImportCommand() *cobra.Command {
	var (
		name  string
		grant bool
	)
	cmd := &cobra.Command{
		Use: "import FILE", Short: "Add a routine from a file, or from stdin for -", Args: cobra.ExactArgs(1),
		RunE: connected(func(ctx context.Context, c *client.Client, args []string) error {
			data, err := readRoutineFile(args[0])
			if err != nil {
				return err
			}
			var view routineView
			if err := c.Do(ctx, http.MethodPost, "/ui/routines/read", map[string]any{"data": data, "name": name}, &view); err != nil {
				return err
			}
			fmt.Fprintf(os.Stderr, "%s\n\n", view)
			r := view.Routine
			switch {
			case grant:
			case atTerminal() && args[0] != "-":
				if !agrees(ctx, "Import it, and let it read and type on "+strings.Join(r.Grants, ", ")+"?") {
					return exit(exitDenied)
				}
			case len(r.Grants) > 1: // the first is that of its start page
				fmt.Fprintf(os.Stderr, "Not granted: %s. Each run will ask for those; --grant would have granted them.\n", oneLine(strings.Join(r.Grants[1:], ", ")))
				r.Grants = r.Grants[:1]
			}
			return changeRoutine(ctx, c, "/ui/routines", r, "Imported “%s”.")
		}),
	}
	cmd.Flags().StringVar(&name, "name", "", "a `name` in place of the file's own")
	cmd.Flags().BoolVar(&grant, "grant", false, "grant all its sites without asking")
	return cmd
}

func readRoutineFile(path string) ([]byte, error) {
	data, err := readInput(path, mostRoutineBytes)
	if err != nil {
		return nil, api.Errorf(api.BadArgs, "The file cannot be read (%v). Check the path.", err)
	}
	return data, nil
}

// agrees asks a question at the terminal. Anything but a yes is a no.
func agrees(ctx context.Context, question string) bool {
	fmt.Fprint(os.Stderr, oneLine(question), " [y/n] ")
	typed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n') // an unreadable answer is no yes
		typed <- line
	}()
	select {
	case line := <-typed:
		return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(line)))
	case <-ctx.Done():
		return false
	}
}
