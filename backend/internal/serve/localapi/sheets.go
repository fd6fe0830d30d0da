package localapi

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"errand/backend/internal/store/sheets"
	"errand/backend/internal/system/sheet"
	"errand/backend/internal/work/rows"
)

// RowFinding is the user's word on a row that may have been sent.
type RowFinding struct {
	Arrived bool `json:"arrived"`
}

// fileRoute registers a route whose body holds a file. One past the limit gets in, to be refused in plain words.
func fileRoute[I, O any](s *Server, pattern, summary string, handle func(context.Context, I) (O, error)) {
	op := operation(pattern, summary)
	op.MaxBodyBytes, op.BodyReadTimeout = 2*sheet.MaxBytes, -1
	register(s, op, func(ctx context.Context, in *withBody[I]) (*reply[O], error) {
		out, err := handle(ctx, in.Body)
		if err != nil {
			return nil, problemOf(err)
		}
		return &reply[O]{out}, nil
	})
}

func (s *Server) sheetRoutes() {
	fileRoute(s, "POST /ui/sheet-preview", "Read a file for a routine, and say what each row would do", s.Sheets.Preview)
	fileRoute(s, "POST /ui/sheets", "Run a routine for each row of a file", s.Sheets.Start)
	route(s, "GET /ui/sheets", "List the files that routines were run for, newest first", func(ctx context.Context, in *struct {
		Routine string `query:"routine"`
	},
	) ([]rows.Progress, error) {
		return s.Sheets.List(ctx, in.Routine)
	})
	route(s, "GET /ui/sheets/{id}", "Say how far a file has come", func(ctx context.Context, in *byID) (rows.Progress, error) {
		return s.Sheets.Get(ctx, in.ID)
	})
	route(s, "GET /ui/sheets/{id}/rows", "List a file's rows", func(ctx context.Context, in *struct {
		ID     string         `path:"id"`
		States []sheets.State `query:"states"`
		Offset int            `query:"offset" minimum:"0"`
		Limit  int            `query:"limit" minimum:"0" doc:"0 is all"`
	},
	) ([]sheets.Row, error) {
		return s.Sheets.Rows(ctx, in.ID, sheets.Page{States: in.States, Offset: in.Offset, Limit: in.Limit})
	})
	route(s, "GET /ui/sheets/{id}/results", "Get a file's rows with their results, as CSV", func(ctx context.Context, in *byID) (string, error) {
		var text strings.Builder
		err := s.Sheets.Export(ctx, in.ID, &text)
		return text.String(), err
	})
	route(s, "POST /ui/sheets/{id}/stop", "Stop the work on a file", func(ctx context.Context, in *byID) (rows.Progress, error) {
		return s.Sheets.Stop(ctx, in.ID)
	})
	route(s, "POST /ui/sheets/{id}/go-on", "Run a file's rows that have sent nothing", func(ctx context.Context, in *byID) (rows.Progress, error) {
		return s.Sheets.GoOn(ctx, in.ID)
	})
	command(s, "PUT /ui/sheets/{id}/rows/{line}", "Settle a row that may have been sent", func(ctx context.Context, in *struct {
		ID   string `path:"id"`
		Line int    `path:"line"`
		Body RowFinding
	},
	) error {
		return s.Sheets.Settle(ctx, in.ID, in.Line, in.Body.Arrived)
	})
	command(s, "DELETE /ui/sheets/{id}", "Delete a file's rows, results and runs", func(ctx context.Context, in *byID) error {
		return s.Sheets.Delete(ctx, in.ID)
	})
	s.routes.HandleFunc("GET /ui/sheets/{id}/events", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/jsonl")
		out, stream := json.NewEncoder(w), http.NewResponseController(w)
		out.SetEscapeHTML(false)
		_ = stream.Flush()
		// A failure shows to the client as a stream that ends before the result.
		_ = s.Sheets.Follow(r.Context(), r.PathValue("id"), func(event any) error {
			if err := out.Encode(event); err != nil {
				return err
			}
			return stream.Flush()
		})
	})
}

// startsRows reports whether a POST to the path starts the runs for a file.
func startsRows(path string) bool {
	return path == "/ui/sheets" || (strings.HasPrefix(path, "/ui/sheets/") && strings.HasSuffix(path, "/go-on"))
}
