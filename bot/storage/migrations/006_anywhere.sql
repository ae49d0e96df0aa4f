-- Games where the bot can only answer, blocks, and threads that are to be archived.
BEGIN;

-- A server that has not added the bot is stored as server 0. Only links need its id.
ALTER TABLE matches ADD COLUMN link_server INTEGER NOT NULL DEFAULT 0;
ALTER TABLE challenges ADD COLUMN link_server INTEGER NOT NULL DEFAULT 0;
ALTER TABLE challenges ADD COLUMN opponent_known_as TEXT NOT NULL DEFAULT '';
CREATE INDEX challenges_by_server ON challenges (server);

ALTER TABLE games ADD COLUMN expires REAL;  -- At this clock time, its whole match is erased.
CREATE INDEX games_by_expiry ON games (expires) WHERE expires IS NOT NULL;
ALTER TABLE games ADD COLUMN calls_both INTEGER NOT NULL DEFAULT 0;

-- Both people are keyed hashes, so that a block can outlive /forget-me.
CREATE TABLE blocks (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    blocker TEXT NOT NULL,
    blocked TEXT NOT NULL,
    name    TEXT NOT NULL,
    UNIQUE (blocker, blocked)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked);

CREATE TABLE finished_threads (
    channel    INTEGER PRIMARY KEY,
    server     INTEGER NOT NULL,
    archive_at REAL NOT NULL
);
CREATE INDEX finished_threads_by_time ON finished_threads (archive_at);

PRAGMA user_version = 6;
COMMIT;
