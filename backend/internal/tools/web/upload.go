package web

import (
	"context"
	"crypto/sha256"
	"fmt"
	"mime"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/tools/space"
	"errand/backend/internal/tools/tool"
)

var looksLikeFile = lazy.Regexp(`\.[a-zA-Z][a-zA-Z0-9]{1,4}$`)

// planUpload asks before the file is set, since a page can send it from that moment.
func (f *filling) planUpload(e entered) (tool.Plan, error) {
	c := e.control
	files, err := f.readFiles(e.entry.Value)
	if err != nil {
		return tool.Plan{}, err
	}
	if len(files) > 1 && c.Widget != "" && !c.Is("multiple") {
		return tool.Plan{}, api.Errorf(api.BadArgs, "%s takes one file.", called(c))
	}
	plan := planIn(c.Frame, api.Send, "")
	plan.Action.Control, plan.Unshown = c.Record(), map[string]string{}
	var names []string
	size := uint64(0)
	for _, file := range files {
		names, size = append(names, file.Name), size+uint64(len(file.Data))
		plan.Action.Values = append(plan.Action.Values, api.Value{Label: c.Name, Text: file.Name, Origin: api.FromFile})
		plan.Unshown["file "+file.Name] = fmt.Sprintf("%x", sha256.Sum256(file.Data))
	}
	if size > space.MaxUpload {
		return plan, api.Errorf(api.TooLarge, "An upload may hold %d MiB in all. Upload fewer files at once.", space.MaxUpload>>20)
	}
	plan.Sentence = fmt.Sprintf("Upload %s (%s) to %s", tool.Quoted(strings.Join(names, ", ")), humanize.Bytes(size), c.Frame.Site)
	plan.Perform = func(ctx context.Context) (tool.Outcome, error) {
		state, err := f.t.Step(ctx, c.Frame, func() error { return f.t.Upload(ctx, c, files) })
		if err != nil {
			return tool.Outcome{Untouched: arm.Missed(err)}, err
		}
		e.entry.Value = "" // many pages empty the input as they take the file
		return f.after(ctx, state, []entered{e})
	}
	return plan, nil
}

// readFiles reads the file that value names or, if there is none, each of a list.
func (f *filling) readFiles(value string) ([]arm.File, error) {
	names := []string{value}
	if _, err := f.s.Space.Find(value); api.HasCode(err, api.NotFound) && strings.ContainsAny(value, ",\n") {
		names = strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == '\n' })
	}
	var files []arm.File
	for _, name := range names {
		name, data, err := f.s.Space.Read(name)
		if err != nil {
			return nil, err
		}
		kind, _, _ := strings.Cut(mime.TypeByExtension(filepath.Ext(name)), ";")
		files = append(files, arm.File{Name: name, Type: kind, Data: append([]byte{}, data...)})
	}
	return files, nil
}
