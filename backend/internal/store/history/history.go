// Package history stores runs, with their cards and events. It decides
// nothing: it keeps what it is given, less the run's secrets, and tells watchers.
package history

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"sync"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"errand/backend/api"
	"errand/backend/internal/store/db"
	"errand/backend/internal/system/pulse"
	"errand/backend/internal/system/secret"
)

// History is the stored past and present of all runs.
type History struct {
	// Secrets are kept out of all that is stored of their runs.
	Secrets secret.Runs

	db      *gorm.DB
	changes *pulse.Pulse
	// unsaved holds an unsavedEnding by its run's id.
	unsaved sync.Map
}

// New returns a History that beats changes on each write.
func New(conn *gorm.DB, changes *pulse.Pulse) *History { return &History{db: conn, changes: changes} }

// NewID returns an id for a run or a card, short enough to type.
func NewID() string { return strings.ToLower(rand.Text()[:10]) }

type runRow struct {
	Seq          int64 `gorm:"primaryKey"`
	ID           string
	Status       api.Status
	Conversation string
	Record       api.Run `gorm:"serializer:json"`
}

func (runRow) TableName() string { return "runs" }

// SaveRun stores the run together with the event that reports its change.
func (h *History) SaveRun(ctx context.Context, run api.Run, event api.Event) error {
	return h.saveRun(ctx, run, &event, func(tx *gorm.DB) error {
		if run.Status.Ended() && run.Status != api.Interrupted {
			return tx.Where("run_id = ?", run.ID).Delete(&checkpointRow{}).Error
		}
		return nil
	})
}

func (h *History) saveRun(ctx context.Context, run api.Run, event *api.Event, with func(*gorm.DB) error) error {
	run.Steps = nil // they are its events
	run = secret.Redacted(h.Secrets.Of(run.ID), run)
	defer h.changes.Beat()
	err := h.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		var same int64 // most saves are of a step, which changes no words
		err := tx.Model(&runRow{}).Where("id = ? AND "+goalOfRun+" = ? AND coalesce(record ->> '$.summary', '') = ?", run.ID, run.Goal, run.Summary).Count(&same).Error
		if err == nil {
			err = h.put(tx, &runRow{ID: run.ID, Status: run.Status, Conversation: run.Conversation, Record: run}, "status", run.ID, event)
		}
		if err == nil && same == 0 {
			err = relist(tx, run.Conversation)
		}
		if err != nil {
			return err
		}
		return with(tx)
	})
	if err == nil {
		h.unsaved.Delete(run.ID)
	}
	return err
}

// save is put as a step of its own.
func (h *History) save(ctx context.Context, row any, state, runID string, event api.Event) error {
	defer h.changes.Beat()
	return h.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error { return h.put(tx, row, state, runID, &event) })
}

// put inserts row, or updates its record and its state column, and adds event unless that is nil.
func (h *History) put(tx *gorm.DB, row any, state, runID string, event *api.Event) error {
	upsert := clause.OnConflict{Columns: []clause.Column{{Name: "id"}}, DoUpdates: clause.AssignmentColumns([]string{state, "record"})}
	if err := tx.Clauses(upsert).Create(row).Error; err != nil || event == nil {
		return err
	}
	return addEvent(tx, runID, secret.Redacted(h.Secrets.Of(runID), *event))
}

// Run returns one run, with its steps.
func (h *History) Run(ctx context.Context, id string) (api.Run, error) {
	runs, err := h.findRuns(h.db.WithContext(ctx).Where("id = ?", id))
	if err != nil {
		return api.Run{}, err
	}
	if len(runs) == 0 {
		return api.Run{}, api.Errorf(api.NotFound, "There is no run %q. `errand runs` lists them.", id)
	}
	events, err := h.Events(ctx, id, 0, -1)
	for _, e := range events {
		if e.Type == api.EventStep {
			runs[0].Steps = append(runs[0].Steps, e.Step())
		}
	}
	return runs[0], err
}

// Runs returns up to limit runs, newest first, from before the run named, if one is.
func (h *History) Runs(ctx context.Context, before string, limit int) ([]api.Run, error) {
	q := h.db.WithContext(ctx).Limit(limit)
	if before != "" {
		q = q.Where("seq < (SELECT seq FROM runs WHERE id = ?)", before)
	}
	return h.findRuns(q)
}

// Unended returns the runs that are queued, running or waiting.
func (h *History) Unended(ctx context.Context) ([]api.Run, error) {
	runs, err := h.findRuns(h.db.WithContext(ctx).Where("status IN ?", []api.Status{api.Queued, api.Running, api.Waiting}))
	return slices.DeleteFunc(runs, func(run api.Run) bool { return run.Status.Ended() }), err // the disk may have refused an ending
}

func (h *History) findRuns(q *gorm.DB) ([]api.Run, error) {
	var rows []runRow
	err := q.Order("seq DESC").Find(&rows).Error
	runs := make([]api.Run, len(rows))
	for i, row := range rows {
		runs[i] = row.Record
		if ending, ok := h.unsavedOf(row.ID); ok {
			runs[i] = ending.run
		}
	}
	return runs, err
}

// DeleteRuns removes runs with their cards and events, from the disk too. Each call renews the backup.
func (h *History) DeleteRuns(ctx context.Context, ids ...string) error {
	defer h.changes.Beat()
	if err := h.remove(ctx, "id IN ?", ids); err != nil {
		return err
	}
	for _, id := range ids {
		h.unsaved.Delete(id)
	}
	return db.Scrub(ctx, h.db)
}

// remove deletes the runs that fit a condition, and their words.
func (h *History) remove(ctx context.Context, condition string, arg any) error {
	return h.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		var conversations []string
		err := tx.Model(&runRow{}).Where(condition, arg).Distinct().Pluck("conversation", &conversations).Error
		if err == nil {
			err = tx.Where(condition, arg).Delete(&runRow{}).Error
		}
		for i := 0; i < len(conversations) && err == nil; i++ {
			err = relist(tx, conversations[i])
		}
		return err
	})
}
