package screen

import (
	"strconv"
	"strings"
	"unicode"
)

// printable drops what a system could choke on or obey: a NUL ends a D-Bus
// connection, and a bidi control turns the text around. Joiners are part of words.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\u200c' || r == '\u200d' || unicode.IsPrint(r):
			return r
		case unicode.IsSpace(r):
			return ' '
		}
		return -1
	}, strings.ToValidUTF8(text, "\ufffd"))
}

// unmarked is text for a daemon that renders markup. Quotes need no escape, and some daemons know none for them.
func unmarked(text string) string {
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(text)
}

// forBeeep makes text inert in each of beeep's ways on a system. It does not
// say which way it will take, so an escape would show in one of them. A
// character that looks the same stands in instead.
func forBeeep(goos, text string) string {
	text = printable(text)
	switch goos {
	case "windows":
		// The text stands in CDATA, and in the fallback also in a PowerShell here-string
		// that expands $(…), and that any double quote ends when an @ follows it.
		return strings.NewReplacer(
			"]]>", "]]＞", "$", "＄", "`", "ˋ", `"@`, `"＠`, "“@", "“＠", "”@", "”＠", "„@", "„＠",
		).Replace(text)
	case "darwin":
		// The fallback quotes it for AppleScript with %q, whose \u escapes are errors there.
		return strings.Map(func(r rune) rune {
			if r != '\n' && !strconv.IsPrint(r) {
				return -1
			}
			return r
		}, text)
	}
	// notify-send reads a leading dash as an option, and turns \074 into <.
	if rest, dashed := strings.CutPrefix(text, "-"); dashed {
		text = "‐" + rest
	}
	return strings.ReplaceAll(text, `\`, "⧵")
}
