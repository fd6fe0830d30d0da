// Package visible turns the HTML of a mail or an event into the text that a person
// would see, in a light window with remote images off. It runs no script and fetches nothing.
// It works out styles and not layout, so text that is merely covered by other content stays.
package visible

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
)

const (
	// MaxHTML is how many bytes of HTML are taken.
	MaxHTML = 2 << 20
	// A picture's description stands in only for a link's missing text, and is too short to carry much.
	longestAlt, mostAlts = 40, 10
)

// ErrTooIntricate is for HTML of which Errand cannot tell what shows.
var ErrTooIntricate = errors.New("its HTML is too large or too intricate to tell what it shows")

// Text is what shows.
type Text struct {
	Lines []string
	// Hid is set if the HTML holds words that do not show.
	Hid bool
}

var (
	// undrawn hold no words for a reader, and unshown hold some that mail programs do not draw.
	undrawn = strings.Fields("head title style script")
	unshown = strings.Fields("template iframe object video audio canvas svg noembed noframes datalist rp select textarea meter progress annotation annotation-xml mphantom")
	blocks  = strings.Fields("address article aside blockquote br caption center dd details div dl dt fieldset figcaption figure footer form " +
		"h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td th tr ul")
)

// embedded matches a picture that stands in the HTML itself.
var embedded = lazy.Regexp(`data:image/[\w+.-]+;base64,[A-Za-z0-9+/=\r\n]+`)

// HTML returns the lines that source shows. A link's real target follows its text, in angle brackets.
func HTML(ctx context.Context, source string) (Text, error) {
	if len(source) > MaxHTML {
		source = embedded().ReplaceAllLiteralString(source, "data:,")
	}
	if len(source) > MaxHTML {
		return Text{}, ErrTooIntricate // a style sheet at its end could hide any of the start
	}
	ctx, cancel := bounded(ctx)
	defer cancel()
	root, err := parsed(ctx, source)
	if err != nil {
		return Text{}, ErrTooIntricate
	}
	return new(writer).document(ctx, root)
}

func (w *writer) document(ctx context.Context, root *html.Node) (Text, error) {
	w.styles = cascade(ctx, root)
	if w.element(ctx, root, plainLook()); ctx.Err() != nil {
		return Text{}, ErrTooIntricate
	}
	w.endLine()
	return w.Text, nil
}

type writer struct {
	Text
	styles map[*html.Node]style
	line   strings.Builder
	// drawn counts the texts that have shown, and alts the pictures that have stood in for one.
	drawn, alts int
	// alt describes the latest picture that showed.
	alt string
	// web is set for a page of a site.
	web *onSite
}

func (w *writer) endLine() {
	if line := strings.Join(strings.Fields(page.Drawn(w.line.String())), " "); line != "" && line != "-" {
		if text := w.line.String(); w.web != nil && w.web.pre { // in code, an indent has a meaning
			line = text[:len(text)-len(strings.TrimLeft(text, " \t"))] + line
		}
		w.Lines = append(w.Lines, line)
	}
	w.line.Reset()
}

func blank(text string) bool { return strings.TrimSpace(page.Drawn(text)) == "" }

func (w *writer) text(text string, l look) {
	switch {
	case blank(text):
	case !l.legible():
		w.Hid = true
		return
	default:
		if w.drawn++; w.web != nil {
			w.web.pre = l.pre
		}
	}
	for l.pre && strings.Contains(text, "\n") {
		line, rest, _ := strings.Cut(text, "\n")
		w.line.WriteString(line)
		w.endLine()
		text = rest
	}
	w.line.WriteString(text)
}

func (w *writer) element(ctx context.Context, n *html.Node, l look) {
	if slices.Contains(undrawn, n.Data) || ctx.Err() != nil {
		return
	}
	s := w.styles[n]
	l = l.within(n, s)
	block := !l.gone && (slices.Contains(blocks, n.Data) || s["display"].value == "block")
	if block {
		w.endLine()
	}
	struck := (n.Data == "s" || n.Data == "del" || n.Data == "strike") && l.legible()
	if w.web != nil && !l.gone {
		defer w.enter(n)()
	}
	switch {
	case struck:
		w.line.WriteString("~~")
	case n.Data == "li" && l.legible():
		w.line.WriteString("- ")
	case n.Data == "a":
		w.alt = ""
	case n.Data == "img" && !l.gone && !l.veiled && !s.tiny("width", l) && !s.tiny("height", l):
		w.alt = cmp.Or(attribute(n, "alt"), "picture")
	}
	first, drawn, short := len(w.Lines), w.drawn, true
	for child := range n.ChildNodes() {
		before := len(w.Lines)
		switch child.Type {
		case html.TextNode:
			w.text(child.Data, l)
		case html.ElementNode:
			w.element(ctx, child, l)
		}
		short = short && len(w.Lines) <= before+1
	}
	switch {
	case struck:
		w.line.WriteString("~~")
	case n.Data == "a":
		w.link(attribute(n, "href"), w.drawn > drawn)
	case n.Data == "tr" && short && len(w.Lines) > first+1: // a row of data, and not of layout
		w.Lines = append(w.Lines[:first], strings.Join(w.Lines[first:], " | "))
	}
	if block {
		w.endLine()
	}
}

// link follows a link's text with its target.
func (w *writer) link(href string, worded bool) {
	target := Target(href)
	if w.web != nil {
		target = w.web.target(href)
	}
	if target == "" || !worded && (w.alt == "" || w.alts == mostAlts) {
		return
	}
	if !worded {
		w.alts++
		w.line.WriteString(" " + page.Clip(strings.Join(strings.Fields(w.alt), " "), longestAlt))
	}
	if w.web != nil {
		target = w.web.offer(target)
	}
	said := strings.TrimSpace(w.line.String())
	if word := said[strings.LastIndexByte(said, ' ')+1:]; word != target && word+"/" != target && "mailto:"+word != target {
		w.line.WriteString(" <" + target + ">")
	}
}

// Target returns where a link really leads, or "" if that is no site, mailbox or telephone.
func Target(href string) string {
	scheme, rest, _ := strings.Cut(strings.TrimSpace(href), ":")
	switch scheme = strings.ToLower(scheme); scheme {
	case "mailto", "tel":
		who, _, _ := strings.Cut(rest, "?")
		return scheme + ":" + page.Clip(strings.Join(strings.Fields(who), ""), 100)
	case "http", "https":
		address, err := site.Resolve(href, "")
		if err != nil {
			return ""
		}
		// What stands before an @ only poses as the host.
		authority, path, _ := strings.Cut(strings.TrimPrefix(address, scheme+"://"), "/")
		return scheme + "://" + authority[strings.LastIndexByte(authority, '@')+1:] + "/" + path
	}
	return ""
}

func attribute(n *html.Node, name string) string {
	value, _ := attributeOf(n, name)
	return value
}

func attributeOf(n *html.Node, name string) (string, bool) {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}
