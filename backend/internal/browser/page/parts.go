package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const (
	// partSize, with the heading, keeps a part under 8,000 characters.
	partSize = 7400
	// firstPartSize is smaller: the start of a long page is often all that is needed.
	firstPartSize = 4400
	// A page up to shortPage is shown as it is, menus and all.
	shortPage = 2500
	// A menu folds from foldLinks links on.
	foldLinks = 6
	// foldedPart stands in a fold's note until the parts have their numbers.
	foldedPart = "\x00\x00\x00"
)

// Part returns part n of the page's snapshot, counted from 1.
func (p *Page) Part(n int) (string, error) {
	if p.parts == nil {
		p.parts = paginate(p.arrange())
		p.parts[0] = cmp.Or(p.parts[0], "(The page is empty.)")
	}
	return p.oneOf(p.parts, n)
}

// First returns the first part of the page's snapshot.
func (p *Page) First() string {
	text, _ := p.Part(1) // there always is one
	return text
}

func (p *Page) heading(which string) string {
	return "Page" + which + ": " + Quote(Clip(p.Title, 120)) + " " + Clip(p.URL, 250)
}

// arrange puts the lines in the order of their worth: an open dialog, the
// content, and apart from those, what was folded away.
func (p *Page) arrange() (front, folded []string) {
	var modal, rest []line
	start := 0
	for i, l := range p.lines {
		if l.region != nil && l.region.kind == "modal" {
			modal = append(modal, l)
			continue
		}
		if i <= p.start {
			start = len(rest)
		}
		rest = append(rest, l)
	}
	if len(modal) > 0 {
		front = slices.Concat([]string{"(An open dialog:)"}, render(modal), []string{"(Behind the dialog:)"})
	}
	if sizeOf(rest) <= shortPage {
		return append(front, render(rest)...), nil
	}
	fold := func(what string, lines []line) {
		kept, moved := splitFields(lines)
		front = append(append(front, render(kept)...), foldNote(what, moved))
		folded = append(append(folded, "(Folded "+what+":)"), render(moved)...)
	}
	if sizeOf(rest[:start]) > longestLine {
		fold("top of the page", rest[:start])
		rest, start = rest[start:], 0
	}
	for at := 0; at < len(rest); {
		end := at + 1
		for end < len(rest) && rest[end].region == rest[at].region {
			end++
		}
		if region := rest[at].region; region != nil && (start < at || start >= end || p.start == 0) && mostlyLinks(rest[at:end]) {
			fold(map[string]string{"nav": "menu", "header": "header", "footer": "footer", "aside": "sidebar"}[region.kind], rest[at:end])
		} else {
			front = append(front, render(rest[at:end])...)
		}
		at = end
	}
	return front, folded
}

func mostlyLinks(lines []line) bool {
	links := 0
	for _, l := range lines {
		if l.control != nil && (l.control.Role == "link" || l.control.Role == "menuitem") {
			links++
		}
	}
	return links >= foldLinks && links*3 >= len(lines)
}

// splitFields keeps a search box or a sign-in form in view when what is around it folds.
func splitFields(lines []line) (kept, moved []line) {
	for _, l := range lines {
		if c := l.control; c != nil && (c.Widget == Text || c.Is("submit")) && len(kept) < 6 {
			kept = append(kept, l)
		} else {
			moved = append(moved, l)
		}
	}
	return kept, moved
}

func foldNote(what string, lines []line) string {
	var names []string
	for _, l := range lines {
		if l.control != nil && l.control.Name != "" {
			names = append(names, l.control.Name)
		}
	}
	return fmt.Sprintf("(Folded %s, from part %s: %s)", what, foldedPart, Clip(strings.Join(names[:min(len(names), 30)], ", "), 110))
}

// paginate fills parts with whole lines. What was folded starts after the first part.
func paginate(front, folded []string) []string {
	limit := partSize
	if length(front) > partSize {
		limit = firstPartSize
	}
	var (
		parts      []string
		part       []string
		size       int
		foldedFrom int
	)
	for i, l := range slices.Concat(front, folded) {
		if len(part) > 0 && (size+len(l) > limit || i == len(front) && len(parts) == 0) {
			parts, part, size, limit = append(parts, strings.Join(part, "\n")), nil, 0, partSize
		}
		if i == len(front) {
			foldedFrom = len(parts) + 1
		}
		part, size = append(part, l), size+len(l)+1
	}
	parts = append(parts, strings.Join(part, "\n"))
	for i := range parts[:foldedFrom] {
		parts[i] = strings.ReplaceAll(parts[i], foldedPart, fmt.Sprint(foldedFrom))
	}
	return parts
}

func length(lines []string) int {
	size := 0
	for _, l := range lines {
		size += len(l) + 1
	}
	return size
}
