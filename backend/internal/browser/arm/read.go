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

// Read reads the page that the tab shows, frames and all.
func (t *Tab) Read(ctx context.Context) (*page.Page, error) {
	doc, err := t.collect(ctx, 0, callLimit)
	if errors.Is(err, errPageLeft) { // it was just moving on
		if _, err = t.settle(ctx, &page.Frame{}, false); err == nil {
			doc, err = t.collect(ctx, 0, callLimit)
		}
	}
	if err != nil {
		return nil, err
	}
	if len(doc.Frames()) > 0 {
		var frames []frameInfo
		if err := t.call(ctx, "tab.frames", nil, &frames); err != nil {
			return nil, err
		}
		t.fillFrames(ctx, doc, frames[:min(len(frames), mostFrames)])
	}
	return page.Build(doc, t.ids), ctx.Err()
}

func (t *Tab) collect(ctx context.Context, frameID int, limit time.Duration) (*page.Document, error) {
	var text string
	if err := t.inWithin(ctx, limit, &page.Frame{ID: frameID}, "collect", nil, &text); err != nil {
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
func (t *Tab) fillFrames(ctx context.Context, doc *page.Document, frames []frameInfo) {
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
			if child, err := t.collect(ctx, f.ID, frameLimit); err == nil {
				t.fillFrames(ctx, child, frames)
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
}
