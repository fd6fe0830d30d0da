package trail

import (
	"context"
	"strings"
)

// Sites returns the sites that have entries, of one run if that is named, the latest first.
func (t *Trail) Sites(ctx context.Context, runID string) ([]string, error) {
	return t.distinct(ctx, siteSQL, "trail_site", runID)
}

// Kinds returns the kinds that have entries, of one run if that is named, the latest first.
func (t *Trail) Kinds(ctx context.Context, runID string) ([]string, error) {
	return t.distinct(ctx, "kind", "trail_kind", runID)
}

func (t *Trail) distinct(ctx context.Context, column, index, runID string) ([]string, error) {
	// This hops along the index from each value to the next, where DISTINCT would read every entry.
	along := " FROM trail INDEXED BY " + index + " WHERE " + column
	query := `WITH RECURSIVE found(name) AS (
		SELECT '' UNION ALL SELECT (SELECT ` + column + along + ` > found.name ORDER BY 1 LIMIT 1) FROM found WHERE name IS NOT NULL
	) SELECT name FROM found WHERE name <> '' ORDER BY (SELECT max(seq)` + along + ` = found.name) DESC`
	var args []any
	if runID != "" {
		query = "SELECT " + column + " AS name FROM trail INDEXED BY trail_run WHERE run_id = ? AND name <> '' GROUP BY 1 ORDER BY max(seq) DESC"
		args = append(args, runID)
	}
	names := []string{}
	err := t.db.WithContext(ctx).Raw(query, args...).Scan(&names).Error
	return names, err
}

// goalSQL is the goal in a run's first entry. As with siteSQL, the index trail_goal is of this very expression.
const goalSQL = `(CASE WHEN json_valid(body) THEN body ->> '$.run.goal' END)`

// Goals returns the first entries of up to limit runs, newest first: those that
// have an entry on site, if one is named, and each word of find in their goal or id.
func (t *Trail) Goals(ctx context.Context, site, find string, limit int) ([]Line, error) {
	q := t.db.WithContext(ctx).Table("trail INDEXED BY trail_goal").Where("kind = 'run' AND " + goalSQL + " IS NOT NULL").Order("seq DESC")
	if site != "" {
		q = q.Where(runOnSite, site)
	}
	rows, err := q.Select("seq, run_id || ' ' || " + goalSQL).Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	// SQLite folds the case of ASCII alone, so the words are looked for here.
	words := strings.Fields(strings.ToLower(find))
	var seqs []int64
	for len(seqs) < limit && rows.Next() {
		var (
			seq  int64
			text string
		)
		if err := rows.Scan(&seq, &text); err != nil {
			return nil, err
		}
		if hasAll(strings.ToLower(text), words) {
			seqs = append(seqs, seq)
		}
	}
	if err := rows.Err(); err != nil {
		return nil, err
	}
	return t.linesAt(ctx, seqs)
}

func hasAll(text string, words []string) bool {
	for _, word := range words {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}
