//go:build linux

package e2e

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"errand/internal/golden"
)

// Many commands print what a route under /ui gave them. Such a route may change, and what scripts read may not.
func TestGoldenRecords(t *testing.T) {
	u := newUser(t).with("ERRAND_VAULT_PASSPHRASE=a sample of every kind")
	sample := u.command(program, "restore", golden.Path("backend/testdata/stored/2/backup.zip"))
	sample.Dir = "."
	startJob(t, sample).exits(0)
	backend := u.serve()
	defer func() { backend.signal(syscall.SIGTERM).exits(0) }()

	var facts []string
	pin := func(command string, args ...string) (first map[string]any) {
		all := records[map[string]any](u.run(0, append(strings.Fields(command), args...)...))
		if len(all) == 0 {
			t.Fatalf("errand %s printed nothing", command)
		}
		for _, record := range all {
			facts = append(facts, golden.Shape("errand "+command+": record", record)...)
		}
		return all[0]
	}
	for _, command := range []string{
		"runs", "access", "account list", "custom list", "hooks", "inspect status", "instructions show", "login list", "memory list",
		"routine list", "rule list", "server list", "space list", "tools list", "trail verify", "wallet show", "wallet payee list", "wallet spent",
	} {
		pin(command + " --json")
	}
	pin("routine show --json", "Join")
	pin("routine rows show --json", fmt.Sprint(pin("routine rows list --json")["id"]))
	pin("schedule history --json", fmt.Sprint(pin("schedule list --json")["id"]))
	pin("skill show --json", fmt.Sprint(pin("skill list --json")["name"]))
	pin("memory export")
	golden.Check(t, "records.txt", "What the commands print as JSON, of a data folder with something of every kind.", facts)
}
