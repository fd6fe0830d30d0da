package trail

import (
	"context"
	"crypto/hmac"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"errand/backend/api"
)

// broken is a finding about the trail, as against a failure to read it.
type broken string

func (b broken) Error() string { return string(b) }

func brokenf(format string, args ...any) error { return broken(fmt.Sprintf(format, args...)) }

// checker follows a chain from its start.
type checker struct {
	key key
	// own is set for the live trail, where no other key has any business.
	own bool

	seq  int64
	hash string
	// unexplained holds, by run, the first entry whose body is gone with no erase entry yet.
	unexplained map[string]int64
	erased      int64
	unkeyed     stretches
	unchecked   stretches
}

func (c *checker) entry(e api.TrailEntry) error {
	if e.Seq != c.seq+1 {
		return brokenf("Entry %d is missing: the next one is numbered %d.", c.seq+1, e.Seq)
	}
	what := fmt.Sprintf("Entry %d", e.Seq)
	if err := c.signed(what, e.KeyID, header(c.hash, e), e.MAC, e.Hash); err != nil {
		return err
	}
	switch {
	case e.Body == nil && e.Salt == "" && e.Kind != kindErase:
		c.erased++
		if c.unexplained == nil {
			c.unexplained = map[string]int64{}
		}
		if c.unexplained[e.RunID] == 0 {
			c.unexplained[e.RunID] = e.Seq
		}
	case sum(e.Salt, string(e.Body)) != e.Digest:
		return brokenf("%s was changed: its body does not match its digest.", what)
	case e.Kind == kindErase:
		delete(c.unexplained, e.RunID)
	}
	if e.KeyID == "" {
		c.unkeyed.add(e.Seq)
	} else if e.KeyID != c.key.usableID() {
		c.unchecked.add(e.Seq)
	}
	c.seq, c.hash = e.Seq, e.Hash
	return nil
}

// signed checks the hash of an entry or a head, and its MAC if the key is at hand.
func (c *checker) signed(what, keyID, text, mac, hash string) error {
	switch {
	case sum(text, mac) != hash:
		return brokenf("%s was changed: it does not match its hash.", what)
	case keyID == "":
	case keyID == c.key.usableID() && !hmac.Equal([]byte(mac), []byte(c.key.mac(text))):
		return brokenf("%s was rewritten without the vault's key.", what)
	case c.own && keyID != c.key.id:
		return brokenf("%s was written with a key that is not this vault's.", what)
	}
	return nil
}

func (c *checker) end(head *Head) error {
	if head == nil {
		return brokenf("The head is missing, so entries after number %d may have been cut.", c.seq)
	}
	if err := c.signed("The head", head.KeyID, head.header(), head.MAC, head.Sum); err != nil {
		return err
	}
	switch {
	case head.Seq > c.seq:
		return brokenf("The end was cut: the head names entry %d, and the last one is %d.", head.Seq, c.seq)
	case head.Seq != c.seq || head.Hash != c.hash:
		return brokenf("The head does not match the last entry, number %d.", c.seq)
	case head.KeyID == "" && c.seq > 0 && !c.unkeyed.endsAt(c.seq):
		return brokenf("The head is unkeyed though entry %d is keyed, so later entries may have been cut.", c.seq)
	case len(c.unexplained) > 0:
		return brokenf("The body of entry %d was removed, and no entry records that.", slices.Min(slices.Collect(maps.Values(c.unexplained))))
	}
	return nil
}

// report turns the outcome of a check into a report. An error that is no
// finding is passed on.
func (c *checker) report(err error) (api.TrailReport, error) {
	r := api.TrailReport{OK: err == nil, Entries: c.seq}
	if finding, ok := errors.AsType[broken](err); ok {
		r.Problem = string(finding)
	} else if err != nil {
		return r, err
	}
	if len(c.unkeyed) > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Unkeyed: %s. No vault key was at hand then, so the chain shows damage there, but not a deliberate rewrite.", c.unkeyed))
	}
	if len(c.unchecked) > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Key not checked: %s. Their key is locked or belongs to another data folder, so only the chain was checked.", c.unchecked))
	}
	if c.erased > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Erased with deleted runs: the bodies of %d entries.", c.erased))
	}
	return r, nil
}

// Verify checks the live trail.
func (t *Trail) Verify(ctx context.Context) (api.TrailReport, error) {
	c := &checker{key: t.key(), own: true}
	head, err := t.walk(ctx, c.entry)
	if err == nil {
		err = c.end(head)
	}
	return c.report(err)
}

// stretches are runs of consecutive entry numbers, as first and last.
type stretches [][2]int64

func (s stretches) endsAt(seq int64) bool { return len(s) > 0 && s[len(s)-1][1] == seq }

func (s *stretches) add(seq int64) {
	if s.endsAt(seq - 1) {
		(*s)[len(*s)-1][1] = seq
		return
	}
	*s = append(*s, [2]int64{seq, seq})
}

func (s stretches) String() string {
	const most = 10
	var parts []string
	for _, r := range s[:min(len(s), most)] {
		parts = append(parts, fmt.Sprintf("%d to %d", r[0], r[1]))
	}
	if len(s) > most {
		parts = append(parts, fmt.Sprintf("and %d more stretches", len(s)-most))
	}
	return "entries " + strings.Join(parts, ", ")
}
