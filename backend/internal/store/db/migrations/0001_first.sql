-- +goose Up
CREATE TABLE entries (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- A record is the JSON of its api type. The columns beside it are for look-up.
CREATE TABLE runs (
    seq    INTEGER PRIMARY KEY AUTOINCREMENT,
    id     TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX runs_status ON runs (status);

CREATE TABLE cards (
    seq    INTEGER PRIMARY KEY AUTOINCREMENT,
    id     TEXT NOT NULL UNIQUE,
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    answer TEXT NOT NULL,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX cards_run ON cards (run_id);
CREATE INDEX cards_answer ON cards (answer);

CREATE TABLE events (
    seq    INTEGER PRIMARY KEY AUTOINCREMENT,
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX events_run ON events (run_id, seq);

CREATE TABLE trail (
    seq    INTEGER PRIMARY KEY,
    time   TEXT NOT NULL,
    run_id TEXT NOT NULL,
    kind   TEXT NOT NULL,
    key_id TEXT NOT NULL,
    salt   TEXT NOT NULL,
    body   TEXT NOT NULL,
    digest TEXT NOT NULL,
    mac    TEXT NOT NULL,
    hash   TEXT NOT NULL
) STRICT;
CREATE INDEX trail_run ON trail (run_id);
