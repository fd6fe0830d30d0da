package dispatch

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/tools/tool"
)

// maxArgs is the most bytes that a call's arguments may hold.
const maxArgs = 256 << 10

// schemas checks calls, and keeps each schema that it has compiled.
type schemas struct{ compiled sync.Map }

// schemaPath matches the validator's account of its way through the schema.
var schemaPath = lazy.Regexp(`validating (root|\S*/properties/(\w+)|\S+): `)

// check finds the call's tool, and returns the arguments if they fit its schema.
func (s *schemas) check(tools []tool.Tool, call api.Call) (tool.Tool, json.RawMessage, error) {
	i := slices.IndexFunc(tools, func(t tool.Tool) bool { return t.Name == call.Tool })
	if i < 0 {
		names := make([]string, len(tools))
		for i, t := range tools {
			names[i] = t.Name
		}
		return tool.Tool{Trying: "use an unknown tool"}, nil, api.Errorf(api.BadArgs, "There is no tool %.60q. Use one of: %s.", call.Tool, strings.Join(names, ", "))
	}
	t, args := tools[i], bytes.TrimSpace(call.Args)
	if len(args) > maxArgs {
		return t, nil, api.Errorf(api.TooLarge, "The arguments may hold %d KiB at most. Split the call.", maxArgs>>10)
	}
	if len(args) == 0 || string(args) == "null" {
		args = []byte("{}")
	}
	schema, err := s.compile(t.Schema)
	if err != nil {
		return t, nil, err
	}
	var value any
	if err = json.Unmarshal(args, &value); err == nil {
		err = schema.Validate(value)
	}
	if err != nil {
		return t, nil, api.Errorf(api.BadArgs, "The arguments do not fit %s: %.300s. Correct them and call it again.", t.Name, plainly(err))
	}
	return t, args, nil
}

// described reports whether each name in the arguments, at any depth, is that of a property in the schema.
func described(args, schema []byte) bool {
	known := map[string]bool{}
	eachName(schema, func(parent, name string) { known[name] = known[name] || parent == "properties" })
	all := true
	eachName(args, func(_, name string) { all = all && known[name] })
	return all
}

// eachName visits the names of all the members in a JSON text, each with that of the member which holds it.
func eachName(data []byte, visit func(parent, name string)) {
	var walk func(parent string, value any)
	walk = func(parent string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for name, member := range value {
				visit(parent, name)
				walk(name, member)
			}
		case []any:
			for _, item := range value {
				walk(parent, item)
			}
		}
	}
	var whole any
	_ = json.Unmarshal(data, &whole) // check has read both
	walk("", whole)
}

// plainly keeps, of the validator's path, only the argument's name.
func plainly(err error) string {
	name := ""
	for _, m := range schemaPath().FindAllStringSubmatch(err.Error(), -1) {
		if m[2] != "" {
			name = m[2] + ": "
		}
	}
	return name + schemaPath().ReplaceAllString(err.Error(), "")
}

func (s *schemas) compile(raw json.RawMessage) (*jsonschema.Resolved, error) {
	if known, ok := s.compiled.Load(string(raw)); ok {
		return known.(*jsonschema.Resolved), nil //nolint:forcetypeassert // nothing else is stored
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal(raw, &schema); err != nil {
		return nil, err
	}
	resolved, err := schema.Resolve(nil)
	if err == nil {
		s.compiled.Store(string(raw), resolved)
	}
	return resolved, err
}
