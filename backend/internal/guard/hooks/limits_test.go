//go:build unix

package hooks

import (
	"encoding/json"
	"strings"
	"testing"

	"errand/backend/internal/system/limittest"
)

func TestAFileAtAndPastTheLimits(t *testing.T) {
	limittest.Edge(t, mostHooks, "100 hooks", func(n int) error {
		if fault := parse([]byte(`{"Stop":[{"hooks":[` + strings.Repeat(`{"command":"a"},`, n) + `]}]}`)).fault; fault != nil {
			return fault
		}
		return nil
	})
	limittest.Edge(t, largest, "larger than", func(n int) error {
		f := newFolder(t)
		f.write(limittest.Padded("{}", n))
		return limittest.Err(f.For(t.Context(), f.run(), "click", json.RawMessage("{}")))
	})
}
