// Command fill makes a data folder with a long, made-up past, for tests and benchmarks: fill [-all] FOLDER ENTRIES.
// It writes the rows itself, and chains them as docs/trail.md says, since a real append waits for the disk twice.
//
// Alone it makes an unkeyed trail. With -all it also makes a run for each ten entries and a note for each
// hundred, with events, cards, routines, schedules and files of rows, and keys the trail from the keychain.
package main

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"errand/backend/api"
	"errand/backend/internal/guard/trail"
	"errand/backend/internal/store/db"
	"errand/backend/internal/store/vault"
)

const (
	entriesPerRun = 10
	// apart puts a million entries into a year.
	apart = 30 * time.Second
)

func main() {
	all := flag.Bool("all", false, "make all else that runs leave, and not just the trail")
	if flag.Parse(); flag.NArg() != 2 {
		log.Fatal("usage: fill [-all] FOLDER ENTRIES")
	}
	entries, err := strconv.Atoi(flag.Arg(1))
	if err == nil {
		err = fill(context.Background(), flag.Arg(0), entries, *all)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func fill(ctx context.Context, folder string, entries int, all bool) (err error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	conn, err := db.Open(ctx, filepath.Join(folder, "errand.db"))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close(conn)) }()
	c := &chain{last: int64(entries), at: time.Now().UTC().Add(-time.Duration(entries) * apart)}
	if all {
		keys, err := vault.Open(ctx, conn, "")
		if err != nil {
			return err
		}
		c.head.KeyID, c.key = keys.Key("trail")
	}
	err = load(conn, func(t *tables) {
		if all {
			newYear(entries/entriesPerRun).write(t, c)
			return
		}
		for n := 1; c.head.Seq < c.last; n++ {
			c.add(t, plainRun(n))
		}
	})
	return errors.Join(err, os.WriteFile(filepath.Join(folder, "trail.head"), []byte(text(c.end())), 0o600))
}

// plainRun is a run of the trail alone. Every second is on one site, the first on a site of its own, and the rest are spread over 250.
func plainRun(n int) run {
	return newRun(siteOf(n, 500), api.Run{
		ID: fmt.Sprint("run", n), Goal: fmt.Sprintf("Order %d bags of coffee", n), Source: api.SourceChat, Status: api.Done, Summary: "The order is placed.",
	}, 80)
}

func siteOf(n, spread int) string {
	switch {
	case n == 1:
		return "rare.example"
	case n%2 == 0:
		return "common.example"
	}
	return fmt.Sprintf("shop%d.example", n%spread)
}

// chain is a trail that is being written, up to the entry numbered last.
type chain struct {
	head trail.Head
	key  []byte
	last int64
	at   time.Time
}

func (c *chain) add(t *tables, r run) {
	all := r.entries()
	for _, e := range all[:min(int64(len(all)), c.last-c.head.Seq)] {
		c.head.Seq, c.at = c.head.Seq+1, c.at.Add(apart)
		body, salt := text(map[string]any{"title": e.title, "site": e.site, e.kind: e.record}), fmt.Sprintf("%026d", c.head.Seq)
		when, digest := c.at.Format(time.RFC3339Nano), sum(salt, body)
		header := fmt.Sprintf("entry\n%s\n%d\n%s\n%q\n%q\n%q\n%s", c.head.Hash, c.head.Seq, when, r.ID, e.kind, c.head.KeyID, digest)
		mac := c.mac(header)
		c.head.Hash = sum(header, mac)
		t.insert("trail", c.head.Seq, when, r.ID, e.kind, c.head.KeyID, salt, body, digest, mac, c.head.Hash)
	}
}

func (c *chain) end() trail.Head {
	header := fmt.Sprintf("head\n%d\n%s\n%s", c.head.Seq, c.head.Hash, c.head.KeyID)
	c.head.MAC = c.mac(header)
	c.head.Sum = sum(header, c.head.MAC)
	return c.head
}

func (c *chain) mac(header string) string {
	if c.key == nil {
		return ""
	}
	m := hmac.New(sha256.New, c.key)
	m.Write([]byte(header))
	return hex.EncodeToString(m.Sum(nil))
}

func sum(a, b string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(a+"\n"+b))) }
