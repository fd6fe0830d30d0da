package localapi

import (
	"context"

	"errand/backend/internal/serve/notices"
)

func (s *Server) noticeRoutes() {
	journal := func(ctx context.Context) notices.Journal {
		return func(title string, change notices.WebhookChange) error { return s.noteSetting(ctx, title, change) }
	}
	command(s, "PUT /ui/view", "Report whether a page is in view; a report that it is stays open for a while", func(ctx context.Context, in *withBody[notices.Sight]) error {
		s.Notices.Look(ctx, in.Body)
		return nil
	})
	route(s, "GET /ui/notices", "Get the settings of notices", func(ctx context.Context, _ *nothing) (notices.NoticeSettings, error) {
		return s.Notices.Settings(ctx)
	})
	command(s, "PUT /ui/notices", "Change the settings of notices", func(ctx context.Context, in *withBody[notices.NoticeChoices]) error {
		return s.Notices.Choose(ctx, in.Body)
	})
	route(s, "POST /ui/notices/test", "Show a test notice", func(ctx context.Context, _ *nothing) (notices.Delivery, error) {
		return s.Notices.TestScreen(ctx, s), nil
	})
	command(s, "PUT /ui/webhook", "Save the webhook, and switch it on", func(ctx context.Context, in *withBody[notices.WebhookDraft]) error {
		return s.Notices.SetWebhook(ctx, in.Body, journal(ctx))
	})
	command(s, "POST /ui/webhook/off", "Switch the webhook off", func(ctx context.Context, _ *nothing) error {
		return s.Notices.StopWebhook(ctx, false, journal(ctx))
	})
	command(s, "DELETE /ui/webhook", "Erase the webhook", func(ctx context.Context, _ *nothing) error {
		return s.Notices.StopWebhook(ctx, true, journal(ctx))
	})
	route(s, "POST /ui/webhook/preview", "Show a webhook's request, and send nothing", func(ctx context.Context, in *withBody[notices.WebhookDraft]) (notices.WebhookPreview, error) {
		return s.Notices.PreviewWebhook(ctx, in.Body)
	})
	route(s, "POST /ui/webhook/test", "Send the request that the preview shows", func(ctx context.Context, in *withBody[notices.WebhookDraft]) (notices.Delivery, error) {
		return s.Notices.TestWebhook(ctx, in.Body)
	})
}
