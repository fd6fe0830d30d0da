//go:build linux

package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"errand/backend/api"
	"errand/backend/client"
)

// crowd starts twenty commands at once on one data folder, and knows what they must leave there.
type crowd struct {
	user
	goals, files, logins []string
}

func (c *crowd) rush() {
	var jobs []*job
	for range 4 {
		name := fmt.Sprint("n", len(c.files), "x")
		goals := []string{"What does page " + name + " say?", "What does leaf " + name + " say?"}
		must(c.t, os.WriteFile(c.path(name+".txt"), []byte(name), 0o600))
		login := c.command(program, "login", "add", "--site", "https://shop.example", "--username", name)
		login.Stdin = strings.NewReader("Tr0ub4dor-and-3\n")
		listing := [][]string{{"runs"}, {"trail", "verify"}, {"space", "list"}, {"routine", "list"}}[len(c.files)%4]
		jobs = append(jobs, c.play(nil, goals[0]), c.play(nil, goals[1]), c.start("space", "add", name+".txt"), startJob(c.t, login), c.start(listing...))
		c.goals, c.files, c.logins = append(c.goals, goals...), append(c.files, name+".txt"), append(c.logins, name)
	}
	for _, j := range jobs {
		j.exits(0)
	}
}

func (c *crowd) wantAllKept() {
	var goals []string
	for _, run := range c.runs() {
		if run.Status == api.Done {
			goals = append(goals, run.Goal)
		}
	}
	if slices.Sort(goals); !slices.Equal(goals, slices.Sorted(slices.Values(c.goals))) {
		c.t.Errorf("the runs that are done are %q, want %q", goals, c.goals)
	}
	c.run(0, "space", "list").says(c.files...)
	c.run(0, "login", "list").says(c.logins...)
	c.wantSoundTrail()
}

// watchOwners returns a function that tells how many backends have had the database open, and the most that had it at once.
func (c *crowd) watchOwners() func() (all, most int) {
	seen, most, stop, stopped := map[int]bool{}, 0, make(chan struct{}), make(chan struct{})
	owns := func(pid int) bool {
		handles, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", pid))
		return slices.ContainsFunc(handles, func(handle os.DirEntry) bool {
			file, _ := os.Readlink(fmt.Sprintf("/proc/%d/fd/%s", pid, handle.Name()))
			return file == c.path("data/errand.db")
		})
	}
	go func() {
		defer close(stopped)
		for {
			var owners []int
			for pid, line := range c.processes() {
				if strings.Contains(line, " serve ") && owns(pid) {
					owners, seen[pid] = append(owners, pid), true
				}
			}
			// One may have handed over to the next during that look.
			most = max(most, len(slices.DeleteFunc(owners, func(pid int) bool { return !owns(pid) })))
			select {
			case <-stop:
				return
			case <-c.t.Context().Done():
				return
			case <-time.After(20 * time.Millisecond):
			}
		}
	}()
	return func() (int, int) {
		close(stop)
		<-stopped
		return len(seen), most
	}
}

// BenchmarkHoldCommands fails if one of twenty commands fails, if two backends share a folder, or if something is lost.
func BenchmarkHoldCommands(b *testing.B) {
	const rushes = 3
	dice := rand.New(rand.NewPCG(uint64(sized(b, "SEED", 1)), 13))
	var took []time.Duration
	backends := 0
	for range sized(b, "FOLDERS", 4) {
		c := &crowd{user: newUser(b).with("ERRAND_VAULT_PASSPHRASE=open sesame")}
		owners := c.watchOwners()
		for rush := range rushes {
			if rush > 0 { // the backend loses its last client, and exits, while the commands start
				holder := c.connect()
				last, err := client.Dial(b.Context(), c.path("data"))
				must(b, err)
				holder.leave()
				time.AfterFunc(time.Duration(dice.Int64N(int64(took[len(took)-1]/4))), func() { _ = last.Close() })
			}
			began := time.Now()
			c.rush()
			took = append(took, time.Since(began))
		}
		all, most := owners()
		if backends += all; most != 1 {
			b.Errorf("%d backends had the database open at once", most)
		}
		c.wantAllKept()
		c.awaitNoProcess()
	}
	slices.Sort(took)
	fmt.Printf("%d commands in %d rushes, served by %d backends in turn; a rush took %d ms at the median and %d ms at most\n",
		20*len(took), len(took), backends, took[len(took)/2].Milliseconds(), took[len(took)-1].Milliseconds())
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(20*len(took)), "commands")
}
