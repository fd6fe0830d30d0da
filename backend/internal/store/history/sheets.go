package history

import "context"

// sheetOfRun is a run's Sheet in a query, and NULL for a run that has none. The index runs_sheet is of this very expression.
const sheetOfRun = "record ->> '$.sheet'"

// RunsOfSheet returns the ids of the runs that were made for a sheet's rows.
func (h *History) RunsOfSheet(ctx context.Context, sheet string) ([]string, error) {
	var ids []string
	err := h.db.WithContext(ctx).Model(&runRow{}).Where(sheetOfRun+" = ?", sheet).Pluck("id", &ids).Error
	return ids, err
}

// RemoveRunsOfSheet takes out those runs, which have ended, with their cards and events. The caller scrubs the database.
func (h *History) RemoveRunsOfSheet(ctx context.Context, sheet string) error {
	defer h.changes.Beat()
	ids, err := h.RunsOfSheet(ctx, sheet)
	if err == nil {
		err = h.remove(ctx, sheetOfRun+" = ?", sheet)
	}
	if err != nil {
		return err
	}
	for _, id := range ids {
		h.unsaved.Delete(id)
	}
	return nil
}
