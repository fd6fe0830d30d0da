package arm

import (
	"slices"
	"testing"
	"time"
)

// window is a browser's tabs, with a clock that ticks at each change.
type window struct {
	tabs []TabInfo
	left []leftover
	now  int64
}

// front brings a tab forward. Firefox also counts the tab that gives way as used.
func (w *window) front(id int) {
	w.now++
	for i, t := range w.tabs {
		if w.tabs[i].Active = t.ID == id; t.Active || t.ID == id {
			w.tabs[i].UsedAt = float64(w.now)
		}
	}
}

func (w *window) run(id int, popsUp bool) {
	if w.tabs = append(w.tabs, TabInfo{ID: id}); popsUp {
		w.front(id)
	}
	w.now++
	var due int
	w.left, due = leave(w.left, w.tabs, id, time.UnixMilli(w.now))
	w.tabs = slices.DeleteFunc(w.tabs, func(t TabInfo) bool { return t.ID == due })
}

func TestTheTabsOfEndedRunsDoNotPileUpButTheUsersStay(t *testing.T) {
	for name, c := range map[string]struct {
		popsUp bool
		// user acts after the second run. Tab 100 is their own.
		user func(*window)
		want []int
	}{
		"in the background":        {false, func(*window) {}, []int{100, 16, 17, 18, 19, 20}},
		"one that they went to":    {false, func(w *window) { w.front(1); w.front(100) }, []int{100, 1, 16, 17, 18, 19, 20}},
		"one that they are at":     {false, func(w *window) { w.front(1) }, []int{100, 1, 16, 17, 18, 19, 20}},
		"brought forward by page":  {true, func(*window) {}, []int{100, 15, 16, 17, 18, 19, 20}},
		"one that they went on in": {true, func(w *window) { w.tabs[2].URL = "https://shop.example/" }, []int{100, 2, 15, 16, 17, 18, 19, 20}},
	} {
		w := &window{tabs: []TabInfo{{ID: 100, Active: true}}}
		for id := 1; id <= 20; id++ {
			if w.run(id, c.popsUp); id == 2 {
				c.user(w)
			}
		}
		var got []int
		for _, tab := range w.tabs {
			got = append(got, tab.ID)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: the tabs are %v, want %v", name, got, c.want)
		}
	}
}
