package history

import (
	"context"

	"gorm.io/gorm"

	"errand/backend/api"
	"errand/backend/internal/system/secret"
)

type cardRow struct {
	Seq    int64 `gorm:"primaryKey"`
	ID     string
	RunID  string
	Answer api.Answer
	Record api.Card `gorm:"serializer:json"`
}

func (cardRow) TableName() string { return "cards" }

// SaveCard stores a card that was raised or settled, with the event that says so.
func (h *History) SaveCard(ctx context.Context, card api.Card) error {
	card = secret.Redacted(h.Secrets.Of(card.RunID), card)
	event := api.Event{Type: api.EventAnswer, Card: &card, Answer: card.Answer}
	if card.Answer == "" {
		event.Type = api.EventCard
	} else if card.Kind == api.Approval {
		event.Type = api.EventApproval
	}
	return h.save(ctx, &cardRow{ID: card.ID, RunID: card.RunID, Answer: card.Answer, Record: card}, "answer", card.RunID, event)
}

// Card returns one card, waiting or settled.
func (h *History) Card(ctx context.Context, id string) (api.Card, error) {
	cards, err := findCards(h.db.WithContext(ctx).Where("id = ?", id))
	if err != nil {
		return api.Card{}, err
	}
	if len(cards) == 0 {
		return api.Card{}, api.Errorf(api.NotFound, "There is no card %q. `errand cards list` shows the waiting ones.", id)
	}
	return cards[0], nil
}

// WaitingCards returns the cards with no answer, oldest first.
func (h *History) WaitingCards(ctx context.Context) ([]api.Card, error) {
	return findCards(h.db.WithContext(ctx).Where("answer = ''"))
}

func findCards(q *gorm.DB) ([]api.Card, error) {
	var rows []cardRow
	err := q.Order("seq").Find(&rows).Error
	cards := make([]api.Card, len(rows))
	for i, row := range rows {
		cards[i] = row.Record
	}
	return cards, err
}
