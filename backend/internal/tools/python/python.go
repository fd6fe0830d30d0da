// Package python runs Python programs on the Space's files, for the planner and
// for the user. It fetches Pyodide and packages on first use, gives a program
// to the sandbox, and keeps what that wrote. It never changes or deletes a file.
package python

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"errand/backend/api"
	"errand/backend/internal/browser/launch"
	"errand/backend/internal/browser/sandbox"
	"errand/backend/internal/tools/space"
)

const (
	// MaxCode is the most bytes that a program may hold.
	MaxCode = 1 << 20
	// MaxTime is the longest that the user can let one run.
	MaxTime = time.Hour
	// mostGiven is how many files a working folder holds, beside those that the program names.
	mostGiven = 1000
	idle      = 2 * time.Minute
)

// Config says where Python is kept, and in what it runs.
type Config struct {
	// Cache is the folder for downloads.
	Cache   string
	Browser func(context.Context) (launch.Kind, string, error)
	// Limits, if left empty, are the sandbox's default ones.
	Limits sandbox.Limits
}

// Python runs programs. It does nothing before the first.
type Python struct {
	// dir holds the downloads of this version.
	dir     string
	sandbox *sandbox.Sandbox

	mu sync.Mutex
	// refused holds, by a wheel's file name, the latest download that failed.
	refused map[string]refusal
}

// New returns a Python that has fetched and started nothing.
func New(c Config) *Python {
	cache, _ := filepath.Abs(c.Cache) // it fails only with no working folder, and then so will the download
	p := &Python{dir: filepath.Join(cache, Downloads), refused: map[string]refusal{}}
	p.sandbox = sandbox.New(sandbox.Config{Browser: c.Browser, Runtime: p.Runtime(), Limits: cmp.Or(c.Limits, sandbox.DefaultLimits()), Idle: idle})
	return p
}

// Close stops the program, if any, and ends the browser.
func (p *Python) Close() { p.sandbox.Close() }

// Job is a program, and what it works on.
type Job struct {
	// Name is what a traceback calls it.
	Name, Code string
	// Space takes the files that it writes. Files are those that it may read.
	Space space.Space
	Files []space.File
	// Hint is added to the error for a file that is not among them.
	Hint string
	// Time, if set, replaces the usual limit.
	Time           time.Duration
	Stdout, Stderr io.Writer
	// Say is told of downloads.
	Say func(text string)
}

// Result is what came of a program that ran to its end.
type Result struct {
	// Traceback is set if it failed, and Gist is the few lines of that which matter.
	Traceback, Gist string
	// Files are the new ones in the Space, and Notes say what became of each file that it wrote or deleted, and warn of a result that may be wrong.
	Files, Notes []string
}

// Run runs a program, and keeps its files if it succeeds. Beside an error, the Result lists those that were kept by then.
func (p *Python) Run(ctx context.Context, job Job) (Result, error) {
	if len(job.Code) > MaxCode {
		return Result{}, api.Errorf(api.TooLarge, "A program may hold %d MiB at most. Put its data into a file in the Space.", MaxCode>>20)
	}
	if err := p.Fetch(ctx, job.Say); err != nil {
		return Result{}, err
	}
	program := sandbox.Program{
		Name: job.Name, Code: job.Code, Time: job.Time, Stdout: job.Stdout, Stderr: job.Stderr,
		OtherModules: "Nothing can be installed. There are the standard library and, if the program itself imports them, " + offeredNames() + ".",
	}
	var err error
	if program.Wheels, program.Absent, err = p.packages(ctx, job.Code, job.Say); err != nil {
		return Result{}, err
	}
	given, names := map[string]string{}, []string(nil)
	for _, f := range job.Files {
		name := path.Base(f.Name)
		// Firefox takes its list of files as lines.
		if at, err := f.Path(); err == nil && given[name] == "" && !strings.ContainsFunc(at, unicode.IsControl) {
			program.Files, given[name], names = append(program.Files, sandbox.Given{Name: name, Path: at}), at, append(names, name)
		}
	}
	program.MissingFile = strings.TrimSpace(listed(names) + " " + job.Hint)
	ran, err := p.sandbox.Run(ctx, program)
	if errors.Is(err, sandbox.ErrRuntime) && p.install(ctx, job.Say) == nil { // its files may have been damaged
		ran, err = p.sandbox.Run(ctx, program)
	}
	if err != nil || ran.Traceback != "" {
		return Result{Traceback: ran.Traceback, Gist: ran.Gist}, err
	}
	result, err := keep(job.Space, given, ran)
	if mayOverflow(job.Code) {
		result.Notes = slices.Insert(result.Notes, 0, narrowIntegers)
	}
	return result, err
}

func listed(names []string) string {
	const most = 12
	switch {
	case len(names) == 0:
		return "The working folder is empty."
	case len(names) > most:
		names = append(names[:most:most], fmt.Sprintf("and %d more", len(names)-most))
	}
	return "The working folder holds: " + strings.Join(names, ", ") + "."
}
