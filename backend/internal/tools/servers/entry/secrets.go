package entry

import (
	"cmp"
	"slices"
	"strings"

	"errand/backend/internal/system/lazy"
)

// Dots stand for a secret wherever a server is shown.
const Dots = "••••••••"

var (
	placeholder = lazy.Regexp(`\$\{vault:([\w-]*)\}`)
	reference   = lazy.Regexp(`\$\{(?:env:|input:)?([A-Za-z_][\w-]*)(?::-[^}]*)?\}`)
)

// Placeholder stands in a file for the secret with an id.
func Placeholder(id string) string { return "${vault:" + id + "}" }

// rewritten returns a copy in which each text that may hold a secret has passed through change, which can ask where they lie.
func (d Definition) rewritten(change func(text string, secrets func() []span) string) Definition {
	out := d
	out.Args, out.Env, out.Headers = slices.Clone(d.Args), slices.Clone(d.Env), slices.Clone(d.Headers)
	for i, arg := range d.Args {
		out.Args[i] = change(arg, func() []span { return inArgument(argBefore(d.Args, i), arg) })
	}
	for i, p := range d.Env {
		out.Env[i].Value = change(p.Value, func() []span { return inVariable(p) })
	}
	for i, p := range d.Headers {
		out.Headers[i].Value = change(p.Value, func() []span { return inHeader(p) })
	}
	out.URL = change(d.URL, func() []span { return inText(d.URL) })
	return out
}

func argBefore(args []string, i int) string {
	if i == 0 {
		return ""
	}
	return args[i-1]
}

// Replaced returns a copy in which each secret that stands in plain text has given way to what with returns for it.
func (d Definition) Replaced(with func(secret string) string) Definition {
	return d.rewritten(func(text string, secrets func() []span) string {
		spans := secrets()
		slices.SortFunc(spans, func(a, b span) int { return cmp.Or(a.start-b.start, b.end-a.end) })
		var out strings.Builder
		copied := 0
		for _, s := range spans {
			if s.start = max(s.start, copied); s.start >= s.end || !isPlain(text, s) {
				continue
			}
			out.WriteString(text[copied:s.start] + with(text[s.start:s.end]))
			copied = s.end
		}
		return out.String() + text[copied:]
	})
}

// isPlain reports whether a span is a value itself, and stands for no other.
func isPlain(text string, s span) bool {
	// A placeholder has a colon, and so may look like a name with its password.
	if strings.Contains(text[max(0, s.start-len("${vault:")):s.end], "${vault:") {
		return false
	}
	value := text[s.start:s.end]
	return !strings.Contains(value, Dots) && strings.TrimSpace(reference().ReplaceAllString(value, "")) != ""
}

// HasPlain reports whether a secret stands in it in plain text.
func (d Definition) HasPlain() (found bool) {
	d.Replaced(func(secret string) string { found = true; return secret })
	return found
}

// Filled returns a copy in which each placeholder has given way to what with returns for its id.
func (d Definition) Filled(with func(id string) string) Definition {
	return d.rewritten(func(text string, _ func() []span) string {
		return placeholder().ReplaceAllStringFunc(text, func(found string) string { return with(placeholder().FindStringSubmatch(found)[1]) })
	})
}

// IDs returns those of its placeholders.
func (d Definition) IDs() (ids []string) {
	d.Filled(func(id string) string { ids = append(ids, id); return "" })
	return ids
}

// Shown returns a copy with Dots for each secret, whether it stands in plain text or in the vault.
func (d Definition) Shown() Definition {
	dots := func(string) string { return Dots }
	return d.Replaced(dots).Filled(dots)
}

// Undotted returns a copy of an edited definition in which Dots have given way to the placeholders that they showed in old.
// Dots whose place cannot be told are left, for Check to refuse.
func (d Definition) Undotted(old Definition) Definition {
	shown := old.Shown()
	back := func(text, was string) string {
		if held := placeholder().FindAllString(was, -1); len(held) == strings.Count(text, Dots) {
			for _, p := range held {
				text = strings.Replace(text, Dots, p, 1)
			}
		}
		return text
	}
	pairs := func(now, was []Pair) []Pair {
		now = slices.Clone(now)
		for i, p := range now {
			at := slices.IndexFunc(was, func(o Pair) bool { return o.Name == p.Name })
			if at < 0 && len(now) == len(was) && !slices.ContainsFunc(now, func(o Pair) bool { return o.Name == was[i].Name }) {
				at = i // it was renamed
			}
			if at >= 0 {
				now[i].Value = back(p.Value, was[at].Value)
			}
		}
		return now
	}
	d.URL, d.Env, d.Headers = back(d.URL, old.URL), pairs(d.Env, old.Env), pairs(d.Headers, old.Headers)
	if slices.Equal(d.Args, shown.Args) {
		d.Args = old.Args
		return d
	}
	args := slices.Clone(d.Args)
	for i, arg := range d.Args {
		var dotted, alike, placed []int
		for j, was := range shown.Args {
			if strings.Contains(was, Dots) {
				dotted = append(dotted, j)
			}
			if was == arg {
				if alike = append(alike, j); argBefore(shown.Args, j) == argBefore(d.Args, i) {
					placed = append(placed, j)
				}
			}
		}
		for _, from := range [][]int{placed, alike, dotted} {
			if len(from) == 1 {
				args[i] = back(arg, old.Args[from[0]])
				break
			}
		}
	}
	d.Args = args
	return d
}

// Storable returns an entry less those of its unused keys that may hold a secret.
func (e Entry) Storable() Entry {
	e.Unused = slices.DeleteFunc(slices.Clone(e.Unused), func(p Pair) bool {
		return secretName().MatchString(p.Name) || len(inText(p.Value)) > 0
	})
	return e
}
