package words

import (
	"strings"

	"errand/backend/internal/system/lazy"
)

var terminalCode = lazy.Regexp("\x1b(\\[[0-?]*[ -/]*[@-~]|\\][^\a\x1b\n]*(\a|\x1b\\\\)|\\([0B])")

// Uncoloured returns a text without what a program writes to a terminal to colour it, link it or move the cursor.
func Uncoloured(text string) string {
	if !strings.Contains(text, "\x1b") {
		return text
	}
	return terminalCode().ReplaceAllString(text, "")
}
