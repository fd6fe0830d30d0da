package api

import "encoding/json"

// Tool describes something that a planner or a client can call.
type Tool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Schema is the JSON Schema of the arguments.
	Schema json.RawMessage `json:"schema"`
	// ReadOnly marks a tool that changes nothing.
	ReadOnly bool `json:"readOnly,omitempty"`
}

// Call proposes one use of a Tool.
type Call struct {
	Tool string          `json:"tool"`
	Args json.RawMessage `json:"args,omitempty"`
}
