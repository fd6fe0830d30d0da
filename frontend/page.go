package frontend

import (
	"io/fs"
	"net/http"
)

// policy lets the page run and load nothing but its own files, and no other page frame it.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Page serves Files.
func Page() http.Handler { return serve(Files()) }

// PhonePage serves the page for a paired phone, and none of the window's files. A phone
// may keep it, so that it opens while Errand is away; the page itself looks for a newer one.
func PhonePage() http.Handler {
	files, _ := fs.Sub(Files(), "phone") // fails only on an invalid name
	page := serve(files)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "private, max-age=2592000") // net/http drops it from an error
		page.ServeHTTP(w, r)
	})
}

func serve(files fs.FS) http.Handler {
	server := http.FileServerFS(files)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		server.ServeHTTP(w, r)
	})
}
