package history

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"gorm.io/gorm"

	"errand/backend/api"
	"errand/backend/internal/system/loose"
)

// Conversation sums up the runs that follow one another.
type Conversation struct {
	ID string `json:"id"`
	// Seq orders conversations by their latest runs.
	Seq int64 `json:"seq"`
	// Title is the first goal.
	Title string `json:"title"`
	Runs  int    `json:"runs"`
	// Status, Source and Time are those of the latest run.
	Status api.Status `json:"status" enum:"queued,running,waiting,done,failed,denied,stopped,interrupted"`
	Source api.Source `json:"source" enum:"chat,schedule,phone,client"`
	Time   time.Time  `json:"time"`
	// Match is the goal or result in which a search found its first word, unless that is the Title.
	Match string `json:"match,omitempty"`
}

// Conversations returns up to limit conversations, the latest first, from before
// the Seq given, if one is. Each of the words must stand in a goal or a result,
// in any letter case and with or without accents.
func (h *History) Conversations(ctx context.Context, words string, before int64, limit int) ([]Conversation, error) {
	wanted := strings.Fields(loose.Fold(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Cc) {
			return ' '
		}
		return r
	}, words)))
	page := h.db.WithContext(ctx).Table("conversations").Select("id").Order("seq DESC").Limit(limit)
	if before != 0 {
		page = page.Where("seq < ?", before)
	}
	// The longest word is likely the rarest, and so spares most rows the others.
	for _, word := range slices.SortedFunc(slices.Values(wanted), func(a, b string) int { return len(b) - len(a) }) {
		page = page.Where("instr(words, ?)", word)
	}
	var runs []brief
	err := h.db.WithContext(ctx).Table("runs").Select("seq, conversation, status, record").Where("conversation IN (?)", page).Order("seq DESC").Find(&runs).Error
	found, byID := []Conversation{}, map[string][]brief{}
	for _, run := range runs {
		if byID[run.Conversation] == nil {
			found = append(found, Conversation{ID: run.Conversation, Seq: run.Seq, Status: run.Status, Source: run.Record.Source, Time: run.Record.CreatedAt})
		}
		byID[run.Conversation] = append(byID[run.Conversation], run)
	}
	for i := range found {
		c, runs := &found[i], byID[found[i].ID]
		slices.Reverse(runs)
		if c.Title, c.Runs = runs[0].Record.Goal, len(runs); len(wanted) > 0 {
			c.Match = matchIn(runs, wanted[0])
		}
	}
	return found, err
}

// brief is what a list needs of a run.
type brief struct {
	Seq          int64
	Conversation string
	Status       api.Status
	Record       struct {
		Goal, Summary string
		Source        api.Source
		CreatedAt     time.Time
	} `gorm:"serializer:json"`
}

// matchIn returns the first goal or result that holds a word, unless that is the first goal.
func matchIn(runs []brief, word string) string {
	var texts []string
	for _, run := range runs {
		texts = append(texts, run.Record.Goal, run.Record.Summary)
	}
	if at := slices.IndexFunc(texts, func(text string) bool { return strings.Contains(loose.Fold(text), word) }); at > 0 {
		return texts[at]
	}
	return ""
}

// relist brings a conversation's row into line with its runs. Whatever adds or removes one, or changes its words, must call it.
func relist(tx *gorm.DB, conversation string) error {
	if err := tx.Exec("DELETE FROM conversations WHERE id = ?", conversation).Error; err != nil {
		return err
	}
	return tx.Exec("INSERT INTO conversations SELECT * FROM conversations_now WHERE id = ?", conversation).Error
}

// RunsWith returns the runs of a conversation, oldest first. id is its own, or that of any run in it.
func (h *History) RunsWith(ctx context.Context, id string) ([]api.Run, error) {
	runs, err := h.findRuns(h.db.WithContext(ctx).Where("conversation = coalesce((SELECT conversation FROM runs WHERE id = ?), ?)", id, id))
	if err == nil && len(runs) == 0 {
		err = api.Errorf(api.NotFound, "That conversation has been deleted.")
	}
	slices.Reverse(runs)
	return runs, err
}
