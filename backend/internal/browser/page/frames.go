package page

import "slices"

// HasText reports whether a frame shows any text beside its controls.
func (p *Page) HasText(f *Frame) bool {
	return slices.ContainsFunc(p.lines, func(l line) bool { return l.control == nil && l.frame == f })
}
