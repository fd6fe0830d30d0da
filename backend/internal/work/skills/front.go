package skills

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
)

const (
	// The limits of the Agent Skills format, in characters.
	longestName        = 64
	longestDescription = 1024
	// longestFront is in bytes.
	longestFront = 16 << 10
)

// slug returns a name as the format wants it, in lower case with hyphens.
func slug(name string) string {
	parts := strings.FieldsFunc(strings.ToLower(norm.NFKC.String(name)), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) })
	return strings.Trim(first(strings.Join(parts, "-"), longestName), "-")
}

func first(text string, characters int) string {
	runes := []rune(text)
	return string(runes[:min(len(runes), characters)])
}

var (
	fence    = lazy.Regexp(`(?m)^(---+|\.\.\.)[ \t]*$`)
	runsLine = lazy.Regexp("(?m)(^|\\s)!`[^`\n]+`")
)

// parse reads a SKILL.md into a Skill and its instructions. With no name of its own, it takes its folder's.
func parse(text, folder string) (s Skill, body string, err error) {
	front, body := map[string]yaml.Node{}, strings.TrimSpace(text)
	if at := fence().FindStringIndex(body); at != nil && at[0] == 0 {
		end := fence().FindStringIndex(body[at[1]:])
		if end == nil {
			return s, "", errors.New("its front matter has no end. Put a line of --- after the description")
		} else if end[0] > longestFront {
			return s, "", fmt.Errorf("its front matter is larger than %d KiB. Move the text below the second ---", longestFront>>10)
		}
		if front, err = readFront(body[at[1] : at[1]+end[0]]); err != nil {
			return s, "", err
		}
		body = strings.TrimSpace(body[at[1]+end[1]:])
	}
	if body == "" {
		return s, "", errors.New("it has no instructions. Write them below the front matter")
	}
	if s.Name = cmp.Or(slug(textOf(front["name"])), slug(folder)); s.Name == "" {
		return s, "", errors.New("it has no name. Add a line such as “name: expense-report” to its front matter")
	}
	about := strings.TrimSpace(textOf(front["description"]) + " " + textOf(front["when-to-use"]))
	s.Description = first(strings.Join(strings.Fields(page.Drawn(cmp.Or(about, opening(body)))), " "), longestDescription)
	s.ByName = slices.Contains([]string{"true", "yes", "on"}, strings.ToLower(textOf(front["disable-model-invocation"])))
	s.Ignored = ignoredIn(front, body)
	return s, body, nil
}

// readFront returns the fields by their names, in lower case with hyphens. It expands no alias.
func readFront(front string) (map[string]yaml.Node, error) {
	var fields map[string]yaml.Node
	front = tight().ReplaceAllString(front, "$1 $2")
	if err := yaml.Unmarshal([]byte(front), &fields); err != nil {
		fields = nil
		if yaml.Unmarshal([]byte(quoted(front)), &fields) != nil {
			why := strings.Join(strings.Fields(strings.TrimPrefix(strings.TrimPrefix(err.Error(), "yaml:"), " unmarshal errors:")), " ")
			why, _, _ = strings.Cut(why, " into map[")
			return nil, fmt.Errorf("its front matter is not YAML (%.160s). Write each field as “name: value”", why)
		}
	}
	named := map[string]yaml.Node{}
	for name, value := range fields {
		named[slug(name)] = value
	}
	return named, nil
}

// tight matches a field with no space after its colon.
var tight = lazy.Regexp(`(?m)^([\w-]+:)(\S)`)

var plainField = lazy.Regexp(`(?m)^([\w-]+):[ \t]*([^\s|>].*)((?:\n[ \t]+\S.*)*)`)

// quoted returns front matter with its values in quotes, and spaces for tabs. People write
// "description: Use when: …", which other programs take, and YAML does not.
func quoted(front string) string {
	front = strings.NewReplacer("\t", "  ", "\u00a0", " ").Replace(front)
	return plainField().ReplaceAllStringFunc(front, func(field string) string {
		var fine map[string]yaml.Node
		if yaml.Unmarshal([]byte(field), &fine) == nil {
			return field
		}
		m := plainField().FindStringSubmatch(field)
		return m[1] + ": '" + strings.ReplaceAll(m[2]+m[3], "'", "''") + "'"
	})
}

// textOf returns a field's text, also where it is written as a list.
func textOf(node yaml.Node) string {
	if node.Tag == "!!null" {
		return ""
	}
	var parts []string
	for _, item := range node.Content {
		parts = append(parts, item.Value)
	}
	return strings.TrimSpace(cmp.Or(strings.Join(parts, ", "), node.Value))
}

// opening returns the first paragraph that is no heading, or else the first heading.
func opening(body string) string {
	for paragraph := range strings.SplitSeq(body, "\n\n") {
		if strings.HasPrefix(paragraph, "#") {
			_, paragraph, _ = strings.Cut(paragraph, "\n")
		}
		if strings.TrimSpace(paragraph) != "" {
			return paragraph
		}
	}
	return strings.TrimLeft(body, "# ")
}

func ignoredIn(front map[string]yaml.Node, body string) (ignored []string) {
	if tools := textOf(front["allowed-tools"]); tools != "" {
		ignored = append(ignored, "allowed-tools ("+page.Clip(tools, 120)+"): a skill grants no tool")
	}
	var others []string
	for name := range front {
		if !slices.Contains(strings.Fields("name description when-to-use disable-model-invocation allowed-tools license metadata compatibility version author"), name) {
			others = append(others, name)
		}
	}
	if slices.Sort(others); len(others) > 0 {
		ignored = append(ignored, strings.Join(some(others, 8), ", ")+": Errand has no such field")
	}
	if runsLine().MatchString(body) {
		ignored = append(ignored, "!`command` in its text: no command is run to fill that in")
	}
	return ignored
}
