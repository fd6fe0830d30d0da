package visible

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
	"golang.org/x/net/html"

	"errand/backend/internal/system/lazy"
)

// declaration is one property's value. Of two for one element, the higher rank wins, or else the later.
type declaration struct {
	property, value string
	rank            int
}

// The ranks above any selector's.
const inline, important = 1 << 28, 1 << 29

// style holds an element's winning declarations, by property.
type style map[string]declaration

// truth says whether a rule applies. Where Errand cannot tell, it may hide text and never show any.
type truth int

const (
	never truth = iota
	perhaps
	surely
)

type rule struct {
	selectors    []string
	applies      truth
	declarations []declaration
}

// cascade returns the style of each element that has one.
func cascade(ctx context.Context, root *html.Node) map[*html.Node]style {
	styles, tree := map[*html.Node]style{}, treeOf(root)
	set := func(n *html.Node, declarations []declaration, rank int, applies truth) {
		for _, d := range declarations {
			if ctx.Err() != nil {
				return
			} else if d.rank += rank; d.rank >= styles[n][d.property].rank && (applies == surely || hides(d)) {
				if styles[n] == nil {
					styles[n] = style{}
				}
				styles[n][d.property] = d
			}
		}
	}
	var rules []*rule
	for _, n := range tree.nodes {
		if ctx.Err() != nil {
			return nil
		}
		set(n, byAttributes(n), 0, surely)
		if own := attribute(n, "style"); own != "" {
			set(n, readSheet(ctx, own, true, surely)[0].declarations, inline, surely)
		}
		if n.Data == "style" && n.FirstChild != nil {
			rules = append(rules, readSheet(ctx, n.FirstChild.Data, false, min(sheetApplies(n), media(attribute(n, "media"))))...)
		}
	}
	for _, r := range rules {
		if r.applies == never || len(r.declarations) == 0 {
			continue
		}
		for _, selector := range r.selectors {
			matched, rank, applies := tree.match(ctx, selector)
			for _, n := range matched {
				set(n, r.declarations, rank, min(r.applies, applies))
			}
		}
	}
	return styles
}

// sheetApplies doubts a style element that a browser may pass over.
func sheetApplies(n *html.Node) truth {
	for above := range n.Ancestors() {
		if above.Data == "template" || above.Data == "noscript" {
			return perhaps
		}
	}
	if kind := strings.ToLower(attribute(n, "type")); kind != "" && kind != "text/css" {
		return perhaps
	}
	return surely
}

// hides reports whether a declaration would by itself hide plain text.
func hides(d declaration) bool {
	s := style{"overflow": {value: "hidden"}, "position": {value: "absolute"}, d.property: d}
	return !plainLook().within(&html.Node{}, s).legible()
}

// byAttributes returns the style that an element has by its name and attributes.
func byAttributes(n *html.Node) (list []declaration) {
	add := func(property, value string) {
		if value = strings.ToLower(strings.TrimSpace(value)); value != "" && valid(property, value) {
			list = append(list, declaration{property: property, value: value})
		}
	}
	has := func(name string) bool { _, ok := attributeOf(n, name); return ok }
	if has("hidden") || has("popover") || n.Data == "dialog" && !has("open") {
		add("display", "none")
	}
	switch n.Data {
	case "a":
		if has("href") {
			add("color", "#00e")
		}
	case "font":
		add("color", attribute(n, "color"))
		if has("size") {
			add("font-size", "small")
		}
	case "small", "sub", "sup":
		add("font-size", "smaller")
	case "pre":
		add("white-space", "pre")
	case "img":
		add("width", attribute(n, "width"))
		add("height", attribute(n, "height"))
	case "body":
		add("color", attribute(n, "text"))
		fallthrough
	case "table", "thead", "tbody", "tfoot", "tr", "td", "th":
		add("background-color", attribute(n, "bgcolor"))
	}
	return list
}

