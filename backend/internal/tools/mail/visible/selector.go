package visible

import (
	"context"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
	"golang.org/x/net/html"

	"errand/backend/internal/system/lazy"
)

// tree lists a document's elements in order, each with the place of its parent and of the sibling before it, or -1.
type tree struct {
	nodes          []*html.Node
	parent, before []int
	// sizes are the bytes of each one's attributes.
	sizes []int
	// classes are all that its elements have.
	classes map[string]bool
}

func treeOf(root *html.Node) (t tree) {
	t.classes = map[string]bool{}
	var add func(n *html.Node, parent int)
	add = func(n *html.Node, parent int) {
		before := -1
		for child := range n.ChildNodes() {
			if child.Type == html.ElementNode {
				t.nodes, t.parent, t.before = append(t.nodes, child), append(t.parent, parent), append(t.before, before)
				before = len(t.nodes) - 1
				t.sizes = append(t.sizes, 0)
				for _, a := range child.Attr {
					if t.sizes[before] += len(a.Key) + len(a.Val); a.Key == "class" {
						for class := range strings.FieldsSeq(a.Val) {
							t.classes[class] = true
						}
					}
				}
				add(child, before)
			}
		}
	}
	add(root, -1)
	return t
}

func nesting(t css.TokenType) int {
	switch t {
	case css.FunctionToken, css.LeftParenthesisToken, css.LeftBracketToken:
		return 1
	case css.RightParenthesisToken, css.RightBracketToken:
		return -1
	default:
		return 0
	}
}

// selectorsOf returns those of a rule that stands in one with the outer selectors.
func selectorsOf(tokens []css.Token, outer []string) (list []string) {
	const most, longest = 1000, 4000
	depth, start := 0, 0
	for i, t := range append(slices.Clip(tokens), css.Token{TokenType: css.CommaToken}) {
		if depth += nesting(t.TokenType); depth != 0 || t.TokenType != css.CommaToken {
			continue
		}
		own := strings.TrimSpace(joined(tokens[start:i]))
		if start = i + 1; len(outer) == 0 {
			list = append(list, own)
		} else if !strings.Contains(own, "&") {
			own = "& " + own
		}
		for _, parent := range outer {
			if len(list) > most || len(own)+len(parent)*strings.Count(own, "&") > longest {
				return []string{":unknown"}
			}
			list = append(list, strings.ReplaceAll(own, "&", parent))
		}
	}
	return list
}

// step is a selector for one element, and how that stands to the one before.
type step struct {
	combinator, compound string
}

// plainClasses are the pseudo-classes that the library matches as a browser does, and quickly.
var plainClasses = strings.Fields("first-child last-child only-child first-of-type last-of-type only-of-type nth-child( nth-last-child( nth-of-type( nth-last-of-type( " +
	"empty root link visited hover active focus target checked enabled disabled lang(")

// stepsOf cuts a selector at its combinators, and leaves out the pseudo-classes that cannot be judged.
func stepsOf(selector string) (steps []step, applies truth) {
	var tokens []css.Token
	for l := css.NewLexer(parse.NewInputString(selector)); ; {
		kind, data := l.Next()
		if kind == css.ErrorToken {
			break
		} else if kind == css.DelimToken && data[0] == '#' { // to the library alone, #= tests by a regular expression, which can take minutes
			return nil, never
		}
		tokens = append(tokens, css.Token{TokenType: kind, Data: data})
	}
	steps, applies = []step{{}}, surely
	for i := 0; i < len(tokens); i++ {
		start, last := i, &steps[len(steps)-1]
		for tokens[i].TokenType == css.ColonToken && i+1 < len(tokens) {
			i++
		}
		name, inner := unescaped(string(tokens[i].Data)), i+1
		for depth := nesting(tokens[i].TokenType); depth > 0 && i+1 < len(tokens); depth += nesting(tokens[i].TokenType) {
			i++
		}
		text, inside := joined(tokens[start:i+1]), joined(tokens[min(inner, i):i])
		simple := !strings.ContainsAny(inside, " >+~(")
		switch {
		case strings.Trim(text, " >+~") == "":
			if last.compound != "" {
				steps = append(steps, step{combinator: text})
			} else if text != " " {
				last.combinator = text
			}
		case text[0] != ':' || slices.Contains(plainClasses, name) || name == "not(" && simple:
			last.compound += text
		case (name == "is(" || name == "where(") && simple:
			last.compound, applies = last.compound+":not(:not("+inside+"))", perhaps // their ranks are not the library's
		case name != "first-line" && (strings.HasPrefix(text, "::") || name[0] == '-' || slices.Contains([]string{"before", "after", "first-letter"}, name)) ||
			strings.HasPrefix(name, "focus"):
			return nil, never
		default:
			if applies = perhaps; last.compound == "" {
				last.compound = "*"
			}
		}
	}
	return steps, applies
}

var firstClass = lazy.Regexp(`^[\w#-]*\.([\w-]+)($|[.#:\[])`)

// lacks reports whether a step plainly asks for a class that no element has. Most of a site's rules are for its other pages.
func (t tree) lacks(s step) bool {
	m := firstClass().FindStringSubmatch(s.compound)
	return m != nil && !t.classes[m[1]]
}

// dearestMatch bounds a step's length times what it may look through for one element, since one match cannot be stopped.
const dearestMatch = 1 << 29

// match returns the elements that a selector picks, and its rank. It takes one pass for each step, where the library's own
// matching of combinators can take for ever.
func (t tree) match(ctx context.Context, selector string) (matched []*html.Node, rank int, _ truth) {
	if ctx.Err() != nil || len(selector) > 1<<16 {
		return nil, 0, never
	}
	steps, applies := stepsOf(selector)
	if slices.ContainsFunc(steps, t.lacks) {
		return nil, 0, never
	}
	var picked []bool
	for _, s := range steps {
		sel, err := cascadia.Parse(s.compound)
		if err != nil {
			return nil, 0, never
		}
		weight := sel.Specificity()
		rank += weight[0]<<20 + weight[1]<<10 + weight[2]
		links := t.parent
		if s.combinator == "+" || s.combinator == "~" {
			links = t.before
		}
		distant := s.combinator == " " || s.combinator == "~"
		reached, next := make([]bool, len(t.nodes)), make([]bool, len(t.nodes))
		for i, n := range t.nodes {
			if ctx.Err() != nil {
				return nil, 0, never
			}
			reached[i] = picked == nil || links[i] >= 0 && (picked[links[i]] || distant && reached[links[i]])
			if reached[i] && int64(len(s.compound))*int64(t.sizes[i]+len(t.nodes)) > dearestMatch {
				next[i], applies = true, perhaps
			} else {
				next[i] = reached[i] && sel.Match(n)
			}
		}
		picked = next
	}
	for i, ok := range picked {
		if ok {
			matched = append(matched, t.nodes[i])
		}
	}
	return matched, min(rank, inline-1), applies
}
