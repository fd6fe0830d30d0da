package localapi

import (
	"context"
	"encoding/json"
	"net/http"

	"errand/backend/internal/store/memory"
	"errand/backend/internal/work/recall"
)

// Erasure counts the runs whose details go with a note.
type Erasure struct {
	Runs int `json:"runs"`
}

// ChatMessage is something that the user wrote in Chat.
type ChatMessage struct {
	Text string `json:"text" maxLength:"20000"`
}

// NoteQuery asks for the notes that fit some words.
type NoteQuery struct {
	Text  string `json:"text" maxLength:"4000"`
	Site  string `json:"site,omitempty"`
	Limit int    `json:"limit" minimum:"1" maximum:"1000"`
}

func (s *Server) memoryRoutes() {
	route(s, "GET /ui/memory", "Get how Memory stands", func(ctx context.Context, _ *nothing) (recall.Status, error) {
		return s.Memory.Status(ctx)
	})
	command(s, "PUT /ui/memory", "Switch Memory on or off", func(ctx context.Context, in *withBody[Switch]) error {
		return s.Memory.Switch(ctx, in.Body.On)
	})
	command(s, "POST /ui/memory/model", "Start getting the model for recall by meaning", func(ctx context.Context, _ *nothing) error {
		return s.Memory.Download(ctx)
	})
	command(s, "DELETE /ui/memory/model", "Stop getting the model", func(context.Context, *nothing) error {
		s.Memory.StopDownload()
		return nil
	})
	route(s, "POST /ui/memory/recall", "Recall the notes that fit a query, the best first", func(ctx context.Context, in *withBody[NoteQuery]) ([]memory.Match, error) {
		return s.Memory.Recall(ctx, in.Body.Text, in.Body.Site, in.Body.Limit)
	})
	route(s, "POST /ui/memory/search", "Search all notes, of any site", func(ctx context.Context, in *withBody[NoteQuery]) ([]memory.Match, error) {
		return s.Memory.Search(ctx, in.Body.Text, in.Body.Limit)
	})
	route(s, "POST /ui/memory/wish", "Find what a message asks to have remembered", func(ctx context.Context, in *withBody[ChatMessage]) (recall.Wish, error) {
		return s.Memory.Wished(ctx, in.Body.Text)
	})
	route(s, "GET /ui/runs/{id}/offers", "List what the user said in a run and may want remembered", func(ctx context.Context, in *byID) ([]memory.Draft, error) {
		return s.Memory.Offers(ctx, in.ID)
	})
	s.noteRoutes()
}

func (s *Server) noteRoutes() {
	route(s, "GET /ui/notes", "List notes: the pinned ones, and then the latest", func(ctx context.Context, in *struct {
		Limit int `query:"limit" default:"-1" minimum:"-1"`
	},
	) ([]memory.Note, error) {
		return s.Memory.Notes.List(ctx, in.Limit)
	})
	route(s, "POST /ui/notes", "Add a note", func(ctx context.Context, in *withBody[memory.Draft]) (memory.Note, error) {
		return s.Memory.Add(ctx, in.Body)
	})
	route(s, "PATCH /ui/notes/{id}", "Change a note", func(ctx context.Context, in *struct {
		ID   string `path:"id"`
		Body memory.Change
	},
	) (memory.Note, error) {
		return s.Memory.Edit(ctx, in.ID, in.Body)
	})
	route(s, "GET /ui/notes/{id}/erasure", "Count the runs that deleting a note would erase", func(ctx context.Context, in *byID) (Erasure, error) {
		runs, err := s.Memory.CountHolders(ctx, in.ID)
		return Erasure{runs}, err
	})
	route(s, "DELETE /ui/notes/{id}", "Delete a note, and erase the runs that hold it", func(ctx context.Context, in *byID) (Erasure, error) {
		runs, err := s.Memory.Delete(ctx, in.ID)
		return Erasure{runs}, err
	})
	s.routes.HandleFunc("GET /ui/memory/export", func(w http.ResponseWriter, r *http.Request) {
		notes, err := s.Memory.Notes.List(r.Context(), -1)
		if err != nil {
			writeError(w, err)
			return
		}
		w.Header().Set("Content-Type", "application/jsonl")
		w.Header().Set("Content-Disposition", `attachment; filename="errand-memory.jsonl"`)
		out := json.NewEncoder(w)
		out.SetEscapeHTML(false)
		for _, note := range notes {
			_ = out.Encode(note) // it fails only if the client has gone
		}
	})
}
