package localapi

import (
	"context"

	"errand/backend/api"
	"errand/backend/internal/store/history"
)

func (s *Server) conversationRoutes() {
	route(s, "GET /ui/conversations", "List conversations, the latest first", func(ctx context.Context, in *struct {
		Words  string `query:"q" maxLength:"200" doc:"Words that a goal or a result must hold"`
		Before int64  `query:"before" doc:"The seq of the last conversation of the page before"`
		Limit  int    `query:"limit" default:"50" minimum:"1" maximum:"1000"`
	},
	) ([]history.Conversation, error) {
		return s.History.Conversations(ctx, in.Words, in.Before, in.Limit)
	})
	route(s, "GET /ui/conversations/{id}", "List the runs of the conversation that a run belongs to, oldest first", func(ctx context.Context, in *byID) ([]api.Run, error) {
		return s.History.RunsWith(ctx, in.ID)
	})
	command(s, "DELETE /ui/conversations/{id}", "Delete a conversation, and erase its runs from the trail", func(ctx context.Context, in *byID) error {
		return s.Runner.DeleteConversation(ctx, in.ID)
	})
}
