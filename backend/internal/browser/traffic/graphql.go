package traffic

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
)

// mostTokens bounds the GraphQL documents that are parsed. A longer one counts as no query.
const mostTokens = 20000

// graphQLKeys are all that a GraphQL request holds. With any other, a "query" may be a disguise.
var graphQLKeys = []string{"query", "operationName", "variables", "extensions", "id", "documentId"}

// readGraphQL looks for GraphQL or JSON-RPC in one call, or in a batch of them.
func (c *Content) readGraphQL(data any) {
	calls, batched := data.([]any)
	if !batched {
		calls = []any{data}
	}
	var names []string
	queries := 0
	for _, call := range calls {
		object, _ := call.(map[string]any)
		name, _ := object["operationName"].(string)
		if _, rpc := object["jsonrpc"]; rpc {
			name, _ = object["method"].(string)
		}
		operations := operationsIn(object["query"])
		for _, op := range operations {
			name = cmp.Or(name, op.Name)
			c.Mutates = c.Mutates || op.Operation == ast.Mutation
		}
		foreign := func(key string) bool { return !slices.Contains(graphQLKeys, key) }
		if len(operations) > 0 && !slices.ContainsFunc(slices.Collect(maps.Keys(object)), foreign) {
			queries++
		}
		if name != "" {
			names = append(names, name)
		}
	}
	c.Operation, c.Queries = strings.Join(names, ","), !c.Mutates && queries > 0 && queries == len(calls)
}

func operationsIn(query any) ast.OperationList {
	text, _ := query.(string)
	if !strings.Contains(text, "{") {
		return nil
	}
	document, err := parser.ParseQueryWithTokenLimit(&ast.Source{Input: text}, mostTokens)
	if err != nil {
		return nil
	}
	return document.Operations
}

// withoutDocument returns the data with a mutation's arguments in the place of
// its document, so that values written into that are compared and shown like any other.
func (c *Content) withoutDocument(data any) any {
	object, ok := data.(map[string]any)
	if !ok || !c.Mutates {
		return data
	}
	plain := map[string]any{}
	if variables, ok := object["variables"].(map[string]any); ok {
		maps.Copy(plain, variables)
	}
	var called []string
	for _, op := range operationsIn(object["query"]) {
		for _, selection := range op.SelectionSet {
			f, ok := selection.(*ast.Field)
			if !ok { // a fragment may hide anything, so the document itself is shown
				return data
			}
			called = append(called, f.Name)
			for _, argument := range f.Arguments {
				if value := literal(argument.Value); value != nil {
					if other, taken := plain[argument.Name]; taken {
						value = []any{other, value}
					}
					plain[argument.Name] = value
				}
			}
		}
	}
	plain["mutation"] = strings.Join(called, ", ")
	c.Operation = cmp.Or(c.Operation, strings.Join(called, ","))
	return plain
}

// literal returns a value that is written out, and nil for a variable.
func literal(v *ast.Value) any {
	switch v.Kind {
	case ast.Variable, ast.NullValue:
		return nil
	case ast.ListValue:
		var list []any
		for _, child := range v.Children {
			if value := literal(child.Value); value != nil {
				list = append(list, value)
			}
		}
		return list
	case ast.ObjectValue:
		object := map[string]any{}
		for _, child := range v.Children {
			if value := literal(child.Value); value != nil {
				object[child.Name] = value
			}
		}
		return object
	default:
		return v.Raw
	}
}
