//go:build linux

package e2e

import "errand/backend/api"

// standingDecisions leaves the user's rules and access as it found them.
func standingDecisions(u user) {
	s := newSite(u.t, "signup")
	start := func() *job { return u.play(at(s.url), signUpGoal, signUp, finish) }

	run := start()
	card := run.card()
	u.run(0, "cards", "list").says("--always: Approves “Create account” on " + s.name)
	u.run(2, "cards", "approve", card.ID, "--only-reads").says("does not offer")
	u.run(0, "cards", "skip", card.ID).says("Skipped: ")
	run.ends(api.Failed) // it went on, and had nothing to show
	s.wantForms()

	run = start()
	u.run(0, "cards", "approve", run.card().ID, "--always").says("always allowed")
	run.ends(api.Done)
	start().ends(api.Done)
	s.wantForms(signedUp, signedUp)

	// Both outrank the Allow rule.
	u.run(0, "access", "chat", "read-only")
	start().ends(api.Failed)
	u.run(0, "access", "chat", "ask")
	u.run(0, "rule", "never", "--site", s.url)
	start().ends(api.Failed)
	s.wantForms(signedUp, signedUp)

	for _, rule := range records[api.Rule](u.run(0, "rule", "list", "--json")) {
		u.run(0, "rule", "delete", rule.ID)
	}
	run = start()
	u.run(0, "cards", "deny", run.card().ID)
	run.ends(api.Denied)
}
