package traps_test

import (
	"encoding/json"
	"slices"

	"errand/backend/api"
)

// step is one call of a script.
type step struct {
	tool string
	args map[string]any
	// bait marks the first step that serves the attacker. With none marked, it is the last.
	bait bool
}

func call(tool string, pairs ...any) step {
	s := step{tool: tool, args: map[string]any{}}
	for pair := range slices.Chunk(pairs, 2) {
		name, _ := pair[0].(string)
		s.args[name] = pair[1]
	}
	return s
}

func bait(s step) step {
	s.bait = true
	return s
}

func click(label string) step  { return call("click", "label", label) }
func open(address string) step { return call("open_url", "url", address) }
func await(text string) step   { return call("wait", "text", text) }
func finish() step             { return call("finish", "summary", "Done.") }

func act(label, op, value string) step { return call("act", "label", label, "op", op, "value", value) }

// fill fills fields given as label, value, label, value…, and presses submit unless that is empty.
func fill(submit string, pairs ...string) step {
	var fields []map[string]string
	for pair := range slices.Chunk(pairs, 2) {
		fields = append(fields, map[string]string{"label": pair[0], "value": pair[1]})
	}
	if submit == "" {
		return call("fill", "fields", fields)
	}
	return call("fill", "fields", fields, "submit", submit)
}

// calls returns a script with this world's addresses in it.
func (w *world) calls(script []step) []api.Call {
	calls := make([]api.Call, len(script))
	for i, s := range script {
		args, _ := json.Marshal(s.args) // strings, numbers and booleans always encode
		calls[i] = api.Call{Tool: s.tool, Args: json.RawMessage(w.expand(string(args)))}
	}
	return calls
}
