package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"

	"errand/backend/api"
	"errand/backend/client"
)

func stdin() int { return int(os.Stdin.Fd()) }

// atTerminal reports whether the user can type to this process.
func atTerminal() bool { return term.IsTerminal(stdin()) && !inBackground(stdin()) }

// askSecret reads a line from the terminal without showing it. When ctx ends,
// it leaves the terminal as it found it.
func askSecret(ctx context.Context, question string) (string, error) {
	before, err := term.GetState(stdin())
	if err != nil {
		return "", err
	}
	fmt.Fprint(os.Stderr, question)
	defer fmt.Fprintln(os.Stderr)
	var typed []byte
	read := make(chan error, 1)
	go func() {
		var err error
		typed, err = term.ReadPassword(stdin())
		read <- err
	}()
	select {
	case err := <-read:
		return string(typed), err
	case <-ctx.Done():
		return "", errors.Join(ctx.Err(), term.Restore(stdin(), before))
	}
}

// asker puts a run's cards to the user at the terminal. Another surface may answer first.
type asker struct {
	client *client.Client
	listen sync.Once

	mu      sync.Mutex
	waiting *api.Card
}

func newAsker(c *client.Client) *asker { return &asker{client: c} }

func (a *asker) hear(ctx context.Context, e api.Event) {
	if atTerminal() {
		// It reads from the start, so that what is typed before a card shows cannot answer it.
		a.listen.Do(func() { go a.readLines(ctx) })
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if e.Type != api.EventCard {
		if e.Card != nil {
			a.waiting = nil
		}
		return
	}
	a.waiting = e.Card
	fmt.Fprint(os.Stderr, "\n"+cardText(*e.Card))
	switch {
	case atTerminal():
		prompt(*e.Card)
	case e.Card.Kind == api.Question:
		fmt.Fprintf(os.Stderr, "Answer in the window, or with: errand cards answer %s TEXT\n", e.Card.ID)
	default:
		fmt.Fprintf(os.Stderr, "Answer in the window, or with: errand cards approve %s (or deny)\n", e.Card.ID)
	}
}

func prompt(card api.Card) {
	fmt.Fprint(os.Stderr, map[api.CardKind]string{api.Question: "Your answer: ", api.Approval: "Approve? [y/n] ", api.GoOn: "Go on? [y/n] "}[card.Kind])
}

func (a *asker) readLines(ctx context.Context) {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		a.mu.Lock()
		card := a.waiting
		a.mu.Unlock()
		if card == nil {
			continue
		}
		answer, ok := understand(*card, strings.TrimSpace(lines.Text()))
		if !ok {
			prompt(*card)
		} else if _, err := a.client.Answer(ctx, card.ID, answer); err != nil {
			fmt.Fprintln(os.Stderr, plain(api.AsError(err).Message))
		}
	}
}

func understand(card api.Card, typed string) (api.CardAnswer, bool) {
	if card.Kind == api.Question {
		return api.CardAnswer{Answer: api.Reply, Text: typed, Surface: "terminal"}, typed != ""
	}
	answer, ok := map[string]api.Answer{"y": api.Approve, "yes": api.Approve, "n": api.Deny, "no": api.Deny}[strings.ToLower(typed)]
	return api.CardAnswer{Answer: answer, Surface: "terminal"}, ok
}
