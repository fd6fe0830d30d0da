package folder

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/tools/kit"
	"errand/backend/internal/tools/tool"
)

var (
	searchTool = api.Tool{
		Name: "search_files", ReadOnly: true,
		Description: "Find the lines of the user's files that hold text. name, such as *.go, narrows the files. With no text, list them.",
		Schema:      json.RawMessage(`{"type":"object","properties":{"text":{"type":"string"},"name":{"type":"string"}},"additionalProperties":false}`),
	}
	writeTool = api.Tool{
		Name:        "write_file",
		Description: "Write a whole text file.",
		Schema:      json.RawMessage(`{"type":"object","properties":{"path":{"type":"string"},"content":{"type":"string"}},"required":["path","content"],"additionalProperties":false}`),
	}
	editTool = api.Tool{
		Name:        "edit_file",
		Description: "Replace the text old in a file with new. If old is empty, add new at the end.",
		Schema: json.RawMessage(`{"type":"object","properties":{"path":{"type":"string"},"old":{"type":"string"},"new":{"type":"string"}},` +
			`"required":["path","old","new"],"additionalProperties":false}`),
	}
)

// Kit gives a run search_files, write_file and edit_file. Two of them are due only once there is a file.
func Kit() kit.Kit {
	return kit.Kit{
		Title: "Search and change files", Least: kit.Standard, Personal: true, Changes: true, Listed: kit.Lists(searchTool, writeTool, editTool),
		Tools: func(_ context.Context, run kit.Run) []tool.Tool {
			t := tools{run}
			search, edit := tool.New(searchTool, "search the files", t.search), tool.New(editTool, "change the file", t.edit)
			search.Due, edit.Due = t.hasFiles, t.hasFiles
			return []tool.Tool{search, tool.New(writeTool, "write the file", t.write), edit}
		},
	}
}

// tools are those of one run.
type tools struct{ run kit.Run }

func (t tools) hasFiles() bool {
	entries, _ := os.ReadDir(t.run.Browser.Space.Dir) // no such folder holds nothing
	return t.run.Record().Folder != "" || len(entries) > 0
}

func (t tools) search(_ context.Context, q Query) (tool.Plan, error) { return Of(t.run).Searching(q) }

// Searching returns the Plan of a search.
func (f Folder) Searching(q Query) (tool.Plan, error) {
	q, err := f.checked(q)
	if err != nil {
		return tool.Plan{}, err
	}
	sentence, title := "List the files in "+f.Words(), "Listed the files in "+f.Words()
	if q.Text != "" {
		sentence, title = "Search "+f.Words()+" for "+quoted(q.Text), "Searched "+f.Words()+" for "+quoted(q.Text)
	}
	return tool.Plan{
		Action: api.Action{Effect: api.ReadPrivate, Store: api.Files, Values: []api.Value{f.Value()}}, Sentence: sentence,
		Perform: func(ctx context.Context) (tool.Outcome, error) {
			text, err := f.Search(ctx, q)
			return tool.Outcome{Title: title, Text: text}, err
		},
	}, nil
}

type writeArgs struct {
	Path    string `json:"path"`
	Content string `json:"content"`
}

func (t tools) write(_ context.Context, a writeArgs) (tool.Plan, error) {
	f := Of(t.run)
	name, err := f.Name(a.Path)
	if err != nil {
		return tool.Plan{}, err
	} else if strings.HasSuffix(strings.TrimSpace(a.Path), "/") {
		return tool.Plan{}, api.Errorf(api.BadArgs, "Name a file. Its folders are made with it.")
	}
	to := replacedBy(a.Content)
	if f.isNew(name) {
		return f.planned(nil, File{Name: name}, to)
	}
	return t.afterReading(f, name, false, func(root *os.Root) (tool.Plan, error) {
		file, err := f.stat(root, name)
		if err != nil && !api.HasCode(err, api.NotFound) {
			return tool.Plan{}, err
		}
		return f.planned(root, file, to)
	}), nil
}

// isNew reports whether a Name is free, with no link on the way to it. Writing there tells a run nothing of the user's files.
func (f Folder) isNew(name string) bool {
	root, err := f.open()
	if err != nil {
		return f.IsSpace && f.Dir != ""
	}
	defer root.Close()
	file, err := f.stat(root, name)
	return api.HasCode(err, api.NotFound) && file.Name == name
}

