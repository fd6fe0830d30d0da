package notices

import (
	"context"
	"time"

	"errand/backend/internal/store/db"
)

const choicesDocument = "notices"

// Pace says how errands that ended well are told of.
type Pace string

// The paces.
const (
	// Each tells of every one at once.
	Each Pace = "each"
	// Gather tells of the first at once, and of those that follow it closely in a digest.
	Gather Pace = "gather"
	// Hourly tells of them only in a digest, an hour after the first.
	Hourly Pace = "hourly"
)

// NoticeChoices are the user's switches. They hold for the desktop and the webhook alike, but for the first two.
type NoticeChoices struct {
	Desktop bool `json:"desktop"`
	// Goal lets a notice on the desktop show the goal, which may hold values.
	Goal   bool       `json:"goal"`
	Cards  bool       `json:"cards"`
	Failed bool       `json:"failed"`
	Done   bool       `json:"done"`
	Pace   Pace       `json:"pace" enum:"each,gather,hourly"`
	Quiet  QuietHours `json:"quiet"`
}

func defaults() NoticeChoices {
	return NoticeChoices{Desktop: true, Cards: true, Failed: true, Done: true, Pace: Gather, Quiet: QuietHours{From: "22:00", Until: "07:00"}}
}

// NoticeSettings are all that Settings shows.
type NoticeSettings struct {
	Choices NoticeChoices `json:"choices"`
	// InView is set while the user has the window before them, and QuietNow during quiet hours.
	InView   bool `json:"inView"`
	QuietNow bool `json:"quietNow"`
	// Shown is how the last notice on the desktop went.
	Shown   *Delivery    `json:"shown,omitempty"`
	Webhook WebhookState `json:"webhook"`
}

// Delivery is how the last try to deliver a notice went.
type Delivery struct {
	At time.Time `json:"at"`
	// Problem is empty if it went well.
	Problem string `json:"problem,omitempty"`
	// Again is set when another try will follow.
	Again bool `json:"again,omitempty"`
}

func deliveryOf(err error, again bool) *Delivery {
	d := &Delivery{At: time.Now().UTC(), Again: again}
	if err != nil {
		d.Problem = err.Error()
	}
	return d
}

// Settings returns the choices, and how they are working out.
func (n *Notifier) Settings(ctx context.Context) (NoticeSettings, error) {
	hook, err := n.hook.state(ctx)
	n.mu.Lock()
	defer n.mu.Unlock()
	now := time.Now()
	return NoticeSettings{n.agenda.choices, now.Before(n.inViewUntil()), n.agenda.quiet(now), n.shown, hook}, err
}

// Choose stores the choices, with their times in one spelling.
func (n *Notifier) Choose(ctx context.Context, choices NoticeChoices) (err error) {
	if choices.Quiet, err = choices.Quiet.tidied(); err != nil {
		return err
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if err := db.Save(ctx, n.DB, choicesDocument, choices); err != nil {
		return err
	}
	n.agenda.choices = choices
	n.stir()
	n.Changed()
	return nil
}
