// Package frontend holds the built front end, for the window and for
// `errand serve --ui`. It is empty until `npm run build` has filled dist.
package frontend

import (
	"embed"
	"io/fs"
)

//go:embed all:dist
var dist embed.FS

// Files returns the front end's files, with index.html at the root.
func Files() fs.FS {
	files, _ := fs.Sub(dist, "dist") // fails only on an invalid name
	return files
}
