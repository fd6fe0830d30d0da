package planner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"errand/backend/api"
)

// MaxScript is the most bytes that a script may hold.
const MaxScript = 1 << 20

const scriptShape = `A script is a JSON array of calls, like [{"tool": "finish", "args": {"summary": "Done."}}].`

type scripted struct {
	calls  []api.Call
	played atomic.Int64
}

// NewScripted returns a Planner that plays calls in order, whatever their results.
func NewScripted(calls []api.Call) Planner { return &scripted{calls: slices.Clone(calls)} }

func (s *scripted) Next(ctx context.Context, _ Request) (Reply, error) {
	if err := ctx.Err(); err != nil {
		return Reply{}, err
	}
	n := int(s.played.Add(1))
	if n > len(s.calls) {
		return Reply{}, api.Errorf(api.NoModel, "The script ended before `finish`. Add a `finish` call at its end, or mend the step that kept its `finish` from being accepted.")
	}
	call := withArgs(s.calls[n-1])
	text, err := json.Marshal(call)
	if err != nil {
		return Reply{}, api.Errorf(api.NoModel, "The args of the script's call %d are not JSON. %s", n, scriptShape)
	}
	return Reply{Call: call, Text: string(text)}, nil
}

// withArgs gives a call that has no arguments an empty object.
func withArgs(call api.Call) api.Call {
	if len(call.Args) == 0 || string(call.Args) == "null" {
		call.Args = json.RawMessage("{}")
	}
	return call
}

// ParseScript reads a JSON array of calls, in UTF-8 or, behind a byte order
// mark, in UTF-16. It judges the shape of the calls and not their tools. A
// failure is an api.BadArgs error that names the line.
func ParseScript(data []byte) ([]api.Call, error) {
	if len(data) > MaxScript {
		return nil, api.Errorf(api.BadArgs, "The script is larger than 1 MiB. Check that you named the right file.")
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return nil, api.Errorf(api.BadArgs, "The script is not text in UTF-8 or UTF-16. Save it as UTF-8.")
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, api.Errorf(api.BadArgs, "The script is empty. %s", scriptShape)
	}
	// The whole is checked first, as only Unmarshal counts offsets from the start.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); ok {
		return nil, scriptError(data, int(syntax.Offset)-1, syntax.Error())
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if open, _ := decoder.Token(); open != json.Delim('[') {
		return nil, scriptError(data, nextValue(data, 0), "it is not an array")
	}
	var calls []api.Call
	for decoder.More() {
		at := nextValue(data, int(decoder.InputOffset()))
		call, fault := decodeCall(decoder)
		if fault != "" {
			return nil, scriptError(data, at, fmt.Sprintf("call %d %s", len(calls)+1, fault))
		}
		calls = append(calls, call)
	}
	if len(calls) == 0 {
		return nil, api.Errorf(api.BadArgs, "The script holds no call. %s", scriptShape)
	}
	return calls, nil
}

// decodeCall reads the next call, or says what is wrong with it.
func decodeCall(decoder *json.Decoder) (call api.Call, fault string) {
	err := decoder.Decode(&call)
	call = withArgs(call)
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case isMistyped && mistyped.Field == "":
		fault = "is not an object"
	case isMistyped:
		fault = `has a "tool" that is not a string`
	case err != nil:
		fault = "has an " + strings.TrimPrefix(err.Error(), "json: ")
	case strings.TrimSpace(call.Tool) == "":
		fault = `names no "tool"`
	case call.Args[0] != '{':
		fault = `has "args" that are not an object`
	}
	return call, fault
}

// nextValue returns the offset of the first value at or after from.
func nextValue(data []byte, from int) int {
	return len(data) - len(bytes.TrimLeft(data[from:], ", \t\r\n"))
}

func scriptError(data []byte, offset int, cause string) error {
	line := 1 + bytes.Count(data[:max(0, offset)], []byte("\n"))
	return api.Errorf(api.BadArgs, "The script is wrong at line %d: %.200s. %s", line, cause, scriptShape)
}
