package localapi

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"strconv"

	"errand/backend/api"
	"errand/backend/internal/tools/space"
	"errand/backend/internal/tools/space/preview"
	"errand/internal/bounds"
)

// SpaceParts are what the routes of this file reach.
type SpaceParts struct {
	Space    space.Space
	Previews *preview.Viewer
}

// namedFile is the input of a route about one file. The name is no part of the path, where "." or "%2F" would mean something else.
type namedFile struct {
	Name string `query:"name" required:"true" maxLength:"1000"`
}

func (s *Server) spaceRoutes() {
	route(s, "GET /ui/space", "List the Space's files, newest first", func(context.Context, *nothing) ([]space.File, error) {
		return s.Space.List()
	})
	route(s, "GET /ui/space/file", "Find the file that a name means", func(_ context.Context, in *namedFile) (space.File, error) {
		return s.Space.Stat(in.Name)
	})
	command(s, "DELETE /ui/space/file", "Delete the file of exactly this name", func(_ context.Context, in *namedFile) error {
		defer s.Changes.Beat()
		return s.Space.Delete(in.Name)
	})
	route(s, "GET /ui/space/preview", "Show the start of a file", func(ctx context.Context, in *namedFile) (preview.Preview, error) {
		return s.Previews.Of(ctx, in.Name)
	})
	// These stream, so they are plain handlers.
	s.routes.HandleFunc("POST /ui/space", s.addFile)
	s.routes.HandleFunc("GET /ui/space/content", s.sendFile)
	s.routes.HandleFunc("GET /ui/space/picture", s.sendPicture)
}

func (s *Server) addFile(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Query().Get("name")
	if err := bounds.CheckFileSize(name, r.ContentLength); err != nil {
		writeError(w, err)
		return
	}
	file, err := s.Space.Add(name, r.Body)
	if err != nil {
		// A client that is still sending would see a broken pipe in place of the reason.
		_, _ = io.CopyN(io.Discard, r.Body, api.MaxFile)
		if _, worded := errors.AsType[*api.Error](err); !worded {
			err = api.Errorf(api.Internal, "%.100q could not be kept (%v). Check that the disk has room, and try again.", name, err)
		}
		writeError(w, err)
		return
	}
	s.Changes.Beat()
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(file) // it fails only if the client has gone
}

// sendFile gives a file to be saved. Whatever it holds, no browser shows it.
func (s *Server) sendFile(w http.ResponseWriter, r *http.Request) {
	content, file, err := s.Space.Open(r.URL.Query().Get("name"))
	if err != nil {
		writeError(w, err)
		return
	}
	defer content.Close()
	inert(w, "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": file.Name}))
	http.ServeContent(w, r, "", file.Modified, content)
}

func (s *Server) sendPicture(w http.ResponseWriter, r *http.Request) {
	page, _ := strconv.Atoi(r.URL.Query().Get("page")) // with none, the file is itself the picture
	err := s.Previews.Picture(r.Context(), r.URL.Query().Get("name"), page, func(mediaType string, content io.Reader) {
		inert(w, mediaType)
		_, _ = io.Copy(w, content) // the page says that the picture broke off
	})
	if err != nil {
		writeError(w, err)
	}
}

// inert marks an answer that is made of a file's bytes, so that nothing in it runs or loads anything.
func inert(w http.ResponseWriter, contentType string) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox")
	w.Header().Set("Cache-Control", "no-store")
}
