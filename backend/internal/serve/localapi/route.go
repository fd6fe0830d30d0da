package localapi

import (
	"context"
	"net/http"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
)

// reply is a route's answer.
type reply[T any] struct{ Body T }

// withBody is the input of a route that takes nothing but a body.
type withBody[T any] struct{ Body T }

type nothing struct{}

type byID struct {
	ID string `path:"id"`
}

// route registers a typed route, from a pattern such as "GET /v1/runs".
func route[I, O any](s *Server, pattern, summary string, handle func(context.Context, *I) (O, error)) {
	register(s, operation(pattern, summary), func(ctx context.Context, in *I) (*reply[O], error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, problemOf(err)
		}
		return &reply[O]{out}, nil
	})
}

// command registers a route that answers with no content.
func command[I any](s *Server, pattern, summary string, handle func(context.Context, *I) error) {
	register(s, operation(pattern, summary), func(ctx context.Context, in *I) (*struct{}, error) {
		if err := handle(ctx, in); err != nil {
			return nil, problemOf(err)
		}
		return &struct{}{}, nil
	})
}

func operation(pattern, summary string) huma.Operation {
	method, path, _ := strings.Cut(pattern, " ")
	return huma.Operation{Method: method, Path: path, Summary: summary, OperationID: huma.GenerateOperationID(method, path, struct{}{}), MaxBodyBytes: 2 << 20}
}

// register serves a typed route. Its schemas are worked out at its first request, since those of all
// routes take 3 MB. Huma's registry has no lock, so each route has an API of its own.
func register[I, O any](s *Server, op huma.Operation, handle func(context.Context, *I) (*O, error)) {
	add := func(to huma.API) { huma.Register(to, op, handle) }
	s.typed = append(s.typed, add)
	built := sync.OnceValue(func() http.Handler {
		mux := http.NewServeMux()
		add(newAPI(mux))
		return mux
	})
	s.routes.HandleFunc(op.Method+" "+op.Path, func(w http.ResponseWriter, r *http.Request) { built().ServeHTTP(w, r) })
}

func newAPI(mux *http.ServeMux) huma.API {
	config := huma.DefaultConfig("Errand", "1")
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", "", nil
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	return humago.New(mux, config)
}
