-- Tournaments, announcements that are still to be posted, seasons, and moderators' acts.
BEGIN;

CREATE TABLE tournaments (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    server          INTEGER NOT NULL,
    channel         INTEGER NOT NULL,
    locale          TEXT NOT NULL,
    name            TEXT NOT NULL,
    format          TEXT NOT NULL,
    terms           TEXT NOT NULL,
    organiser       INTEGER NOT NULL,
    cap             INTEGER NOT NULL,
    starts          INTEGER,
    rounds          INTEGER,
    stage           TEXT NOT NULL,
    check_in_ends   REAL,
    announced_round INTEGER NOT NULL,
    trouble         TEXT,
    version         INTEGER NOT NULL,
    shown           INTEGER NOT NULL DEFAULT 0,
    message         INTEGER,
    due             REAL  -- At this clock time, the scheduler looks at it again.
);
CREATE INDEX tournaments_by_channel ON tournaments (channel);
CREATE INDEX tournaments_by_server ON tournaments (server);
CREATE INDEX tournaments_by_organiser ON tournaments (organiser);
CREATE INDEX tournaments_due ON tournaments (due) WHERE due IS NOT NULL;

CREATE TABLE entrants (
    tournament    INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number        INTEGER NOT NULL,
    player        INTEGER NOT NULL,
    is_present    INTEGER NOT NULL,
    has_withdrawn INTEGER NOT NULL,
    is_champion   INTEGER NOT NULL,
    PRIMARY KEY (tournament, number)
) WITHOUT ROWID;
CREATE INDEX entrants_by_player ON entrants (player);

CREATE TABLE pairings (
    tournament  INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    round       INTEGER NOT NULL,
    number      INTEGER NOT NULL,
    white       INTEGER,  -- This, `black` and `winner` are entrants' numbers.
    black       INTEGER,
    state       TEXT NOT NULL,
    winner      INTEGER,
    white_score INTEGER NOT NULL,
    black_score INTEGER NOT NULL,
    reason      TEXT NOT NULL,
    thread      INTEGER,
    match_id    INTEGER,
    PRIMARY KEY (tournament, round, number)
) WITHOUT ROWID;
ALTER TABLE matches ADD COLUMN tournament INTEGER;

CREATE TABLE announcements (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    server  INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    locale  TEXT NOT NULL,
    kind    TEXT NOT NULL,
    subject INTEGER NOT NULL,
    detail  TEXT NOT NULL,
    due     REAL NOT NULL DEFAULT 0
);

-- A rating that was established stays so.
ALTER TABLE ratings ADD COLUMN opponents INTEGER NOT NULL DEFAULT 0;
UPDATE ratings SET opponents = 3 WHERE games >= 10;
ALTER TABLE seats ADD COLUMN mu_change REAL;
ALTER TABLE seats ADD COLUMN sigma_change REAL;
ALTER TABLE seats ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
ALTER TABLE servers ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
CREATE TABLE past_ratings (
    player    INTEGER NOT NULL,
    server    INTEGER NOT NULL,
    season    INTEGER NOT NULL,
    rules     TEXT NOT NULL,
    mu        REAL NOT NULL,
    sigma     REAL NOT NULL,
    games     INTEGER NOT NULL,
    opponents INTEGER NOT NULL,
    PRIMARY KEY (player, server, season, rules)
) WITHOUT ROWID;
CREATE INDEX past_leaderboard ON past_ratings (server, season, rules, mu DESC);

ALTER TABLE games ADD COLUMN is_voided INTEGER NOT NULL DEFAULT 0;
CREATE TABLE bars (
    server INTEGER NOT NULL,
    person TEXT NOT NULL,  -- This is a keyed hash, so that a bar can outlive /forget-me.
    PRIMARY KEY (server, person)
) WITHOUT ROWID;
CREATE TABLE moderation (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    server    INTEGER NOT NULL,
    at        INTEGER NOT NULL,
    moderator INTEGER NOT NULL,
    act       TEXT NOT NULL,
    member    INTEGER,
    subject   INTEGER,
    reason    TEXT NOT NULL
);
CREATE INDEX moderation_by_server ON moderation (server);
CREATE INDEX moderation_by_moderator ON moderation (moderator);
CREATE INDEX moderation_by_member ON moderation (member);

PRAGMA user_version = 7;
COMMIT;
