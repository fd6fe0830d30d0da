package web

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/tools/tool"
)

// Tools returns the planner's tools, working in this Session.
func (s *Session) Tools() []tool.Tool {
	wanted := []string{"search", "download"}
	return slices.Concat(
		slices.DeleteFunc(s.Browse(), func(t tool.Tool) bool { return t.Name == "screenshot" }),
		slices.DeleteFunc(s.Extra(), func(t tool.Tool) bool { return !slices.Contains(wanted, t.Name) }))
}

// Browse returns the tools that an MCP client gets as the set "browse".
func (s *Session) Browse() []tool.Tool {
	return s.cleaningUp(
		s.listTabsTool(), s.openURLTool(), s.snapshotTool(), s.clickTool(), s.fillTool(),
		s.actTool(), s.dialogTool(), s.waitTool(), s.tabTool(), s.screenshotTool(),
	)
}

// Extra returns those of the set "extra".
func (s *Session) Extra() []tool.Tool {
	return s.cleaningUp(s.extractTool(), s.linksTool(), s.formTool(), s.searchTool(), s.downloadTool(), s.clipboardTool(), s.evalTool())
}

// cleaningUp makes the tools clean up after a failure. They stop a page that has hung, so that the
// next call works, and take back a new password whose card was denied.
func (s *Session) cleaningUp(tools ...tool.Tool) []tool.Tool {
	for i := range tools {
		tools[i].Failed = func(ctx context.Context, err error) {
			if t := s.current(); t != nil && errors.Is(err, arm.ErrHung) {
				t.hung = true
				t.Halt(ctx)
			} else if t != nil && api.HasCode(err, api.ApprovalDenied) {
				s.unmake(ctx, t)
			}
		}
	}
	return tools
}

// targetProperties returns the arguments that name a control.
func (s *Session) targetProperties() string {
	properties := `"controlId":{"type":"string"},"label":{"type":"string"},"near":{"type":"string"}`
	if s.Selectors {
		properties += `,"selector":{"type":"string"}`
	}
	return properties
}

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
