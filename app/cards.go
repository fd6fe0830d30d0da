package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"errand/backend/api"
	"errand/backend/client"
)

func cardsCommand() *cobra.Command {
	list := &cobra.Command{Use: "list", Short: "Show the waiting cards and questions", Args: cobra.NoArgs}
	out := listing(list, "No card is waiting.")
	list.RunE = connected(func(ctx context.Context, c *client.Client, _ []string) error {
		cards, err := c.Cards(ctx)
		if err != nil {
			return err
		}
		for _, card := range cards {
			if out.json {
				out.add(card)
			} else {
				fmt.Printf("%s (%s, of run %s)\n%s\n", card.ID, card.Kind, card.RunID, cardText(card))
			}
		}
		if len(cards) > 0 && !out.json {
			return nil
		}
		return out.end()
	})
	return group("cards", "List and answer waiting cards", list,
		answerCommand("approve ID", "Approve a card", "Approved", api.Approve, cobra.ExactArgs(1)),
		answerCommand("deny ID", "Deny a card, which ends its run", "Denied", api.Deny, cobra.ExactArgs(1)),
		answerCommand("answer ID TEXT", "Answer a question", "Answered", api.Reply, cobra.MinimumNArgs(2)),
	)
}

func answerCommand(use, short, past string, answer api.Answer, args cobra.PositionalArgs) *cobra.Command {
	cmd := &cobra.Command{
		Use: use, Short: short, Args: args,
		RunE: connected(func(ctx context.Context, c *client.Client, args []string) error {
			card, err := c.Answer(ctx, args[0], api.CardAnswer{Answer: answer, Text: strings.Join(args[1:], " "), Surface: "cli"})
			if err == nil {
				say("%s: %s", past, card.Title)
			}
			return err
		}),
	}
	cmd.Flags().SetInterspersed(false) // an answer may start with a dash
	return cmd
}
