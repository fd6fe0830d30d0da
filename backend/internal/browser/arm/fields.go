package arm

import (
	"context"

	"errand/backend/internal/browser/page"
)

// Entry is a value for one field, and the primitive that puts it there.
type Entry struct {
	Element int `json:"id"`
	// Op is "type", "search" (type, and stay in the field), "set", "choose" or "check".
	Op    string `json:"op"`
	Value string `json:"value"`
	// Options are the values of the options to choose.
	Options []string `json:"options,omitempty"`
}

// Enter fills in fields of one frame, in order, and returns how many it
// reached before one had left the page. It is for use inside Step.
func (t *Tab) Enter(ctx context.Context, f *page.Frame, entries []Entry) (int, error) {
	var result struct{ Done int }
	if err := t.in(ctx, f, "fill", params{"entries": entries}, &result); err != nil {
		return len(entries), interrupted(err)
	}
	return result.Done, nil
}

// Holds reports whether a field holds exactly text, without reading it out of the page.
func (t *Tab) Holds(ctx context.Context, c *page.Control, text string) (bool, error) {
	var holds bool
	err := t.in(ctx, c.Frame, "holds", params{"id": c.Element, "value": text}, &holds)
	return holds, err
}

// Submission is what pressing a button would send. Action is empty if it is in no form.
type Submission struct {
	Action string `json:"action"`
	Method string `json:"method"`
	// Search is set for a form that the page marks as a search.
	Search  bool `json:"search"`
	Entries []struct {
		Element int    `json:"id"`
		Name    string `json:"name"`
		Value   string `json:"value"`
		Secret  bool   `json:"secret"`
	} `json:"entries"`
	// Invalid are the fields for which the browser would refuse to send the form.
	Invalid []struct {
		Element int    `json:"id"`
		Name    string `json:"name"`
		Message string `json:"message"`
	} `json:"invalid"`
	// Fields are those asked for, by element: the names under which a script
	// might send each, and what it holds, a secret's text too.
	Fields map[int]struct{ Names, Values []string } `json:"fields"`
	// LoadedAt is when the document began to load, in Unix milliseconds.
	LoadedAt float64 `json:"loadedAt"`
}

// Sends returns what pressing a button would send.
func (t *Tab) Sends(ctx context.Context, button *page.Control, fields []int) (Submission, error) {
	var s Submission
	err := t.in(ctx, button.Frame, "sends", params{"id": button.Element, "fields": append([]int{}, fields...)}, &s)
	return s, err
}

// Do runs a primitive that takes only a control: "focus" or "blur".
func (t *Tab) Do(ctx context.Context, op string, c *page.Control) error {
	return interrupted(t.in(ctx, c.Frame, op, params{"id": c.Element}, nil))
}

// Months returns the months' names in the language of a frame: twelve long ones, then twelve short.
func (t *Tab) Months(ctx context.Context, f *page.Frame) ([]string, error) {
	var names []string
	err := t.in(ctx, f, "months", nil, &names)
	return names, err
}

// File is a file to upload.
type File struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Data []byte `json:"data"`
}

// Upload gives files to a file input, or to the one that a click on c asks to
// have filled. It is for use inside Step.
func (t *Tab) Upload(ctx context.Context, c *page.Control, files []File) error {
	args := params{"id": c.Element, "files": files}
	if c.Widget != page.File {
		args["id"] = 0
		if err := t.in(ctx, c.Frame, "catchPicker", nil, nil); err != nil {
			return err
		}
		if err := t.Click(ctx, c); err != nil {
			return err
		}
		if err := t.in(ctx, c.Frame, "drawn", nil, nil); err != nil {
			return interrupted(err)
		}
	}
	return interrupted(t.in(ctx, c.Frame, "upload", args, nil))
}
