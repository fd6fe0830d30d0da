package page

import (
	"fmt"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/system/words"
)

// The page as lists: its rows, its links and its fields.

// fewestCards is how many like blocks in a row make a list, where no markup says so.
const fewestCards = 3

// Rows returns the page's tables or, if it has none, its lists. Each row is a
// JSON array of cells, under a line that names the table.
func (p *Page) Rows() []string {
	if rows := p.rowsOf(func(b *block) bool { return b.kind == "tr" }, 1); len(rows) > 0 {
		return rows
	}
	return p.rowsOf(func(b *block) bool {
		return (b.kind == "item" || b.kind == "b" && b.end-b.first > 1) && b.end-b.first < 30
	}, fewestCards)
}

func (p *Page) rowsOf(isRow func(*block) bool, fewest int) []string {
	var parents []*block
	siblings := map[*block][]*block{}
	for _, b := range p.blocks {
		if b.end > b.first && isRow(b) && (b.kind == "tr" || p.lines[b.first].region == nil) {
			if siblings[b.parent] == nil {
				parents = append(parents, b.parent)
			}
			siblings[b.parent] = append(siblings[b.parent], b)
		}
	}
	var out []string
	told := 0 // the lines before this one are in a row already
	slices.SortStableFunc(parents, func(a, b *block) int { return siblings[a][0].first - siblings[b][0].first })
	for _, parent := range parents {
		rows := siblings[parent]
		if len(rows) < fewest || rows[0].first < told || slices.ContainsFunc(rows, func(b *block) bool {
			return len(siblings[b]) >= fewest && b.kind != "item" && len(rows) < len(siblings[b])
		}) {
			continue
		}
		if len(out) == 0 || rows[0].first > told { // a table's head and body are two blocks
			out = append(out, "Rows under "+Quote(Clip(p.headingBefore(rows[0].first), longestCaption))+":")
		}
		for _, b := range rows {
			out = append(out, defused(Drawn(words.InJSON(p.cellsOf(b)))))
		}
		told = rows[len(rows)-1].end
	}
	return out
}

func (p *Page) cellsOf(b *block) []string {
	if b.cells != nil {
		return b.cells
	}
	cells := []string{}
	for _, l := range p.lines[b.first:b.end] {
		if c := l.control; c != nil && c.Value != "" {
			cells = append(cells, c.Value)
		} else if c != nil {
			cells = append(cells, c.Name)
		} else if l.text != "" {
			cells = append(cells, l.text)
		}
	}
	return cells
}

func (p *Page) headingBefore(at int) string {
	for _, l := range slices.Backward(p.lines[:at]) {
		if strings.HasPrefix(l.mark, "#") && l.text != "" {
			return l.text
		}
	}
	return p.Title
}

// Links returns a line for each address that the page links to.
func (p *Page) Links() []string {
	var out []string
	told := map[[2]string]bool{}
	for _, c := range p.Controls {
		if key := [2]string{c.Name, c.Href}; c.Leads() && !told[key] {
			told[key] = true
			out = append(out, fmt.Sprintf("[%s] link %s %s", c.ID, Quote(Clip(c.Name, longestCaption)), Clip(tidy(c.Href), 2000)))
		}
	}
	return out
}

// Fields returns a line for each field and each form's button, with every option of a select.
func (p *Page) Fields() []string {
	var (
		out  []string
		last *Control
	)
	for _, c := range p.Controls {
		if !c.IsField() && !c.Is("submit") {
			continue
		}
		if last == nil || last.Form != c.Form || last.Frame != c.Frame {
			out = append(out, map[bool]string{true: "In a form:", false: "In no form:"}[c.Form != 0])
		}
		if c.Group != "" && (last == nil || last.Group != c.Group) {
			out = append(out, asText(c.Group))
		}
		line := c.String()
		if c.Toggles() && !c.Is("checked") && !c.Is("mixed") {
			line += " unchecked"
		}
		out, last = append(out, line), c
		for rest := c.Options[min(len(c.Options), mostOptions/2):]; len(c.Options) > mostOptions && len(rest) > 0; rest = rest[min(len(rest), mostOptions):] {
			out = append(out, "more options: "+ListOptions(rest[:min(len(rest), mostOptions)]))
		}
	}
	return out
}

// Listing returns part n of a list of the page's. With words, only the lines
// that hold them all are listed, and the lines that introduce others.
func (p *Page) Listing(lines []string, words string, n int, none string) (string, error) {
	wanted := strings.Fields(Fold(words))
	kept, matches := lines[:0:0], 0
	for i, l := range lines {
		folded := Fold(l)
		if !slices.ContainsFunc(wanted, func(w string) bool { return !strings.Contains(folded, w) }) {
			matches++
		} else if !strings.HasSuffix(l, ":") && (i == 0 || !strings.HasPrefix(lines[i-1], "Rows under ")) {
			continue
		}
		kept = append(kept, Clip(l, partSize))
	}
	if matches == 0 {
		return p.heading("") + "\n" + none, nil
	}
	return p.oneOf(paginate(kept, nil), n)
}

func (p *Page) oneOf(parts []string, n int) (string, error) {
	if n < 1 || n > len(parts) {
		return "", api.Errorf(api.BadArgs, "There is no part %d. Ask for one from 1 to %d.", n, len(parts))
	}
	if len(parts) == 1 {
		return p.heading("") + "\n" + parts[0], nil
	}
	return p.heading(fmt.Sprintf(", part %d of %d", n, len(parts))) + "\n" + parts[n-1], nil
}

// Piece is a line of the page: text, or a control.
type Piece struct {
	Text    string
	Control *Control
	// Heading is set inside a heading, and Aside inside a menu, a header, a footer or a sidebar.
	Heading, Aside bool
}

// Pieces returns the page's lines, in reading order.
func (p *Page) Pieces() []Piece {
	pieces := make([]Piece, 0, len(p.lines))
	for _, l := range p.lines {
		if l.text != "" || l.control != nil {
			pieces = append(pieces, Piece{l.text, l.control, strings.HasPrefix(l.mark, "#"), l.region != nil && l.region.kind != "modal"})
		}
	}
	return pieces
}
