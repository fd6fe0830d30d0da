package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"errand/backend/api"
	"errand/backend/client"
)

// mostCode is the backend's limit, so that a wrong file is refused before it is read whole.
const mostCode = 1 << 20

type pythonProgram struct {
	Name    string  `json:"name"`
	Code    string  `json:"code"`
	Seconds float64 `json:"seconds"`
}

func pythonCommand() *cobra.Command {
	var program pythonProgram
	cmd := &cobra.Command{
		Use: "python FILE|-", Short: "Run a Python program on the Space's files, with no network", Args: cobra.ExactArgs(1),
		Long: "Run a Python program with the Space as its working folder, and with no network. With -, it is read from stdin.\n" +
			"The files that it writes appear in the Space. It cannot change or delete those that are there.",
	}
	limit := cmd.Flags().Duration("timeout", time.Minute, "stop the program after this `time`, such as 10s or 5m")
	cmd.PreRunE = func(_ *cobra.Command, args []string) (err error) {
		if *limit <= 0 {
			return api.Errorf(api.BadArgs, "Give --timeout a time above zero, such as 10s.")
		}
		program, err = readProgram(args[0])
		program.Seconds = limit.Seconds()
		return err
	}
	cmd.RunE = connected(func(ctx context.Context, c *client.Client, _ []string) error { return runPython(ctx, c, program) })
	return cmd
}

func readProgram(path string) (pythonProgram, error) {
	file, name := os.Stdin, "<stdin>"
	if path != "-" {
		opened, err := os.Open(path)
		if errors.Is(err, os.ErrNotExist) {
			return pythonProgram{}, api.Errorf(api.BadArgs, "There is no file %.200q. Name a Python file, or give - to read the program from stdin.", path)
		} else if err != nil {
			return pythonProgram{}, api.Errorf(api.BadArgs, "The program cannot be read: %v.", err)
		}
		defer opened.Close()
		file, name = opened, filepath.Base(path)
	}
	code, err := io.ReadAll(io.LimitReader(unmarked(file), mostCode+1))
	switch {
	case err != nil:
		err = api.Errorf(api.BadArgs, "The program cannot be read: %v.", err)
	case len(code) > mostCode:
		err = api.Errorf(api.TooLarge, "A program may hold %d MiB at most. Put its data into a file, and add that with `errand space add`.", mostCode>>20)
	case !utf8.Valid(code) || bytes.Contains(code, []byte{0}):
		err = api.Errorf(api.BadArgs, "%s is not text in UTF-8. Save the program in that encoding.", name)
	case len(bytes.TrimSpace(code)) == 0:
		err = api.Errorf(api.BadArgs, "The program is empty.")
	}
	return pythonProgram{Name: name, Code: string(code)}, err
}

func runPython(ctx context.Context, c *client.Client, program pythonProgram) error {
	body, err := json.Marshal(program)
	if err != nil {
		return err
	}
	stream, err := c.Stream(ctx, http.MethodPost, "/ui/python", bytes.NewReader(body))
	if err != nil {
		return err
	}
	defer stream.Close()
	for lines := json.NewDecoder(stream); ; {
		var line struct {
			Stdout, Stderr []byte
			Say, Traceback string
			Ended          bool
			Error          *api.Error
		}
		if lines.Decode(&line) != nil {
			return errors.New("the backend ended before the program did; try again")
		}
		if err := errors.Join(passOn(os.Stdout, line.Stdout), passOn(os.Stderr, append(line.Stderr, line.Traceback...))); err != nil {
			return err
		}
		switch {
		case line.Say != "":
			fmt.Fprintln(os.Stderr, plain(line.Say))
		case line.Error != nil: // whatever its code, the call was right
			return api.Errorf(api.Internal, "%s", line.Error.Message)
		case line.Traceback != "":
			return exit(exitFailed)
		case line.Ended:
			return nil
		}
	}
}

// passOn writes a program's output as it is. Only a terminal gets no control codes, since a file that was printed could command it.
func passOn(to *os.File, output []byte) error {
	if len(output) > 0 && term.IsTerminal(int(to.Fd())) {
		output = bytes.Map(func(r rune) rune {
			if unicode.IsControl(r) && !strings.ContainsRune("\n\r\t", r) {
				return unicode.ReplacementChar
			}
			return r
		}, output)
	}
	_, err := to.Write(output)
	return err
}
