// Command fill makes a data folder with a long, made-up trail, for the tests
// and the benchmark of Activity: fill FOLDER ENTRIES. It chains the entries as
// docs/trail.md says, unkeyed, since a real append waits for the disk twice.
package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"gorm.io/gorm"

	"errand/backend/api"
	"errand/backend/internal/guard/trail"
	"errand/backend/internal/store/db"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: fill FOLDER ENTRIES")
	}
	entries, err := strconv.Atoi(os.Args[2])
	if err == nil {
		err = fill(os.Args[1], entries)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func fill(folder string, entries int) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	conn, err := db.Open(context.Background(), filepath.Join(folder, "errand.db"))
	if err != nil {
		return err
	}
	var head trail.Head
	err = conn.Transaction(func(tx *gorm.DB) error {
		const apart = 5 * time.Minute
		at := time.Now().UTC().Add(-time.Duration(entries) * apart)
		for n := 1; int(head.Seq) < entries; n++ {
			all := run(n)
			for _, e := range all[:min(len(all), entries-int(head.Seq))] {
				head.Seq, at = head.Seq+1, at.Add(apart)
				body, _ := json.Marshal(map[string]any{"title": e.title, "site": e.site, e.kind: e.record}) // records always encode
				id, when, digest := fmt.Sprint("run", n), at.Format(time.RFC3339Nano), sum("salt", string(body))
				head.Hash = sum(fmt.Sprintf("entry\n%s\n%d\n%s\n%q\n%q\n\"\"\n%s", head.Hash, head.Seq, when, id, e.kind, digest), "")
				err := tx.Exec("INSERT INTO trail VALUES (?, ?, ?, ?, '', 'salt', ?, ?, '', ?)", head.Seq, when, id, e.kind, string(body), digest, head.Hash).Error
				if err != nil {
					return err
				}
			}
		}
		return nil
	})
	head.Sum = sum(fmt.Sprintf("head\n%d\n%s\n", head.Seq, head.Hash), "")
	data, _ := json.Marshal(head) // strings and a number always encode
	return errors.Join(err, db.Close(conn), os.WriteFile(filepath.Join(folder, "trail.head"), data, 0o600))
}

func sum(a, b string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(a+"\n"+b))) }

type entry struct {
	kind, site, title string
	record            any
}

// run returns the ten entries of a run. Every second run is on one site, the
// first on a site of its own, and the rest are spread over 250.
func run(n int) []entry {
	site := fmt.Sprintf("shop%d.example", n%500)
	if n == 1 {
		site = "rare.example"
	} else if n%2 == 0 {
		site = "common.example"
	}
	record := api.Run{ID: fmt.Sprint("run", n), Goal: fmt.Sprintf("Order %d bags of coffee", n), Source: api.SourceChat, Status: api.Done, Summary: "The order is placed."}
	values := []api.Value{{Label: "Bags", Text: strconv.Itoa(n), Origin: api.FromGoal}}
	send := api.Action{Tool: "fill", Effect: api.Send, Site: site, Destination: "https://" + site + "/order", Values: values}
	step := func(tool, title string) entry {
		return entry{trail.KindStep, site, title, api.Step{Tool: tool, OK: true, Title: title, Text: strings.Repeat("[e7] link \"Coffee\" €12.50\n", 80)}}
	}
	return []entry{
		{trail.KindRun, site, "Started: " + record.Goal, record},
		step("snapshot", "Read the page"),
		step("click", "Clicked “Coffee”"),
		step("click", "Clicked “Add to cart”"),
		{trail.KindCard, site, "Asked: Send the order", api.Card{Kind: api.Approval, Title: "Send the order", Site: site, Fields: values, Actions: []api.Action{send}}},
		{trail.KindAnswer, site, "Approved: Send the order", api.CardAnswer{Answer: api.Approve, Surface: "window"}},
		{trail.KindAction, site, "Send the order", send},
		step("fill", "Sent the order"),
		step("finish", "Checked the result"),
		{trail.KindResult, "", "Done: " + record.Summary, record},
	}
}
