// Package program gives runs the tools of a Go program that has opened the backend. They are outside
// tools like any other: a function is called only by the dispatcher, with the values that the gate has seen.
package program

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
)

// The limits of a Tool.
const (
	longestName, longestDescription = 64, 500
	usualTimeout                    = 30 * time.Second
)

// Tool is backend.Tool, which describes it.
type Tool struct {
	Name        string
	Description string
	Schema      json.RawMessage
	Timeout     time.Duration
	Call        func(ctx context.Context, args json.RawMessage) (string, error)
}

// toolName has two parts. None of Errand's own tools has, so no later version can take a program's name.
var toolName = lazy.Regexp(`^[a-z][a-z0-9]*([_-][a-z0-9]+)*__[a-z][a-z0-9]*([_-][a-z0-9]+)*$`)

// Check says what is wrong with the first of the tools that cannot be used.
func Check(tools []Tool) error {
	for i, t := range tools {
		problem := t.problem()
		if problem == "" && slices.ContainsFunc(tools[:i], func(other Tool) bool { return other.Name == t.Name }) {
			problem = "An earlier tool has that Name. Give each its own."
		}
		if problem != "" {
			return api.Errorf(api.BadArgs, "Tools[%d], %.80q, cannot be used. %s", i, t.Name, problem)
		}
	}
	return nil
}

func (t Tool) problem() string {
	switch {
	case len(t.Name) > longestName || !toolName().MatchString(t.Name):
		return "Give it a Name such as pantry__add_item: your program's, two underscores, and the tool's. Use small letters, digits, - and _, and 64 at most."
	case strings.TrimSpace(t.Description) == "" || utf8.RuneCountInString(t.Description) > longestDescription:
		return "Give it a Description of up to 500 characters. The model chooses it by that."
	case t.Call == nil:
		return "Give it a function to Call."
	case t.Timeout < 0:
		return "Its Timeout is negative. Leave that out for 30 seconds."
	}
	if err := checkSchema(t.schema()); err != nil {
		return "Mend its Schema: " + err.Error() + "."
	}
	return ""
}

func (t Tool) schema() json.RawMessage {
	if len(t.Schema) == 0 {
		return json.RawMessage(`{"type":"object","properties":{},"additionalProperties":false}`)
	}
	return t.Schema
}

// worded names the tool for the user.
func (t Tool) worded() string {
	program, own, _ := strings.Cut(t.Name, "__")
	return "“" + own + "” of the program “" + program + "”"
}
