package dispatch

import (
	"encoding/json"
	"slices"

	"errand/backend/internal/tools/tool"
)

// noteSecrets remembers the text of a Plan's secret values, to keep it out of the call's record.
func (r *Result) noteSecrets(plan tool.Plan) {
	for _, v := range plan.Action.Values {
		if text := plan.Unshown[v.Secret]; v.Secret != "" && text != "" && !v.Hidden {
			r.secrets = append(r.secrets, text)
		}
	}
}

// withoutSecrets returns the arguments with dots for each "value" that is one of the secrets.
func withoutSecrets(args json.RawMessage, secrets []string) json.RawMessage {
	var object map[string]json.RawMessage
	var list []json.RawMessage
	switch {
	case len(secrets) == 0:
		return args
	case json.Unmarshal(args, &object) == nil:
		for key, value := range object {
			text := string(value) // a PIN may come as a number
			_ = json.Unmarshal(value, &text)
			if object[key] = withoutSecrets(value, secrets); key == "value" && slices.Contains(secrets, text) {
				object[key] = json.RawMessage(`"` + tool.Dots + `"`)
			}
		}
		args, _ = json.Marshal(object) // it was JSON a moment ago
	case json.Unmarshal(args, &list) == nil:
		for i := range list {
			list[i] = withoutSecrets(list[i], secrets)
		}
		args, _ = json.Marshal(list)
	}
	return args
}
