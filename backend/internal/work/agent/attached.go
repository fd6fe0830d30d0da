package agent

import (
	"context"
	"encoding/json"
	"mime"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
)

const (
	readFileName = "read_file"
	// mostReadFirst is how many attached files are read before the first call. More would crowd a small context.
	mostReadFirst = 2
)

var (
	uploads = lazy.Regexp(`(?i)\b(upload|attach)`)
	// givenFile matches the same words where they only point at the goal's own file.
	givenFile = lazy.Regexp(`(?i)\b(the|this|these|my|both|i|i've|i have) (attached|attachments?|uploaded)\b`)
	sendsFile = lazy.Regexp(`(?i)\b(send|e?mail|forward|post|submit|share) (\w+ )?(the|this|these|my|both) (attach|upload)`)
)

// handsOn reports whether a goal wants a file handed to a site.
func handsOn(goal string) bool {
	return sendsFile().MatchString(goal) || uploads().MatchString(givenFile().ReplaceAllString(goal, ""))
}

// readAttached reads the files that came with the goal, as the first page is read, and returns what the planner is told of them.
// A file that is only to be handed on is left unread, so that the run holds nothing private.
func (a *agent) readAttached(ctx context.Context) (text string, _ error) {
	names := slices.DeleteFunc(slices.Clone(a.Run.Record().Attached), isMedia)
	if a.Scripted || a.Harness.Plain || len(a.Moves) > 0 || len(names) > mostReadFirst || !a.isBeyond(readFileName) || handsOn(a.help.Goal.Own()) {
		return "", nil
	}
	for _, name := range names {
		args, _ := json.Marshal(map[string]string{"name": name}) // strings always encode
		result := a.Dispatcher.Do(ctx, a.Run, a.tools, api.Call{Tool: readFileName, Args: args})
		if stops(ctx, result) {
			return "", result.Err
		}
		a.saw(result, a.Browser.Page())
		event := result.Event()
		event.Type = api.EventOpening
		if err := a.Run.Note(ctx, event, nil); err != nil {
			return "", err
		}
		text += "\n\n" + result.Text
	}
	return text, nil
}

// isMedia reports whether a name is that of a picture, a sound or a video. Even a reading that fails makes the run private.
func isMedia(name string) bool {
	kind, _, _ := strings.Cut(mime.TypeByExtension(path.Ext(name)), "/")
	return kind == "image" || kind == "audio" || kind == "video"
}

// attachedTo tells the planner of the folder and the files that came with the goal.
func attachedTo(run api.Run) (text string) {
	if run.Folder != "" {
		text = "\nThe user's files are in the folder " + page.Quote(filepath.Base(run.Folder)) + ". Paths start within it."
	}
	if len(run.Attached) == 0 {
		return text
	}
	names := slices.Clone(run.Attached)
	for i := range names {
		names[i] = page.Quote(names[i])
	}
	return text + "\nFiles given with the goal: " + strings.Join(names, ", ")
}
