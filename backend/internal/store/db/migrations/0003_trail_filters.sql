-- +goose Up
-- A site is indexed as an expression of the body, so there is no column to edit, and it goes
-- when the body is erased. The expression must stay the same as siteSQL in guard/trail.
CREATE INDEX trail_site ON trail (
    (CASE WHEN json_valid(body) THEN coalesce(body ->> '$.site', body ->> '$.card.site', body ->> '$.action.site') END),
    seq, kind
);
CREATE INDEX trail_site_run ON trail (
    (CASE WHEN json_valid(body) THEN coalesce(body ->> '$.site', body ->> '$.card.site', body ->> '$.action.site') END),
    run_id
);
CREATE INDEX trail_kind ON trail (kind, seq, run_id);
