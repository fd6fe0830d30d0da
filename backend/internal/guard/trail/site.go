package trail

import (
	"cmp"
	"context"

	"errand/backend/api"
	"errand/backend/internal/system/site"
)

// siteSQL is an entry's site. It is read from the body, which the chain covers,
// and SQLite takes an index for it only if that is of this very expression.
// The last two places serve entries from before bodies had a site of their own.
const siteSQL = `(CASE WHEN json_valid(body) THEN coalesce(body ->> '$.site', body ->> '$.card.site', body ->> '$.action.site') END)`

// runOnSite holds for an entry whose run has any on the site that is its argument.
const runOnSite = "EXISTS (SELECT 1 FROM trail AS other INDEXED BY trail_site_run WHERE " + siteSQL + " = ? AND other.run_id = trail.run_id)"

// SiteOf returns the site that an Action is listed under: where it goes, if it is a move or a request.
func SiteOf(a api.Action) string {
	if a.Effect == api.Navigate || a.Method != "" {
		return cmp.Or(site.Of(a.Destination), a.Site)
	}
	return a.Site
}

// siteIn returns the site that a record names, if it does.
func siteIn(kind string, record any) string {
	switch r := record.(type) {
	case api.Action:
		return SiteOf(r)
	case api.Card:
		return r.Site
	case api.Run:
		if kind == KindRun {
			return site.Of(r.URL)
		}
	}
	return ""
}

// aboutAStore reports whether a record is a card for the user's mail, calendar or files, which are on no site.
func aboutAStore(record any) bool {
	card, _ := record.(api.Card)
	return len(card.Actions) > 0 && card.Actions[0].Effect == api.ReadPrivate
}

// lastSite returns the site of a run's latest entry.
func (t *Trail) lastSite(ctx context.Context, runID string) (string, error) {
	var last row
	err := t.db.WithContext(ctx).Where("run_id = ?", runID).Order("seq DESC").Limit(1).Find(&last).Error
	return last.line().Site, err
}
