package dispatch

import (
	"context"

	"errand/backend/api"
	"errand/backend/internal/system/secret"
	"errand/backend/internal/tools/tool"
)

// Run is the run that a call belongs to.
type Run interface {
	// Record returns the run as it stands.
	Record() api.Run
	// Answers returns what the user has replied to questions.
	Answers() []string
	Secrets() *secret.Set
	Readings() tool.Readings
	// Memory returns the same Memory for as long as the run lasts.
	Memory() *Memory
	// Ask raises a card and returns it settled.
	Ask(ctx context.Context, card api.Card) (api.Card, error)
	// StandStill blocks for as long as the user has paused the run.
	StandStill(ctx context.Context) error
	// Grant opens sites to the run, on the user's word.
	Grant(sites []string)
	// Open lets it read a Store, on the user's word.
	Open(store api.Store)
}

// Memory is what the dispatcher keeps of one run between its calls. Its zero value is ready.
type Memory struct {
	// Earlier is what the user said in the runs that this one follows.
	Earlier string
	// Given holds the values of the routine that the run replays, which count as the user's words.
	Given string
	// filled are the fills of steps that went on to fail. They still stand in the page, and join the next step's Moves.
	filled []api.Move
	// Noted holds the text of the notes that the run has recalled.
	Noted   string
	Journal Journal
	// Loan is the one that the run works in, if any.
	Loan Loan
	// owed are the commits whose requests were approved too late, and may come once more.
	owed []*Entry
	// performed holds the digests of the Actions that were performed.
	performed map[string]bool
	// more are the controls that the user has allowed in any row.
	more []api.Rule
	// flagged are the passages that read like instructions.
	flagged []string
	// passages are its latest readings of Stores, made the files that it has put into the Space, and welcome is as in gate.Stores.
	passages []passage
	made     []string
	welcome  map[string]string
	// signIn is what the latest saved login's card still covers, or nil.
	signIn *signIn
	// released lists, by handle, the origins that saved logins have given each secret to. Two may have the same password.
	released map[string][]string
	watch    watch
	stopping stopping
	// halt is a hook's word to end the run. It fails each later call, as Errand passes over the failure of some of its own.
	halt error
}