// readSheet returns a sheet's rules. The first holds the declarations that stand in none, as those of a style attribute do.
func readSheet(ctx context.Context, text string, isInline bool, applies truth) []*rule {
	const deepest = 32
	rules := []*rule{{applies: applies}}
	open := []*rule{rules[0]}
	for p := css.NewParser(parse.NewInputString(text), isInline); ctx.Err() == nil; {
		grammar, _, name := p.Next()
		outer := open[len(open)-1]
		switch grammar {
		case css.ErrorGrammar:
			if !p.HasParseError() {
				return rules
			}
		case css.BeginAtRuleGrammar, css.BeginRulesetGrammar:
			r := &rule{selectors: outer.selectors, applies: outer.applies}
			switch at := string(name); {
			case grammar == css.BeginRulesetGrammar:
				r.selectors = selectorsOf(p.Values(), outer.selectors)
			case at == "@media":
				r.applies = min(r.applies, media(joined(p.Values())))
			case at == "@supports" || at == "@layer":
				r.applies = min(r.applies, perhaps)
			default:
				r.applies = never
			}
			if rules, open = append(rules, r), append(open, r); len(open) > deepest {
				return append(rules, &rule{[]string{"*"}, surely, []declaration{{"display", "none", important}}})
			}
		case css.EndAtRuleGrammar, css.EndRulesetGrammar:
			open = open[:max(1, len(open)-1)]
		case css.DeclarationGrammar, css.CustomPropertyGrammar:
			outer.declarations = append(outer.declarations, declare(unescaped(string(name)), unescaped(joined(p.Values())))...)
		default:
		}
	}
	return rules
}

func declare(property, value string) (list []declaration) {
	rank := 0
	if bare, mark, ok := strings.Cut(value, "!"); ok && strings.TrimSpace(mark) == "important" {
		value, rank = bare, important
	}
	for pair := range slices.Chunk(longhands(property, strings.TrimSpace(value)), 2) {
		if valid(pair[0], pair[1]) {
			list = append(list, declaration{pair[0], pair[1], rank})
		}
	}
	return list
}

func joined(tokens []css.Token) string {
	var text strings.Builder
	for _, t := range tokens {
		text.Write(t.Data)
	}
	return text.String()
}

var escape = lazy.Regexp(`\\(?:[0-9a-fA-F]{1,6}\s?|.)`)

// unescaped returns CSS in lower case, with its escapes read.
func unescaped(text string) string {
	return strings.ToLower(escape().ReplaceAllStringFunc(text, func(escaped string) string {
		if code, err := strconv.ParseInt(strings.TrimSpace(escaped[1:]), 16, 32); err == nil {
			return string(rune(code))
		}
		return escaped[1:]
	}))
}

// media says whether a list of media queries fits the window.
func media(queries string) (fits truth) {
	for query := range strings.SplitSeq(strings.ToLower(queries), ",") {
		all, negated := surely, false
		for _, part := range parts(strings.ReplaceAll(query, "(", " (")) {
			switch part {
			case "only", "and", "all", "screen":
			case "not":
				negated = true
			case "or":
				return perhaps
			default:
				all = min(all, feature(part))
			}
		}
		if negated {
			all = surely - all
		}
		fits = max(fits, all)
	}
	return fits
}

func feature(part string) truth {
	if part[0] != '(' { // another medium, such as print
		return never
	}
	name, value, _ := strings.Cut(strings.ReplaceAll(strings.Trim(part, "()"), " ", ""), ":")
	size, sized := length(value, 16, 0)
	var fits bool
	switch name = strings.Replace(name, "device-", "", 1); {
	case name == "min-width" && sized:
		fits = windowWidth >= size
	case name == "max-width" && sized:
		fits = windowWidth <= size
	case name == "prefers-color-scheme":
		fits = value == "light"
	case name == "-webkit-min-pixel-ratio" && sized:
		fits = size <= 1
	default:
		return perhaps
	}
	if fits {
		return surely
	}
	return never
}
