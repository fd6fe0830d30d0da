package arm

import (
	"context"

	"errand/backend/internal/browser/page"
)

// What the user sees of a tab while a run works in it. Unlike the rest of Tab,
// all of this may be called at any time from any goroutine, as it changes nothing in the page.

// Glance is a picture of a tab as the user would see it.
type Glance struct {
	// Image is a JPEG of the viewport.
	Image []byte `json:"image"`
	Title string `json:"title"`
	URL   string `json:"url"`
	// Mark is around the control in use, if that is in view.
	Mark *Mark `json:"mark,omitempty"`
}

// Mark is a box, in fractions of a picture's width and height.
type Mark struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Glance pictures the tab, and marks c unless it is nil.
func (t *Tab) Glance(ctx context.Context, c *page.Control) (Glance, error) {
	var g Glance
	if err := t.callWithin(ctx, frameLimit, "tab.glance", nil, &g); err != nil || c == nil {
		return g, err
	}
	g.Mark = t.mark(ctx, c)
	return g, nil
}

// mark returns where a control is, or nil if it is gone or out of view.
func (t *Tab) mark(ctx context.Context, c *page.Control) *Mark {
	var left, top, right, bottom float64
	for f, element := c.Frame, c.Element; ; f, element = f.Parent, f.Element {
		var box *struct{ X, Y, Width, Height, ViewWidth, ViewHeight float64 }
		ask := params{"frameId": f.ID, "doc": f.Doc, "op": "box", "args": params{"id": element}}
		if t.callWithin(ctx, frameLimit, "page.call", ask, &box) != nil || box == nil {
			return nil
		}
		if f == c.Frame {
			right, bottom = box.Width, box.Height
		}
		left, top = max(left+box.X, 0), max(top+box.Y, 0)
		right, bottom = min(right+box.X, box.ViewWidth), min(bottom+box.Y, box.ViewHeight)
		if right <= left || bottom <= top {
			return nil
		}
		if f.Parent == nil {
			return &Mark{left / box.ViewWidth, top / box.ViewHeight, (right - left) / box.ViewWidth, (bottom - top) / box.ViewHeight}
		}
	}
}

// Raise brings the tab, and its window, before the user.
func (t *Tab) Raise(ctx context.Context) error {
	defer t.arm.input.raise(ctx, t)
	return t.callWithin(ctx, frameLimit, "tabs.focus", params{"window": true}, nil)
}
