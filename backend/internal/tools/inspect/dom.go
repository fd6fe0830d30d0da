package inspect

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"errand/backend/api"
	"errand/backend/internal/browser/capture"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
)

const (
	usualElements = 50
	// longestText bounds an element's text in a list, and each of its attributes.
	longestText = 300
	matchLimit  = 5 * time.Second
)

// matches returns the elements that fit a selector. That is tried on a masked copy of the
// document, and never in the page: there, [value^="a"] would spell out a hidden field.
func (r *reading) matches(ctx context.Context, selector string) (found []*html.Node, err error) {
	group, err := cascadia.ParseGroup(strings.TrimSpace(selector))
	if err != nil {
		return nil, api.Errorf(api.BadArgs, "That is no CSS selector, or it needs the live page, as :hover and ::before do. Correct it.")
	}
	ctx, cancel := context.WithTimeout(ctx, matchLimit)
	defer cancel()
	for n := range r.document.Descendants() {
		if ctx.Err() != nil {
			return nil, api.Errorf(api.Timeout, "The selector takes too long on this page. Use a simpler one.")
		} else if n.Type == html.ElementNode && group.Match(n) {
			found = append(found, n)
		}
	}
	return found, nil
}

// partial finds a selector's tests for part of an attribute, with what stands before them, and its comments, which could hide one.
var partial = lazy.Regexp(`(?i)(\[\s*(?:class|id|name|type|role|for|title|alt|placeholder|href|action|aria-[a-z]+|data-(?:testid|test|cy|qa))\s*)?[~|^$*]=|/\*`)

// CheckSelector refuses a selector that could spell out a masked value. It is for the tools that try theirs in the page itself.
func CheckSelector(selector string) error {
	for _, match := range partial().FindAllStringSubmatch(selector, -1) {
		if match[1] == "" {
			return api.Errorf(api.BadArgs, "Beside the inspect tools, a selector may match a part only of class, id, name, href, title and the like. Use = for other attributes, and no comment.")
		}
	}
	return nil
}

func (r *reading) cutNote() string {
	if !r.cut {
		return ""
	}
	return fmt.Sprintf("The page is large: only the first %d MiB of its HTML were read.", capture.MaxHTML>>20)
}

func queryDOM(ctx context.Context, r *reading, a args) (string, error) {
	if r.unread != nil {
		return "", r.unread
	}
	r.mask.Tree(r.document)
	found, err := r.matches(ctx, a.Selector)
	if err != nil {
		return "", err
	}
	if len(found) == 0 {
		return lines("No element matches. Frames and closed shadow roots are not searched.", r.cutNote()), nil
	}
	shown := found[:min(len(found), cmp.Or(a.Limit, usualElements), 1000)]
	all := []string{fmt.Sprintf("%d element(s) match.", len(found)), r.cutNote()}
	if len(shown) < len(found) {
		all[0] += fmt.Sprintf(" These are the first %d.", len(shown))
	}
	for i, n := range shown {
		tag := "<" + n.Data
		for _, attribute := range n.Attr {
			tag += fmt.Sprintf(" %s=%q", attribute.Key, page.Clip(attribute.Val, longestText))
		}
		// Put together, the pieces of its text may be a secret that none of them is.
		all = append(all, strings.TrimSpace(fmt.Sprintf("%d. %s> %s", i+1, tag, oneLine(r.mask.Text(textOf(n)), longestText))))
	}
	return part(lines(all...), a.Part)
}

// textOf returns the start of an element's text, less that of the scripts and styles in it.
func textOf(element *html.Node) string {
	var text strings.Builder
	for n := range element.Descendants() {
		if n.Type == html.TextNode && (n.Parent == element || n.Parent.Data != "script" && n.Parent.Data != "style") {
			text.WriteString(n.Data)
		}
		if text.Len() > 20*longestText {
			break
		}
	}
	return text.String()
}

func showHTML(ctx context.Context, r *reading, a args) (string, error) {
	if r.unread != nil {
		return "", r.unread
	}
	r.mask.Tree(r.document)
	root, note := r.document, ""
	if strings.TrimSpace(a.Selector) != "" {
		found, err := r.matches(ctx, a.Selector)
		if err != nil {
			return "", err
		} else if len(found) == 0 {
			return "", api.Errorf(api.NotFound, "No element matches that selector. Try a wider one.")
		}
		if root = found[0]; len(found) > 1 {
			note = fmt.Sprintf("The first of %d matches:", len(found))
		}
	}
	var markup strings.Builder
	if err := html.Render(&markup, root); err != nil {
		return "", api.Errorf(api.NotFound, "That element cannot be written as HTML. Use query_dom.")
	}
	return part(lines(r.cutNote(), note, markup.String()), a.Part)
}
