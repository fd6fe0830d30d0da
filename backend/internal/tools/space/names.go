package space

import (
	"fmt"
	"path"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"errand/backend/api"
	"errand/backend/internal/system/files"
	"errand/backend/internal/system/lazy"
)

// longestName is in bytes, and leaves room for a number within what file systems allow.
const longestName = 200

// device matches the start of a name that Windows takes for a device, whatever its ending.
var device = lazy.Regexp(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)

// Plain returns name as the Space would keep it: one that means a file of the folder itself on
// every system, and that cannot pose as another by marks which do not show.
func Plain(name string) (string, error) {
	plain := strings.Trim(strings.Map(func(r rune) rune {
		switch {
		case files.Unshown(r) || r == unicode.ReplacementChar || strings.ContainsRune(`/\:*?"<>|`, r):
			return '_'
		case unicode.IsSpace(r): // macOS puts a narrow one in a screenshot's name, which nobody can type
			return ' '
		}
		return r
	}, norm.NFC.String(name)), ". ")
	if plain == "" {
		return "", api.Errorf(api.BadArgs, "%.60q cannot be a file's name. Choose a short, plain one.", name)
	}
	if device().MatchString(plain) {
		plain = "_" + plain
	}
	if stem, ending := split(plain); len(plain) > longestName {
		plain = strings.TrimRight(strings.ToValidUTF8(stem[:longestName-len(ending)], ""), ". ") + ending
	}
	return plain, nil
}

// split parts a name from its ending, such as ".csv" or ".tar.gz".
func split(name string) (stem, ending string) {
	const longestEnding = 12
	if ending = path.Ext(name); len(ending) > longestEnding {
		return name, ""
	}
	stem = strings.TrimSuffix(name, ending)
	if bare, ok := strings.CutSuffix(stem, ".tar"); ok {
		return bare, ".tar" + ending
	}
	return stem, ending
}

// variant returns the nth name for a file: its own, and then "name (2).csv" and so on.
func variant(name string, n int) string {
	if n == 1 {
		return name
	}
	stem, ending := split(name)
	return fmt.Sprintf("%s (%d)%s", stem, n, ending)
}
