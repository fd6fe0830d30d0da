package words

import (
	"encoding/json"
	"strings"
)

// InJSON writes a value as one line of JSON, with <, > and & left as they are. The value must be one that encodes.
func InJSON(v any) string {
	var line strings.Builder
	out := json.NewEncoder(&line)
	out.SetEscapeHTML(false)
	_ = out.Encode(v) // the caller vouches for it
	return strings.TrimSuffix(line.String(), "\n")
}
