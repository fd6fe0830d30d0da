// Package lazy puts off compiling a pattern until it is needed. Every command, the tray and the
// window are one binary, so a pattern compiled at the start costs each of them time and memory.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles pattern at its first call, and panics if that fails.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
