package entry

import (
	"runtime"
	"slices"
	"strings"
	"unicode"

	"errand/backend/internal/system/lazy"
)

var (
	assignment = lazy.Regexp(`^[A-Za-z_]\w*=`)
	webAddress = lazy.Regexp(`(?i)^[a-z]+://`)
)

// FromLine reads a URL or a command line. No shell will see it: quotes group words, and nothing is expanded.
func FromLine(line string) (Definition, error) {
	if line = strings.TrimSpace(line); webAddress().MatchString(line) {
		return Definition{URL: line}, nil
	}
	all, err := split(strings.TrimPrefix(line, "$ "), runtime.GOOS == "windows")
	return FromWords(all), err
}

// FromWords takes a URL alone, or a command with its arguments, after any NAME=value.
func FromWords(all []string) (d Definition) {
	if len(all) == 1 && webAddress().MatchString(all[0]) {
		return Definition{URL: all[0]}
	}
	for ; len(all) > 0 && assignment().MatchString(all[0]); all = all[1:] {
		name, value, _ := strings.Cut(all[0], "=")
		d.Env = append(d.Env, Pair{name, value})
	}
	if len(all) > 0 {
		d.Command, d.Args = all[0], all[1:]
	}
	return d
}

// closers pairs each quote with its end. A document's curly quotes count as straight ones.
var closers = [...][2]rune{{'"', '"'}, {'\'', '\''}, {'“', '”'}, {'‘', '’'}}

const operators = "|&;<>"

// split keeps a backslash unless it stands before a line's end, a space or a quote, so that Windows paths need no doubling.
func split(line string, windows bool) (all []string, _ error) {
	var word []rune
	var closer rune
	inWord, quoted := false, false
	runes := []rune(strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(line) + " ")
	for i := 0; i < len(runes); i++ {
		r := runes[i]
		opens := slices.IndexFunc(closers[:], func(pair [2]rune) bool { return pair[0] == r })
		switch {
		case r == '\\' && !windows && i+2 < len(runes) && (closer == 0 && strings.ContainsRune(` "'`, runes[i+1]) || closer == '"' && runes[i+1] == '"'):
			i++
			word, inWord = append(word, runes[i]), true
		case closer != 0 && r == closer:
			closer = 0
		case closer == 0 && opens >= 0:
			closer, inWord, quoted = closers[opens][1], true, true
		case closer != 0 || !unicode.IsSpace(r):
			word, inWord = append(word, r), true
		case inWord && !quoted && strings.Trim(string(word), operators) == "":
			return nil, Fault("No shell reads the command, so it cannot hold |, &&, ; or >. Put it in a script, or after sh -c in quotes.")
		case inWord:
			all = append(all, string(word))
			word, inWord, quoted = nil, false, false
		}
	}
	if closer != 0 {
		return nil, Fault("A quote in the command is not closed.")
	}
	return all, nil
}

// Text returns the URL, or the command line as FromLine reads it.
func (d Definition) Text() string {
	if d.Command == "" {
		return d.URL
	}
	all := append([]string{d.Command}, d.Args...)
	for i, word := range all {
		if word == "" || strings.HasSuffix(word, `\`) || strings.ContainsAny(word, `"'“‘`+operators) || strings.ContainsFunc(word, unicode.IsSpace) {
			all[i] = "'" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
		}
	}
	return strings.Join(all, " ")
}
