package web

import (
	"encoding/json"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/tools/tool"
)

// Tools returns the browser tools, working in this Session.
func (s *Session) Tools() []tool.Tool {
	return []tool.Tool{s.listTabsTool(), s.openURLTool(), s.snapshotTool(), s.clickTool(), s.fillTool()}
}

// targetProperties are the arguments that name a control.
const targetProperties = `"controlId":{"type":"string"},"label":{"type":"string"},"near":{"type":"string"}`

// define describes a tool that takes the given properties, and tabId. Every
// word here is paid for in each prompt, so descriptions are short.
func define(name, description, properties string, required ...string) api.Tool {
	schema := `{"type":"object","properties":{` + strings.TrimPrefix(properties+`,"tabId":{"type":"integer"}`, ",") + `}`
	if len(required) > 0 {
		schema += `,"required":["` + strings.Join(required, `","`) + `"]`
	}
	return api.Tool{Name: name, Description: description, Schema: json.RawMessage(schema + `,"additionalProperties":false}`)}
}

func readOnly(t api.Tool) api.Tool {
	t.ReadOnly = true
	return t
}
