//go:build linux

package e2e

import (
	"net/http"
	"sync/atomic"
	"syscall"
	"testing"

	"errand/backend/api"
)

// A browser sends what it holds when its debugger or its extension goes, which is what a dying backend brings about.
func TestARequestThatIsHeldDiesWithTheBackend(t *testing.T) {
	inBoth(t, func(t *testing.T, browser string) {
		u, s := newUser(t), newSite(t, "shop")
		var writes atomic.Int64
		s.HandleFunc("POST /api/delete/", func(http.ResponseWriter, *http.Request) { writes.Add(1) })
		page := s.page("/orders", `<iframe name=side></iframe><form id=f method=post action=/api/delete/1 target=side></form>
			<button onclick="f.submit(); navigator.sendBeacon('/api/delete/2'); fetch('/api/delete/3', {method: 'POST', keepalive: true}); again()">More</button>
			<script>const again = () => fetch('/api/delete/4', {method: 'POST'}).catch(() => setTimeout(again, 10))</script>`)
		run := u.play(at(page, launching(browser)...), "Show more", click("More"))
		if card := run.card(); card.Actions[0].Method != http.MethodPost || card.Actions[0].Effect != api.Send {
			t.Fatalf("the card is %+v", card)
		}
		run.signal(syscall.SIGKILL).exits(-1)
		u.awaitNoProcess()
		if n := writes.Load(); n > 0 {
			t.Errorf("%d writes arrived", n)
		}
	})
}
