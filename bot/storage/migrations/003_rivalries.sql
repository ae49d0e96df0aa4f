-- Running totals, so that no listing reads more rows than it shows, and what erasing needs.
BEGIN;

ALTER TABLE members ADD COLUMN tally TEXT NOT NULL DEFAULT '{}';
ALTER TABLE servers ADD COLUMN removed INTEGER;

-- One row for each person in each finished game.
CREATE TABLE seats (
    player INTEGER NOT NULL,
    server INTEGER NOT NULL,
    game   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    rules  TEXT NOT NULL,
    rating INTEGER,  -- after the game, if it was rated
    change INTEGER,
    PRIMARY KEY (player, server, game)
) WITHOUT ROWID;
CREATE INDEX seats_by_game ON seats (game);
CREATE INDEX seats_rated ON seats (player, server, rules, game, rating, change) WHERE rating IS NOT NULL;
INSERT INTO seats (player, server, game, rules)
    SELECT white, server, id, json_extract(terms, '$.rules') FROM games WHERE ended IS NOT NULL AND white > 0
    UNION ALL
    SELECT black, server, id, json_extract(terms, '$.rules') FROM games WHERE ended IS NOT NULL AND black > 0;

CREATE TABLE ratings (
    player INTEGER NOT NULL,
    server INTEGER NOT NULL,
    rules  TEXT NOT NULL,
    mu     REAL NOT NULL,
    sigma  REAL NOT NULL,
    games  INTEGER NOT NULL,
    PRIMARY KEY (player, server, rules)
) WITHOUT ROWID;
CREATE INDEX leaderboard ON ratings (server, rules, mu DESC);

CREATE TABLE rivals (
    player   INTEGER NOT NULL,
    server   INTEGER NOT NULL,
    opponent INTEGER NOT NULL,
    wins     INTEGER NOT NULL,
    losses   INTEGER NOT NULL,
    draws    INTEGER NOT NULL,
    PRIMARY KEY (player, server, opponent)
) WITHOUT ROWID;
CREATE INDEX rivals_by_games ON rivals (player, server, wins + losses + draws DESC);

CREATE INDEX games_by_server ON games (server);
CREATE INDEX members_by_server ON members (server);
CREATE INDEX servers_removed ON servers (removed) WHERE removed IS NOT NULL;

PRAGMA user_version = 3;
COMMIT;
