-- Exercises, puzzle streaks, kept reviews, practice games, and plays that were taken back.
BEGIN;

CREATE TABLE exercises (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    player    INTEGER NOT NULL,
    kind      TEXT NOT NULL,
    number    INTEGER NOT NULL,
    position  TEXT NOT NULL,
    answer    TEXT NOT NULL,
    draft     TEXT NOT NULL,
    misses    INTEGER NOT NULL,
    is_solved INTEGER NOT NULL,
    is_over   INTEGER NOT NULL,
    is_shared INTEGER NOT NULL
);
CREATE INDEX exercises_by_player ON exercises (player, kind);

CREATE TABLE puzzle_progress (
    player      INTEGER PRIMARY KEY,
    last_solved INTEGER NOT NULL,
    streak      INTEGER NOT NULL,
    last_extra  INTEGER
);

CREATE TABLE reviews (
    game      INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    findings  TEXT NOT NULL,
    is_posted INTEGER NOT NULL DEFAULT 0
);
ALTER TABLE seats ADD COLUMN error_cost REAL;    -- These two are set when the game is reviewed.
ALTER TABLE seats ADD COLUMN decisions INTEGER;
CREATE INDEX seats_reviewed ON seats (player, server, game) WHERE decisions IS NOT NULL;

ALTER TABLE games ADD COLUMN start TEXT;  -- The Game ID, if it did not begin at the opening.
ALTER TABLE games ADD COLUMN takebacks INTEGER NOT NULL DEFAULT 0;

-- A practice game is in no channel, which is stored as 0.
ALTER TABLE matches ADD COLUMN place_kind TEXT NOT NULL DEFAULT 'with bot';
ALTER TABLE challenges ADD COLUMN place_kind TEXT NOT NULL DEFAULT 'with bot';
DROP INDEX one_game_to_a_channel;
CREATE UNIQUE INDEX one_game_to_a_channel ON games (channel) WHERE ended IS NULL AND channel != 0;

PRAGMA user_version = 5;
COMMIT;
