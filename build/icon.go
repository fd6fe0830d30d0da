// Package build holds the platform files that the binary embeds.
package build

import _ "embed"

// Icon is the app's icon, as a PNG.
//
//go:embed appicon.png
var Icon []byte
