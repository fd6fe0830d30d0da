package arm

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"errand/backend/internal/browser/page"
)

const (
	// frameLimit is short, so that one hung frame does not hold up the page.
	frameLimit = 2 * time.Second
	// mostFrames bounds the frames that are read in one page.
	mostFrames = 50
)

// Pins are elements of one frame that a reading takes for controls, though nothing marks them as such.
type Pins struct {
	Frame    *page.Frame
	Elements []int
}

// BySelector returns the elements of a frame that a CSS selector matches.
func (t *Tab) BySelector(ctx context.Context, f *page.Frame, selector string) (Pins, error) {
	pins := Pins{Frame: f}
	err := t.in(ctx, f, "bySelector", params{"selector": selector}, &pins.Elements)
	return pins, err
}

// ByText returns the elements of a frame that show just this text.
func (t *Tab) ByText(ctx context.Context, f *page.Frame, text string) (Pins, error) {
	pins := Pins{Frame: f}
	err := t.in(ctx, f, "byText", params{"text": text}, &pins.Elements)
	return pins, err
}

// Unchanged reports whether reading the tab again would give p.
func (t *Tab) Unchanged(ctx context.Context, p *page.Page) bool {
	// Firefox lets a page answer from behind its dialog.
	return !p.Partial && t.arm.input.unseenDialog(ctx, t) == nil && !slices.ContainsFunc(p.Frames, func(f *page.Frame) bool {
		var same bool
		return t.inWithin(ctx, frameLimit, f, "unchanged", params{"reading": f.Reading}, &same) != nil || !same
	})
}

// Read reads the page that the tab shows, frames and all.
func (t *Tab) Read(ctx context.Context) (*page.Page, error) { return t.ReadWith(ctx, Pins{}) }

// ReadWith is Read with some more elements taken for controls.
func (t *Tab) ReadWith(ctx context.Context, pins Pins) (*page.Page, error) {
	// Firefox lets a page be read behind its dialog, and a person could not use it.
	if open := t.arm.input.unseenDialog(ctx, t); open != nil {
		return nil, errDialog(open)
	}
	doc, err := t.collect(ctx, 0, callLimit, pins, nil)
	if errors.Is(err, errPageLeft) { // it was just moving on
		if _, err = t.Settle(ctx); err == nil {
			doc, err = t.collect(ctx, 0, callLimit, Pins{}, nil)
		}
	}
	if errors.Is(err, errPageLeft) || (err == nil && doc.ContentType == "application/pdf") {
		doc, err = t.readViewer(ctx)
	}
	if err != nil {
		return nil, err
	}
	if len(doc.Frames()) > 0 {
		var frames []frameInfo
		if err := t.call(ctx, "tab.frames", nil, &frames); err != nil {
			return nil, err
		}
		t.fillFrames(ctx, doc, frames[:min(len(frames), mostFrames)], pins)
	}
	return page.Build(doc, t.ids), ctx.Err()
}

func (t *Tab) collect(ctx context.Context, frameID int, limit time.Duration, pins Pins, ground json.RawMessage) (*page.Document, error) {
	var text string
	args := params{}
	if ground != nil {
		args["ground"] = ground
	}
	if pins.Frame != nil && pins.Frame.ID == frameID {
		args["pins"] = pins.Elements
	}
	if err := t.inWithin(ctx, limit, &page.Frame{ID: frameID}, "collect", args, &text); err != nil {
		return nil, err
	}
	doc := &page.Document{FrameID: frameID}
	return doc, json.Unmarshal([]byte(text), doc)
}

type frameInfo struct {
	ID     int `json:"id"`
	Parent int `json:"parent"`
}

// fillFrames reads the frames of doc, all at once, and puts each in its place.
func (t *Tab) fillFrames(ctx context.Context, doc *page.Document, frames []frameInfo, pins Pins) {
	places := doc.Frames()
	if len(places) == 0 {
		return
	}
	read := make([]*page.Document, len(frames))
	var reading sync.WaitGroup
	for i, f := range frames {
		if f.Parent != doc.FrameID {
			continue
		}
		reading.Go(func() {
			// A frame that cannot be read is shown as such.
			if child, err := t.collect(ctx, f.ID, frameLimit, pins, nil); err == nil {
				read[i] = child
			}
		})
	}
	reading.Wait()
	read = slices.DeleteFunc(read, func(d *page.Document) bool { return d == nil })

	for _, belongs := range []func(*page.FrameFact, *page.Document) bool{
		func(p *page.FrameFact, d *page.Document) bool { return p.FrameID == d.FrameID },
		func(p *page.FrameFact, d *page.Document) bool {
			return p.FrameID == 0 && p.Index >= 0 && p.Index == d.Index
		},
		// A frame in a shadow root has no index, so its address tells, or else its order.
		func(p *page.FrameFact, d *page.Document) bool {
			return p.FrameID == 0 && p.Index < 0 && d.Index < 0 && p.Src == d.URL
		},
		func(p *page.FrameFact, d *page.Document) bool { return p.FrameID == 0 && p.Index < 0 && d.Index < 0 },
	} {
		for _, place := range places {
			if i := slices.IndexFunc(read, func(d *page.Document) bool { return belongs(place, d) }); i >= 0 && place.Document == nil {
				place.Document = read[i]
				read = slices.Delete(read, i, i+1)
			}
		}
	}
	for _, place := range places {
		reading.Go(func() {
			// Which of its text can be read depends on what shows through it, and that is known only now.
			if place.Document != nil && place.Ground != nil {
				place.Document, _ = t.collect(ctx, place.Document.FrameID, frameLimit, pins, place.Ground) // nil if it fails
			}
			if place.Document != nil {
				t.fillFrames(ctx, place.Document, frames, pins)
			}
		})
	}
	reading.Wait()
}
