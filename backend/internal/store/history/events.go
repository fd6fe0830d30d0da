package history

import (
	"context"
	"time"

	"gorm.io/gorm"

	"errand/backend/api"
)

type eventRow struct {
	Seq    int64 `gorm:"primaryKey"`
	RunID  string
	Record api.Event `gorm:"serializer:json"`
}

func (eventRow) TableName() string { return "events" }

func addEvent(tx *gorm.DB, runID string, event api.Event) error {
	event.RunID, event.Time = runID, time.Now().UTC()
	return tx.Create(&eventRow{RunID: runID, Record: event}).Error
}

// Events returns up to limit events after the one numbered after, of one run
// or, if runID is empty, of all. A negative limit is none.
func (h *History) Events(ctx context.Context, runID string, after int64, limit int) ([]api.Event, error) {
	q := h.db.WithContext(ctx).Where("seq > ?", after).Order("seq").Limit(limit)
	if runID != "" {
		q = q.Where("run_id = ?", runID)
	}
	var rows []eventRow
	err := q.Find(&rows).Error
	events := make([]api.Event, len(rows))
	for i, row := range rows {
		events[i] = row.Record
		events[i].Seq = row.Seq
	}
	return events, err
}

// LastEvent returns the number of the latest event, or 0.
func (h *History) LastEvent(ctx context.Context) (int64, error) {
	var last eventRow
	err := h.db.WithContext(ctx).Select("seq").Order("seq DESC").Limit(1).Find(&last).Error
	return last.Seq, err
}

// Follow hands each event after the one numbered after to emit, stored ones
// first and then new ones as they come. It returns when ctx ends, when emit
// fails, or, if it follows one run, when that has no more to come.
//
// It reads them all from the database, and a signal only wakes it. So a slow
// follower loses none, and a window can join late.
func (h *History) Follow(ctx context.Context, runID string, after int64, emit func(api.Event) error) error {
	const batch = 500
	for {
		seen := h.changes.Count()
		ending, unsaved := h.unsavedOf(runID)
		// Asked first, so that the events of an ended run are all in by the next line.
		over, err := h.over(context.WithoutCancel(ctx), runID)
		if err != nil {
			return err
		}
		events, err := h.Events(context.WithoutCancel(ctx), runID, after, batch)
		if err != nil {
			return err
		}
		for _, e := range events {
			if err := emit(e); err != nil || (runID != "" && e.Type == api.EventResult) {
				return err
			}
			after = e.Seq
		}
		if len(events) == batch {
			continue
		}
		if unsaved {
			ending.result.Seq = after + 1
			return emit(ending.result)
		} else if over {
			return nil
		}
		// What was stored before ctx ended is still handed over: a closing backend's last results.
		if err := h.changes.Wait(ctx, seen); err != nil && h.changes.Count() == seen {
			return err
		}
	}
}

// over reports whether a run is named, and has ended or been deleted.
func (h *History) over(ctx context.Context, runID string) (bool, error) {
	if runID == "" {
		return false, nil
	}
	var row runRow
	err := h.db.WithContext(ctx).Select("status").Where("id = ?", runID).Find(&row).Error
	return row.Status.Ended(), err
}
