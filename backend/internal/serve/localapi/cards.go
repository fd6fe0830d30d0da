package localapi

import (
	"context"

	"errand/backend/api"
)

func (s *Server) cardRoutes() {
	route(s, "GET /v1/cards", "List the waiting cards", func(ctx context.Context, _ *nothing) ([]api.Card, error) {
		return s.History.WaitingCards(ctx)
	})
	route(s, "POST /v1/cards/{id}/answer", "Answer a card", func(ctx context.Context, in *struct {
		ID   string `path:"id"`
		Body api.CardAnswer
	},
	) (api.Card, error) {
		return s.Cards.Answer(ctx, in.ID, in.Body)
	})
}
