package hooks

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/shell"
	"errand/backend/internal/system/site"
)

// matcher reports whether a hook is for the tool of a name.
type matcher func(name string) bool

var (
	plainNames   = lazy.Regexp(`^[\w ,|-]*$`)
	anyArguments = lazy.Regexp(`^[\w.-]+[ :]\*$`)
	builtProgram = lazy.Regexp(`^[\w./-]*[^\w./ -]`)
	// firstRule matches "Tool" or "Tool(pattern)", up to a bar before the next such.
	firstRule = lazy.Regexp(`(?s)^\s*([\w*-]+)(?:\((.*?)\))?\s*(?:$|\|\s*([\w*-]+(?:\(.*|\s*\|.*|\s*))$)`)
)

// typed undoes what pasting and input methods do to a pattern, such as a no-break space, which would else never fit.
func typed(text string) string { return strings.TrimSpace(norm.NFKC.String(page.Drawn(text))) }

// matcherOf reads a matcher as Claude Code does. One that cannot be read matches every tool, so that it drops no guard.
func matcherOf(text string) (_ matcher, readable bool) {
	all := func(string) bool { return true }
	switch text = typed(text); {
	case text == "" || text == "*":
		return all, true
	case plainNames().MatchString(text):
		names := strings.FieldsFunc(text, func(r rune) bool { return r == '|' || r == ',' || r == ' ' })
		return func(name string) bool {
			return slices.ContainsFunc(names, func(listed string) bool { return strings.EqualFold(listed, name) })
		}, true
	}
	expr, err := regexp.Compile(text)
	if err != nil {
		return all, false
	}
	return expr.MatchString, true
}

// rule is a permission rule of Claude Code's, as "if" holds one.
type rule struct{ tool, pattern string }

// filterOf returns the rules of an "if", or nil if it cannot be read.
func filterOf(text string) (rules []rule) {
	const longest = 2000
	for text = typed(text); text != ""; {
		if len(text) > longest {
			return nil
		}
		found := firstRule().FindStringSubmatch(text)
		if found == nil {
			return nil
		}
		rules, text = append(rules, rule{found[1], strings.TrimSpace(found[2])}), found[3]
	}
	return rules
}

func (k *Hook) isFor(names []string) bool { return slices.ContainsFunc(names, k.matches) }

// reaches reports whether a hook could run for any of some tools.
func (k *Hook) reaches(tools []string) bool {
	return k.Event == Stop || slices.ContainsFunc(tools, func(tool string) bool {
		names := []string{tool, cmp.Or(aliasOf(tool, nil).name, tool), cmp.Or(aliasOf(tool, map[string]any{"text": "any"}).name, tool)}
		return k.isFor(names) && (k.filter == nil || slices.ContainsFunc(k.filter, func(r rule) bool { return r.names(names) }))
	})
}

// lets reports whether a hook's "if" lets it run. Where that cannot be told, it does.
func (k *Hook) lets(c *Call) bool {
	return k.filter == nil || slices.ContainsFunc(k.filter, func(r rule) bool { return r.names(c.names()) && r.fits(c) })
}

func (r rule) names(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		wholeServer := strings.HasPrefix(r.tool, "mcp__") && strings.HasPrefix(name, r.tool+"__")
		return wholeServer || shell.Match(strings.ToLower(r.tool), strings.ToLower(name))
	})
}

func (r rule) fits(c *Call) bool {
	domain, ofDomain := strings.CutPrefix(r.pattern, "domain:")
	switch {
	case r.pattern == "" || r.pattern == "*":
	case c.alias.name == "Bash":
		return mayRun(c.text("command"), r.pattern)
	case c.alias.file != "" && c.text("file_path") != "":
		return covers(r.pattern, c.folder, c.text("file_path"))
	case ofDomain:
		address, _ := site.Resolve(c.text("url"), "")
		host, domain := site.Host(address), strings.ToLower(strings.TrimSpace(domain))
		return host == "" || shell.Match(domain, host) || shell.Match("*."+domain, host)
	}
	return true
}

// mayRun reports whether a command line may run something that fits a pattern.
func mayRun(text, pattern string) bool {
	line := shell.Parse(text)
	spellings, whole := line.Spellings()
	if line.Builds && len(line.Commands) > 0 && anyArguments().MatchString(pattern) {
		// What a line builds as arguments cannot change whether `rm *` fits.
		line.Builds = false
		_, whole = line.Spellings()
		whole = whole && !slices.ContainsFunc(spellings, builtProgram().MatchString)
	}
	return !whole || slices.ContainsFunc(append(spellings, text), func(s string) bool { return shell.Match(pattern, typed(s)) })
}

// covers reports whether a file, or a folder that it lies in, fits a pattern in the manner of .gitignore.
// Letter case is passed over, as some file systems do.
func covers(pattern, folder, file string) bool {
	base := folder
	switch pattern = strings.TrimSuffix(pattern, "/"); {
	case strings.HasPrefix(pattern, "//"):
		base = filepath.VolumeName(file) + string(filepath.Separator)
	case strings.HasPrefix(pattern, "~/"):
		base, _ = os.UserHomeDir() // with none, the file has no path from there
		pattern = pattern[1:]
	case !strings.Contains(pattern, "/"):
		base, pattern = filepath.VolumeName(file)+string(filepath.Separator), "**/"+pattern
	}
	within, err := filepath.Rel(base, file)
	if pattern = strings.ToLower(strings.TrimLeft(path.Clean(pattern), "/")); err != nil || !doublestar.ValidatePattern(pattern) {
		return true
	}
	within = strings.ToLower(typed(filepath.ToSlash(within)))
	return doublestar.MatchUnvalidated(pattern, within) || doublestar.MatchUnvalidated(pattern+"/**", within)
}
