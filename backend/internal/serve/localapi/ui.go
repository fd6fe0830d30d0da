package localapi

import (
	"crypto/subtle"
	"net/http"
	"strings"

	"errand/backend/api"
)

// UI returns the handler for a TCP port at host: the front end and the routes,
// all of them behind one check of Host, Origin and token.
//
// A program sends the token as a header. A browser is led from the printed
// address to /TOKEN/, under which the page finds all else. A cookie would not
// do: browsers send it to every port of a host, and so to any local server.
func (s *Server) UI(page http.Handler, host, token string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/v1/", s.routes)
	mux.Handle("/ui/", s.routes)
	mux.Handle("/", page)

	right := func(given string) bool { return subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1 }
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'") // the page has its own
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		origin := r.Header.Get("Origin")
		folder, _, inFolder := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch {
		case r.Host != host || (origin != "" && origin != "http://"+host):
			(&problem{api.NoGrant, "Errand answers only its own page, at the address that it printed.", http.StatusForbidden}).write(w)
		case r.Method == http.MethodGet && r.URL.Path == "/" && right(r.URL.Query().Get("token")):
			http.Redirect(w, r, "/"+token+"/", http.StatusSeeOther)
		case inFolder && right(folder):
			http.StripPrefix("/"+token, mux).ServeHTTP(w, r)
		case right(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")):
			mux.ServeHTTP(w, r)
		default:
			(&problem{api.NoGrant, "Open the address that `errand serve --ui` printed, with its token.", http.StatusUnauthorized}).write(w)
		}
	})
}
