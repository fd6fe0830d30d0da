package localapi

import (
	"context"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// reply is a route's answer.
type reply[T any] struct{ Body T }

// withBody is the input of a route that takes nothing but a body.
type withBody[T any] struct{ Body T }

type nothing struct{}

// route registers a typed route, from a pattern such as "GET /v1/runs".
func route[I, O any](s *Server, pattern, summary string, handle func(context.Context, *I) (O, error)) {
	huma.Register(s.api, operation(pattern, summary), func(ctx context.Context, in *I) (*reply[O], error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, problemOf(err)
		}
		return &reply[O]{out}, nil
	})
}

// command registers a route that answers with no content.
func command[I any](s *Server, pattern, summary string, handle func(context.Context, *I) error) {
	huma.Register(s.api, operation(pattern, summary), func(ctx context.Context, in *I) (*struct{}, error) {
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
