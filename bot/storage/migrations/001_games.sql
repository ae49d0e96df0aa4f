-- Challenges, games and plays. A server of 0 is a direct message.
-- `expires`, `deadline`, `alarm` and `retry` are in clock time, which stands still while the bot is down.
BEGIN;

CREATE TABLE notes (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE members (
    player INTEGER NOT NULL,
    server INTEGER NOT NULL,
    name   TEXT NOT NULL,
    PRIMARY KEY (player, server)
) WITHOUT ROWID;

-- AUTOINCREMENT, here and in games: an old button must never come to mean a new row.
CREATE TABLE challenges (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    server     INTEGER NOT NULL,
    channel    INTEGER NOT NULL,
    parent     INTEGER NOT NULL,
    private    INTEGER NOT NULL,
    locale     TEXT NOT NULL,
    challenger INTEGER NOT NULL,
    opponent   INTEGER,
    terms      TEXT NOT NULL,
    in_thread  INTEGER NOT NULL,
    opener     TEXT,
    rematch_of INTEGER UNIQUE,
    expires    REAL NOT NULL,
    message    INTEGER
);
CREATE INDEX challenges_by_challenger ON challenges (challenger);
CREATE INDEX challenges_by_expiry ON challenges (expires);

CREATE TABLE games (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    server      INTEGER NOT NULL,
    channel     INTEGER NOT NULL,
    parent      INTEGER NOT NULL,
    private     INTEGER NOT NULL,
    locale      TEXT NOT NULL,
    white       INTEGER NOT NULL,
    black       INTEGER NOT NULL,
    terms       TEXT NOT NULL,
    seed        BLOB NOT NULL,
    opener      TEXT,
    number      INTEGER NOT NULL,
    white_score INTEGER NOT NULL,
    black_score INTEGER NOT NULL,
    started     INTEGER NOT NULL,

    state       TEXT NOT NULL,
    rolls       INTEGER NOT NULL,
    plays       INTEGER NOT NULL,
    news        INTEGER NOT NULL,  -- how many of the last plays the board reports
    draft       TEXT NOT NULL,
    racing      TEXT NOT NULL,
    version     INTEGER NOT NULL,
    called      INTEGER NOT NULL,
    deadline    REAL,
    reminders   INTEGER NOT NULL,
    alarm       REAL,              -- the next reminder, or else the deadline
    ended       INTEGER,
    ending      TEXT,
    winner      TEXT,
    points      INTEGER,

    shown       INTEGER NOT NULL DEFAULT 0,
    message     INTEGER,
    retry       REAL               -- when to send an unseen board again; NULL once the channel refuses it
);
CREATE UNIQUE INDEX one_game_to_a_channel ON games (channel) WHERE ended IS NULL;
CREATE INDEX games_by_channel ON games (channel);
CREATE INDEX games_of_white ON games (white) WHERE ended IS NULL;
CREATE INDEX games_of_black ON games (black) WHERE ended IS NULL;
CREATE INDEX games_by_alarm ON games (alarm) WHERE alarm IS NOT NULL;
CREATE INDEX games_unseen ON games (channel) WHERE shown < version;
CREATE INDEX games_paused ON games (server) WHERE shown < version AND retry IS NULL;
CREATE INDEX games_by_retry ON games (retry) WHERE retry IS NOT NULL;

CREATE TABLE plays (
    game   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    before TEXT NOT NULL,  -- the Game ID, with its roll
    play   TEXT NOT NULL,
    chosen TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;

PRAGMA application_id = 0x504C414B;  -- "PLAK"
PRAGMA user_version = 1;
COMMIT;
