package localapi

import (
	"crypto/subtle"
	"net"
	"net/http"
	"strings"

	"errand/backend/api"
)

// UI returns the handler for a TCP port at host: the front end and the routes,
// all of them behind one check of Host, Origin and token.
func (s *Server) UI(page http.Handler, host, token string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/v1/", s.routes)
	mux.Handle("/ui/", s.routes)
	mux.Handle("/", page)

	_, port, _ := net.SplitHostPort(host)
	cookieName := "errand-" + port // cookies know no ports
	right := func(given string) bool { return subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1 }
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		origin, from := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
		cookie, _ := r.Cookie(cookieName)
		switch {
		case r.Host != host || (origin != "" && origin != "http://"+host):
			(&problem{api.NoGrant, "Errand answers only its own page, at the address that it printed.", http.StatusForbidden}).write(w)
		case r.Method == http.MethodGet && r.URL.Path == "/" && right(r.URL.Query().Get("token")):
			http.SetCookie(w, &http.Cookie{Name: cookieName, Value: token, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode}) //nolint:gosec // plain HTTP, on loopback
			http.Redirect(w, r, "/", http.StatusSeeOther)
		// To a cookie, a page on another port of this computer is the same site.
		case right(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")), cookie != nil && right(cookie.Value) && from != "same-site":
			mux.ServeHTTP(w, r)
		default:
			(&problem{api.NoGrant, "Open the address that `errand serve --ui` printed, with its token.", http.StatusUnauthorized}).write(w)
		}
	})
}
