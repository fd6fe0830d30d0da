-- +goose Up
-- A conversation, under the seq of its latest run, with its goals and results as loose.Fold spells them.
-- It is one narrow table, and no FTS5 index, as a search may be for one letter or for the middle of a word.
CREATE TABLE conversations (
    seq   INTEGER PRIMARY KEY,
    id    TEXT NOT NULL UNIQUE,
    words TEXT NOT NULL
) STRICT;

-- What that table is filled from. The runs for a file's rows are listed with that file, unless another has followed.
-- Beside max(), SQLite takes a bare column from the row that has the maximum.
CREATE VIEW conversations_now AS
SELECT max(seq) AS seq, conversation AS id, loose(group_concat(concat_ws(' ', record ->> '$.goal', record ->> '$.summary'), ' ')) AS words
FROM runs GROUP BY conversation HAVING record ->> '$.sheet' IS NULL;
INSERT INTO conversations SELECT * FROM conversations_now ORDER BY seq;

-- These three are of expressions, so their text goes with their rows'. Each must stay the same as in its query.
CREATE INDEX runs_sheet ON runs (record ->> '$.sheet') WHERE record ->> '$.sheet' IS NOT NULL;
CREATE INDEX runs_told ON runs (seq, id, record ->> '$.goal', record ->> '$.notes');
CREATE INDEX trail_goal ON trail (seq, run_id, (CASE WHEN json_valid(body) THEN body ->> '$.run.goal' END)) WHERE kind = 'run';
