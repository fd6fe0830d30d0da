package supply

import (
	"context"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"errand/backend/api"
	"errand/backend/internal/model/planner"
	"errand/backend/internal/store/settings"
)

const (
	// A run waits longer for a busy server than the window does.
	runProbeLimit    = 10 * time.Second
	statusProbeLimit = 2 * time.Second
	probeLifetime    = 2 * time.Second
)

// DefaultProbe returns the addresses at which llama-server and Ollama usually
// run. ERRAND_MODEL_SERVERS, a list with commas, replaces them even when empty.
func DefaultProbe() []string {
	if list, set := os.LookupEnv("ERRAND_MODEL_SERVERS"); set {
		return localOnly(strings.Split(list, ","))
	}
	ollama, _ := planner.BaseURL(api.Ollama, os.Getenv("OLLAMA_HOST")) // empty unless it is local
	return localOnly([]string{"127.0.0.1:8080", "127.0.0.1:9931", ollama, "127.0.0.1:11434"})
}

// localOnly returns the base URLs of the addresses on this computer, each once.
func localOnly(addresses []string) []string {
	var bases []string
	for _, address := range addresses {
		if base, err := planner.BaseURL("", address); err == nil && !slices.Contains(bases, base) {
			bases = append(bases, base)
		}
	}
	return bases
}

// addresses lists where to look for servers, the one in the settings first.
func (s *Supply) addresses(chosen settings.Settings) []string {
	base, _ := planner.BaseURL(chosen.Planner.Kind, chosen.Planner.BaseURL)
	// "localhost" in the settings would otherwise list its server twice.
	twin := strings.Replace(base, "//localhost", "//127.0.0.1", 1)
	others := slices.DeleteFunc(localOnly(s.config.Probe), func(other string) bool { return other == twin })
	return localOnly(append([]string{base}, others...))
}

// probe returns what answers at the addresses, in their order.
func probe(ctx context.Context, addresses []string, limit time.Duration) []planner.Found {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	found := make([]planner.Found, len(addresses))
	var wg sync.WaitGroup
	for i, address := range addresses {
		wg.Go(func() { found[i], _ = planner.Identify(ctx, address) })
	}
	wg.Wait()
	return slices.DeleteFunc(found, func(f planner.Found) bool { return f.BaseURL == "" })
}

func foundAt(found []planner.Found, baseURL string) (planner.Found, bool) {
	i := slices.IndexFunc(found, func(f planner.Found) bool { return f.BaseURL == baseURL })
	if i < 0 {
		return planner.Found{}, false
	}
	return found[i], true
}

// prober remembers the last probe for a moment.
type prober struct {
	mu        sync.Mutex
	addresses []string
	found     []planner.Found
	at        time.Time
}

// recent returns a probe that is at most a moment old, and whether it differs
// from the one before.
func (p *prober) recent(ctx context.Context, addresses []string) (found []planner.Found, changed bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if slices.Equal(addresses, p.addresses) && time.Since(p.at) < probeLifetime {
		return p.found, false
	}
	// Others will read this result, so one caller's leaving must not spoil it.
	found = probe(context.WithoutCancel(ctx), addresses, statusProbeLimit)
	changed = !p.at.IsZero() && !reflect.DeepEqual(found, p.found)
	p.addresses, p.found, p.at = addresses, found, time.Now()
	return found, changed
}
