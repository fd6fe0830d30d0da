package gate

import (
	"path"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/shell"
)

// names reports whether a rule is about a tool. "server__*" is about all of one server's.
func names(r api.Rule, tool string) bool {
	if server, all := strings.CutSuffix(r.Tool, "__*"); all {
		return strings.HasPrefix(tool, server+"__")
	}
	return r.Tool != "" && r.Tool == tool
}

// condition is a pattern for the arguments of one name, or with no name, for all of them.
type condition struct{ name, pattern string }

var named = lazy.Regexp(`(?:^|\s+)([\w.-]+)=`)

// conditionsOf reads a pattern such as "repo=me/* title=Bug *". One that starts with no name is a single condition.
func conditionsOf(pattern string) (all []condition) {
	at := named().FindAllStringSubmatchIndex(pattern, -1)
	if pattern == "" {
		return nil
	} else if len(at) == 0 || at[0][0] > 0 {
		return []condition{{"", pattern}}
	}
	for i, m := range at {
		end := len(pattern)
		if i+1 < len(at) {
			end = at[i+1][0]
		}
		value := strings.TrimSuffix(pattern[m[1]:end], ",")
		if len(value) > 1 && strings.ContainsAny(value[:1], `"'`) && value[0] == value[len(value)-1] {
			value = value[1 : len(value)-1]
		}
		all = append(all, condition{pattern[m[2]:m[3]], value})
	}
	return all
}

// about reports whether a Value stands under the condition's name, at any depth.
func (c condition) about(v api.Value) bool {
	rest, under := strings.CutPrefix(strings.ToLower(v.Label), strings.ToLower(c.name))
	return v.Field != api.FixedField && (c.name == "" || under && (rest == "" || rest[0] == '[' || rest[0] == '.'))
}

// climbs matches "..", also percent-encoded, and a folder such as ".*/", which sh expands to it.
var climbs = lazy.Regexp(`(?i)(^|[^\w.]|%2f|%5c)(\.|%2e){2}($|[^\w.]|%2f|%5c)|(^|[/\s])\.[*?[][^\s/]*/`)

// mostListed is how many items of lists a rule leaves to the planner. More could spell a text by their choice and order.
const mostListed = 8

// allows is shell.Match for an Allow rule, whose stars cannot climb out of a path. wild is set if they stood for any text.
func allows(pattern, text string) (fits, wild bool) {
	stood, fits := shell.Wild(pattern, text)
	return fits && !slices.ContainsFunc(stood, climbs().MatchString), strings.Join(stood, "") != ""
}

// argumentsFit reports whether one of the Allow rules fits a call, and whether each that does leaves some text to the planner.
func argumentsFit(a api.Action, rules []api.Rule) (fits, open bool) {
	for _, r := range rules {
		all, spelt := true, make([]bool, len(a.Values))
		for _, c := range conditionsOf(r.Pattern) {
			all = all && slices.ContainsFunc(a.Values, c.about)
			for i, v := range a.Values {
				if c.about(v) {
					is, wild := allows(c.pattern, v.Text)
					all, spelt[i] = all && is, spelt[i] || !wild
				}
			}
		}
		left, items := false, 0
		for i, v := range a.Values {
			if strings.Contains(v.Label, "[") {
				items++
			}
			left = left || !spelt[i] && composed(v) && !slices.Contains([]string{"", "true", "false", "null", "[]", "{}"}, v.Text)
		}
		if fits = fits || all; all && !left && items <= mostListed {
			return true, false
		}
	}
	return fits, fits
}

// commandFits is argumentsFit for a command line. A rule spells out all of the line, or else each of its commands needs one.
func commandFits(line string, rules []api.Rule) (fits, open bool) {
	fitting := func(text string) (fits, open bool) {
		for _, r := range rules {
			is, wild := allows(r.Pattern, text)
			if fits = fits || is; is && !wild {
				return true, false
			}
		}
		return fits, fits
	}
	if fits, open = fitting(line); fits && !open {
		return true, false
	}
	// A card's rule is for its line alone, which would do something else after a cd or behind a pipe.
	rules = slices.DeleteFunc(slices.Clone(rules), func(r api.Rule) bool { return r.Folder != "" })
	parsed := shell.Parse(line)
	// What the shell passes over, such as a comment, reaches nobody.
	fits, open = parsed.Plain, false
	for _, command := range parsed.Commands {
		is, wild := fitting(strings.Join(command, " "))
		fits, open = fits && is && !strings.ContainsAny(command[0], " \t"), open || wild
	}
	return fits, open
}

// banned returns a Never rule whose pattern fits an Action, in any letter case.
func banned(a api.Action, rules []api.Rule) (api.Rule, bool) {
	fits := func(pattern string, texts ...string) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return shell.Match(strings.ToLower(pattern), strings.ToLower(text)) })
	}
	// The Values of these have a card's labels, such as "File", and not the names of their arguments.
	relabelled := a.Control == nil && slices.Contains([]api.Effect{api.ReadPrivate, api.WriteFile, api.Navigate, api.Keep}, a.Effect)
	for _, r := range rules {
		if r.Kind != api.Never || r.Pattern == "" || !names(r, a.Tool) {
			continue
		}
		if a.Effect == api.RunCommand {
			if all, _ := shell.Parse(commandOf(a)).Spellings(); fits(r.Pattern, append(all, commandOf(a))...) {
				return r, true
			}
			continue
		}
		unmet := func(c condition) bool {
			if relabelled && !slices.ContainsFunc(a.Values, c.about) {
				c.name = ""
			}
			if c.name == "" && (a.Destination != "" && fits(c.pattern, a.Destination) || a.Control != nil && fits(c.pattern, a.Control.Name)) {
				return false
			}
			return !slices.ContainsFunc(a.Values, func(v api.Value) bool {
				return c.about(v) && fits(c.pattern, v.Text, path.Clean(strings.TrimSpace(v.Text)))
			})
		}
		if !slices.ContainsFunc(conditionsOf(r.Pattern), unmet) {
			return r, true
		}
	}
	return api.Rule{}, false
}
