package localapi

import (
	"context"
	"net/http"

	"errand/backend/internal/serve/phone"
)

// PairRequest names one of the phones' addresses by its host. Left empty, it means the likeliest.
type PairRequest struct {
	Host string `json:"host,omitempty"`
}

// PairConfirmation holds the short code that the user has compared.
type PairConfirmation struct {
	Code string `json:"code"`
}

func (s *Server) phoneRoutes() {
	route(s, "GET /ui/phones", "List the paired phones, and the pairing under way", func(context.Context, *nothing) (phone.Status, error) {
		return s.Phones.Status(), nil
	})
	route(s, "POST /ui/phones/pairing", "Make a one-time code", func(_ context.Context, in *withBody[PairRequest]) (phone.Status, error) {
		err := s.Phones.Pair(in.Body.Host)
		return s.Phones.Status(), err
	})
	command(s, "POST /ui/phones/pairing/confirm", "Confirm the short code", func(ctx context.Context, in *withBody[PairConfirmation]) error {
		return s.Phones.Confirm(ctx, in.Body.Code)
	})
	command(s, "DELETE /ui/phones/pairing", "Cancel or dismiss the pairing", func(ctx context.Context, _ *nothing) error {
		return s.Phones.Dismiss(ctx)
	})
	command(s, "PUT /ui/phones/route", "Set the HTTPS address, and the STUN and TURN servers", func(ctx context.Context, in *withBody[phone.Route]) error {
		return s.Phones.SetRoute(ctx, in.Body)
	})
	command(s, "DELETE /ui/phones/{id}", "Revoke a phone", func(ctx context.Context, in *byID) error { return s.Phones.Revoke(ctx, in.ID) })
	s.routes.HandleFunc("GET /ui/phones/pairing/code.png", func(w http.ResponseWriter, _ *http.Request) {
		picture, err := s.Phones.Picture()
		if err != nil {
			writeError(w, err)
			return
		}
		w.Header().Set("Content-Type", "image/png")
		w.Header().Set("Cache-Control", "no-store")
		_, _ = w.Write(picture) // it fails only if the window has gone
	})
}
