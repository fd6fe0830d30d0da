//go:build linux

package e2e

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"errand/backend/client"
)

// Each of these opens its backend by a way of its own. frontend/e2e/phone.spec.ts goes on from the page.
func TestEveryWayToRunErrandServesThePhonesPage(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"serve", "--tray"} {
		t.Run(command, func(t *testing.T) {
			u := newUser(t).withDisplay()
			u.startBus()
			var c *client.Client
			u.start(command).await("its backend", func() bool {
				c, _ = client.Dial(t.Context(), u.path("data"))
				return c != nil
			})
			defer c.Close()
			var phones struct{ Pairing struct{ Link string } }
			must(t, c.Do(t.Context(), http.MethodPost, "/ui/phones/pairing", map[string]string{"host": "127.0.0.1"}, &phones))
			res, err := http.Get(phones.Pairing.Link)
			must(t, err)
			defer res.Body.Close()
			page, err := io.ReadAll(res.Body)
			must(t, err)
			if !strings.Contains(string(page), `src="/assets/index-`) {
				t.Errorf("that is not the phone's page:\n%s", page)
			}
		})
	}
}
