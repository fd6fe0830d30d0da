package shares_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"testing"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/link"
	"errand/backend/internal/browser/link/linktest"
	"errand/backend/internal/browser/profile"
	"errand/backend/internal/browser/shares"
)

// browser has the tabs 1 and 2 on web pages, and 3 on one of its own.
type browser struct {
	profile.Linked
	arm  *linktest.Arm
	tabs sync.Map
}

func newBrowser(t *testing.T, name string) *browser {
	b := &browser{}
	for id, address := range []string{"https://www.shop.example/", "https://mail.example/", "about:config"} {
		b.tabs.Store(id+1, address)
	}
	b.arm = linktest.New(t, link.Protocol, "firefox", map[string]linktest.Method{
		"tabs.list": func(json.RawMessage) (any, error) {
			var tabs []map[string]any
			for id, address := range b.tabs.Range {
				tabs = append(tabs, map[string]any{"id": id, "url": address})
			}
			return tabs, nil
		},
		"tab.share": func(params json.RawMessage) (any, error) {
			var in struct{ TabID int }
			err := json.Unmarshal(params, &in)
			if address, open := b.tabs.Load(in.TabID); open {
				return address, err
			}
			return nil, errors.New("tab-gone")
		},
		"tab.unshare": func(json.RawMessage) (any, error) { return true, nil },
	})
	l, err := link.Accept(b.arm.Backend)
	if err != nil {
		t.Fatal(err)
	}
	b.Linked = profile.Linked{ID: name, Name: name, Arm: arm.New(l, nil), Link: l}
	return b
}

func (b *browser) move(address string) {
	b.arm.Send(map[string]any{"event": "tab.moved", "params": map[string]any{"tabId": 1, "url": address}})
}

func (b *browser) share(t *testing.T, s *shares.Shares, tabID int) {
	t.Helper()
	if err := s.Start(t.Context(), b.Linked, tabID); err != nil {
		t.Fatal(err)
	}
}

func TestAShareEndsForGood(t *testing.T) {
	for name, end := range map[string]func(*shares.Shares, *browser){
		"on Stop sharing":        func(s *shares.Shares, b *browser) { s.Stop(t.Context(), b.Linked, 1) },
		"with its tab":           func(_ *shares.Shares, b *browser) { b.move("") },
		"with its browser":       func(_ *shares.Shares, b *browser) { b.arm.Close() },
		"on a page of no site":   func(_ *shares.Shares, b *browser) { b.move("file:///notes.txt") },
		"on a look-alike site":   func(_ *shares.Shares, b *browser) { b.move("https://shop.example.other.example/") },
		"on a move never heard":  func(_ *shares.Shares, b *browser) { b.tabs.Store(1, "https://other.example/") },
		"on a close never heard": func(_ *shares.Shares, b *browser) { b.tabs.Delete(1) },
		"though the tab returns": func(_ *shares.Shares, b *browser) {
			b.move("https://other.example/")
			b.move("https://www.shop.example/")
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, b := shares.New(func() {}), newBrowser(t, "Work")
			b.share(t, s, 1)
			b.move("https://pay.shop.example/cart")
			before := s.List(t.Context())
			if len(before) != 1 {
				t.Fatalf("within its site, the shares are %+v", before)
			}
			end(s, b)
			if after := s.List(t.Context()); len(after) > 0 {
				t.Fatalf("the shares are still %+v", after)
			}
			<-before[0].Ended
		})
	}
}

func TestSharesAreListedNewestFirstAndKeptApartByBrowser(t *testing.T) {
	s, work, home := shares.New(func() {}), newBrowser(t, "Work"), newBrowser(t, "Home")
	work.share(t, s, 1)
	home.share(t, s, 1)
	home.share(t, s, 2)
	work.share(t, s, 1)
	home.move("https://other.example/")
	work.Name = "Office"
	s.Renamed(work.Linked)
	got := ""
	for _, share := range s.List(t.Context()) {
		got += fmt.Sprintf("%s %d %s; ", share.Profile, share.TabID, share.Site)
	}
	if got != "Home 2 mail.example; Office 1 shop.example; " {
		t.Errorf("the shares are %s", got)
	}
}

func TestOnlyAWebPageIsShared(t *testing.T) {
	s, b := shares.New(func() {}), newBrowser(t, "Work")
	for _, tabID := range []int{3, 4} {
		if err := s.Start(t.Context(), b.Linked, tabID); !api.HasCode(err, api.NotFound) {
			t.Errorf("tab %d: %v", tabID, err)
		}
	}
}
