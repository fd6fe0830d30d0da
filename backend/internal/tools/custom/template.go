package custom

import (
	"slices"
	"strings"

	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
)

// hole is a place for a value: {{name}}, {{name...}} or {{name?text}}.
type hole struct {
	name string
	// spans is set if the value may be several segments of a path.
	spans bool
	// flag stands for a boolean that is true. One that is false counts as left out.
	flag       string
	start, end int
}

var holePattern = lazy.Regexp(`\{\{\s*([A-Za-z_][\w-]*)(?:(\.\.\.|…)|\s*\?([^{}"]+?))?\s*\}\}`)

func holes(template string) (all []hole) {
	for _, m := range holePattern().FindAllStringSubmatchIndex(template, -1) {
		h := hole{name: template[m[2]:m[3]], spans: m[4] >= 0, start: m[0], end: m[1]}
		if m[6] >= 0 {
			h.flag = strings.TrimSpace(template[m[6]:m[7]])
		}
		all = append(all, h)
	}
	return all
}

func hasHole(template string) bool { return holePattern().MatchString(template) }

func onlyHoles(template string) bool { return template != "" && literal(template) == "" }

func literal(template string) string { return holePattern().ReplaceAllString(template, "") }

// cut is strings.Cut at the first of some marks that stands in no hole. The mark begins what is after.
func cut(template, marks string) (before, after string) {
	blanked := holePattern().ReplaceAllStringFunc(template, func(h string) string { return strings.Repeat("x", len(h)) })
	if at := strings.IndexAny(blanked, marks); at >= 0 {
		return template[:at], template[at:]
	}
	return template, ""
}

// split is strings.Split at a mark that stands in no hole.
func split(template, mark string) (pieces []string) {
	for {
		piece, rest := cut(template, mark)
		if pieces = append(pieces, piece); rest == "" {
			return pieces
		}
		template = rest[1:]
	}
}

func (all values) of(h hole) (value, bool) {
	v, given := all[h.name]
	if h.flag != "" {
		return value{h.flag, String, true}, v.text == "true"
	}
	return v, given
}

// encoder returns a value as it stands in some place, or refuses it.
type encoder func(h hole, v value) (string, error)

func asItIs(_ hole, v value) (string, error) { return v.text, nil }

// fill puts the values into a template, in one pass, so that no value is read as a hole. left is set if it has holes, and a value for none.
func (all values) fill(template string, encode encoder) (text string, left bool, _ error) {
	var out strings.Builder
	copied, list := 0, holes(template)
	left = len(list) > 0
	for _, h := range list {
		out.WriteString(template[copied:h.start])
		copied = h.end
		if v, given := all.of(h); given {
			encoded, err := encode(h, v)
			if err != nil {
				return "", false, err
			}
			out.WriteString(encoded)
			left = false
		}
	}
	return out.String() + template[copied:], left, nil
}

// climbs reports whether a text has ".." for a step of a path, also to a reader who decodes it again or drops what follows a semicolon.
func climbs(text string) bool {
	for range 3 {
		text = site.Unescape(text)
	}
	return slices.ContainsFunc(strings.FieldsFunc(text, func(r rune) bool { return r == '/' || r == '\\' }), func(step string) bool {
		step, _, _ = strings.Cut(step, ";")
		return strings.TrimSpace(step) == ".."
	})
}
