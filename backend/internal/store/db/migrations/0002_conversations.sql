-- +goose Up
ALTER TABLE runs ADD COLUMN conversation TEXT NOT NULL DEFAULT '';
UPDATE runs SET conversation = id, record = json_set(record, '$.conversation', id);
CREATE INDEX runs_conversation ON runs (conversation, seq);
