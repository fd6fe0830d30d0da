package history

import (
	"context"

	"gorm.io/gorm"

	"errand/backend/api"
)

// goalOfRun and notesOfRun are read from the index runs_told, which is of these very expressions.
const goalOfRun, notesOfRun = "record ->> '$.goal'", "record ->> '$.notes'"

// RunsWithNote returns the runs that recalled a note, the run named, and those whose goal holds the words, if any are given.
func (h *History) RunsWithNote(ctx context.Context, noteID, runID, words string) ([]api.Run, error) {
	return h.findRuns(h.db.WithContext(ctx).Where("seq IN (?)", h.withNote(ctx, noteID, runID, words).Select("seq")))
}

// CountWithNote counts what RunsWithNote returns, which for a pinned note is most runs.
func (h *History) CountWithNote(ctx context.Context, noteID, runID, words string) (count int, err error) {
	err = h.withNote(ctx, noteID, runID, words).Select("count(*)").Scan(&count).Error
	return count, err
}

func (h *History) withNote(ctx context.Context, noteID, runID, words string) *gorm.DB {
	// A note's own text cannot pass for an id, as JSON escapes its quotes.
	return h.db.WithContext(ctx).Table("runs INDEXED BY runs_told").Where(
		"instr("+notesOfRun+", ?) OR id = ? OR ? <> '' AND instr(lower("+goalOfRun+"), lower(?))", `"id":"`+noteID+`"`, runID, words, words)
}

// Erased is the summary of a run that has been blanked.
const Erased = "The details of this run were erased when a note that it held was deleted."

// Blank leaves nothing of an ended run but the record given, in its old place. The caller scrubs the database.
func (h *History) Blank(ctx context.Context, run api.Run) error {
	defer h.changes.Beat()
	return h.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		var row runRow
		if err := tx.Where("id = ?", run.ID).Find(&row).Error; err != nil || row.Seq == 0 {
			return err
		}
		if !row.Status.Ended() {
			return api.Errorf(api.Busy, "A run that holds it has just been resumed. Wait for it, or stop it.")
		}
		// Its result keeps its number, as those who follow events would tell of a new one.
		var result eventRow
		if err := tx.Where("run_id = ?", run.ID).Order("seq DESC").Limit(1).Find(&result).Error; err != nil {
			return err
		}
		result.RunID, result.Record = run.ID, api.Event{
			Type: api.EventResult, RunID: run.ID, Time: result.Record.Time, ID: run.ID, Status: run.Status, Summary: run.Summary, Metrics: &run.Metrics,
		}
		// All that belongs to the run goes with its row.
		if err := tx.Delete(&row).Error; err != nil {
			return err
		}
		row.Record = run
		if err := tx.Create(&row).Error; err != nil {
			return err
		}
		if err := relist(tx, row.Conversation); err != nil {
			return err
		}
		return tx.Create(&result).Error
	})
}