type editArgs struct {
	Path string `json:"path"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

func (t tools) edit(_ context.Context, a editArgs) (tool.Plan, error) {
	f := Of(t.run)
	name, err := f.Name(a.Path)
	if err != nil {
		return tool.Plan{}, err
	}
	// A file that is not there is worth no card. Any other error may name the user's files, and waits for the leave.
	if _, err := f.toEdit(name); api.HasCode(err, api.NotFound) {
		return tool.Plan{}, err
	}
	return t.afterReading(f, name, !f.IsSpace, func(root *os.Root) (tool.Plan, error) {
		file, err := f.toEdit(name)
		if err != nil {
			return tool.Plan{}, err
		}
		return f.planned(root, file, func(text string) (string, error) { return edited(text, a.Old, a.New) })
	}), nil
}

// toEdit returns the file that an edit means. In the Space that goes by the exact Name, as the leave may be for that alone.
func (f Folder) toEdit(name string) (File, error) {
	if !f.IsSpace {
		return f.Find(name)
	}
	root, err := f.open()
	if err != nil {
		return File{}, err
	}
	defer root.Close()
	return f.stat(root, name)
}

// afterReading returns a Plan that reads a file and then goes on. Whether an edit fits tells what a file holds, so
// nothing is worked out before the run has leave to read it, and counts as holding it.
func (t tools) afterReading(f Folder, name string, loose bool, then func(*os.Root) (tool.Plan, error)) tool.Plan {
	next := func(context.Context) (tool.Plan, error) {
		root, err := f.open()
		if err != nil {
			return tool.Plan{}, err
		}
		defer root.Close()
		return then(root)
	}
	return tool.Plan{
		Action: f.Reads(t.run, name), Meant: f.Meant(name, loose), Sentence: "Read your file " + quoted(name) + " before changing it",
		Perform: func(context.Context) (tool.Outcome, error) { return tool.Outcome{Next: next}, nil },
	}
}

// planned returns the Plan that makes a change.
func (f Folder) planned(root *os.Root, file File, to rewrite) (tool.Plan, error) {
	c, err := changeOf(root, file, to)
	if err != nil {
		return tool.Plan{}, err
	}
	called := quoted(c.Name)
	plan := tool.Plan{Sentence: "Change the file " + called}
	done := tool.Outcome{Title: "Changed " + called, Text: "Changed " + shown(c.Name) + ": " + c.counts()}
	switch {
	case c.Info == nil:
		plan.Sentence, done.Title, done.Text = "Create the file "+called, "Created "+called, "Created "+shown(c.Name)+": "+c.counts()
	case bytes.Equal(c.was, c.now):
		return tool.Plan{Action: api.Action{Effect: api.Read}, Sentence: "Leave " + called + " as it is", Perform: func(context.Context) (tool.Outcome, error) {
			return tool.Outcome{Title: "Left " + called + " as it was", Text: shown(c.Name) + " already holds that, so nothing was changed."}, nil
		}}, nil
	}
	if f.IsSpace && c.Info == nil && !strings.Contains(c.Name, "/") {
		done.Files = []string{c.Name}
	}
	plan.Action = api.Action{Effect: api.WriteFile, Warnings: f.warnings(c), Values: []api.Value{
		{Label: "File", Text: c.Name, Field: api.FileField}, f.Value(), {Label: "Change", Text: c.diff, Field: api.DiffField},
	}}
	// A diff shows only some lines, and the approval is for the file as a whole.
	plan.Unshown = map[string]string{"file": fmt.Sprintf("%x", sha256.Sum256(c.was))}
	plan.Perform = func(context.Context) (tool.Outcome, error) {
		if err := f.apply(c); err != nil {
			return tool.Outcome{Untouched: true}, err
		}
		return done, nil
	}
	return plan, nil
}

func (c change) counts() string {
	_, hunks, _ := strings.Cut(c.diff, "\n@@")
	return fmt.Sprintf("%d line(s) added, %d removed.", strings.Count(hunks, "\n+"), strings.Count(hunks, "\n-"))
}
