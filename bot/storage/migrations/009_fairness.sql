BEGIN;

-- Its entries opened at this Unix time.
ALTER TABLE tournaments ADD COLUMN opened INTEGER NOT NULL DEFAULT 0;
-- Its entrants have been called to a start at this Unix time.
ALTER TABLE tournaments ADD COLUMN called_for INTEGER;
-- These are its series' name and cap, while this edition has others.
ALTER TABLE tournaments ADD COLUMN usual_name TEXT;
ALTER TABLE tournaments ADD COLUMN usual_cap INTEGER;
ALTER TABLE tournaments ADD COLUMN had_too_few INTEGER NOT NULL DEFAULT FALSE;
UPDATE tournaments SET had_too_few = TRUE WHERE stage = 'cancelled' AND trouble IS NULL
    AND id NOT IN (SELECT subject FROM moderation WHERE act = 'cancel tournament');
-- A cancelled tournament's matches go on as ordinary ones.
UPDATE matches SET tournament = NULL
    WHERE NOT is_over AND tournament IN (SELECT id FROM tournaments WHERE stage = 'cancelled');

-- A restore that an earlier release noticed is not checked for its list of erased people.
INSERT INTO program_state SELECT 'checked_generation', value FROM program_state
    WHERE key = 'generation';

-- These belong to a `TurnClock`. Nobody knows for how long a clock has stood still already.
ALTER TABLE games ADD COLUMN stopped_at REAL;
ALTER TABLE games ADD COLUMN was_called INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN is_unreminded INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN awaited TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN white_gifts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN black_gifts INTEGER NOT NULL DEFAULT 0;
UPDATE games SET stopped_at = -86400 WHERE ended IS NULL AND deadline IS NULL;
ALTER TABLE games DROP COLUMN life;
ALTER TABLE games DROP COLUMN unchecked_version;

-- These sides' players cannot see the game's channel.
ALTER TABLE games ADD COLUMN hidden_from TEXT NOT NULL DEFAULT '';
CREATE INDEX games_hidden ON games (id) WHERE hidden_from != '' AND ended IS NULL;

-- Its channel was closed when it expired, so its message is tried again at this clock time.
ALTER TABLE challenges ADD COLUMN retry REAL NOT NULL DEFAULT 0;

-- It has had a long stop, so its live matches start at a day a turn.
ALTER TABLE tournaments ADD COLUMN was_stopped INTEGER NOT NULL DEFAULT FALSE;

-- An exercise keeps its last wrong plays. The one on a player's screen has the clock time at which
-- it was shown, so that commands can reach it.
ALTER TABLE exercises ADD COLUMN wrong_plays TEXT NOT NULL DEFAULT '';
ALTER TABLE exercises ADD COLUMN shown_at REAL;

-- These stand for the match's `parent` and `private`, once it has gone on elsewhere. Where one
-- already has, they are not known, so a thread's games are then shown only to their players.
ALTER TABLE games ADD COLUMN own_parent INTEGER;
ALTER TABLE games ADD COLUMN own_private INTEGER;
UPDATE games SET own_parent = 0, own_private = FALSE
    WHERE channel != (SELECT channel FROM matches WHERE id = match_id);

-- An erased conversation may have been a thread.
UPDATE matches SET parent = 0 WHERE channel = 0 AND parent != 0;

-- A reason or a tournament's name that had a member's name in it when they took or left that name.
CREATE TABLE mentions (
    player    INTEGER NOT NULL,
    server    INTEGER NOT NULL,
    name      TEXT NOT NULL,
    source    TEXT NOT NULL,  -- This is the text's table.
    source_id INTEGER NOT NULL,
    is_theirs INTEGER NOT NULL,  -- Otherwise it was written before they had the name.
    PRIMARY KEY (player, server, name, source, source_id)
) WITHOUT ROWID;

-- A thread whose title may hold something that has been erased, with the first game in it.
CREATE TABLE stale_titles (
    channel INTEGER PRIMARY KEY,
    server  INTEGER NOT NULL,
    game    INTEGER NOT NULL,
    due     REAL NOT NULL DEFAULT 0,
    version INTEGER NOT NULL DEFAULT 1
);

-- A message that tells a result: a line in the results channel, or a last board that is outdated.
CREATE TABLE result_posts (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    server  INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    subject TEXT NOT NULL,
    message INTEGER,
    version INTEGER NOT NULL DEFAULT 1,
    due     REAL,  -- At this clock time it is owed an update.
    tried   INTEGER,  -- From this Unix time on, words with this digest may have been posted.
    digest  TEXT,
    UNIQUE (kind, subject)
);
CREATE INDEX result_posts_by_server ON result_posts (server);
CREATE INDEX result_posts_due ON result_posts (due) WHERE due IS NOT NULL;
INSERT INTO result_posts (server, channel, kind, subject, due)
    SELECT server, channel, 'match', subject, 0 FROM announcements JOIN servers USING (server)
    WHERE kind = 'match' ORDER BY id;
DELETE FROM announcements WHERE kind = 'match';

-- The leaderboard is in order of `score`, which `bot.models.clubs.leaderboard.score_of` works out.
ALTER TABLE ratings ADD COLUMN wins INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN losses INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN score INTEGER NOT NULL DEFAULT 0;
UPDATE ratings SET wins = found.wins, losses = found.losses,
    opponents = max(ratings.opponents, found.opponents)
FROM (
    SELECT player, seats.server, rules,
        count(*) FILTER (WHERE (games.winner = 'w') = (white = player)) AS wins,
        count(*) FILTER (WHERE (games.winner = 'w') != (white = player)) AS losses,
        count(DISTINCT nullif(CASE WHEN white = player THEN black ELSE white END, 0)) AS opponents
    FROM seats JOIN games ON games.id = game JOIN matches ON matches.id = match_id
    JOIN servers ON servers.server = seats.server AND servers.season = seats.season
    WHERE rating IS NOT NULL GROUP BY player, seats.server, rules
) AS found
WHERE (ratings.player, ratings.server, ratings.rules) = (found.player, found.server, found.rules);
-- `score` first holds the number of games that count.
UPDATE ratings SET score = max(min(games, opponents * opponents), 1);
UPDATE ratings SET score = round(30 * (mu - 25) * score / (score + 5));
UPDATE ratings SET score = -1 WHERE losses > wins AND score >= 0;
UPDATE ratings SET score = 0 WHERE losses = 0 AND score < 0;
DROP INDEX leaderboard;
CREATE INDEX leaderboard ON ratings (server, rules, score DESC, mu DESC);

-- A closed season keeps the places that it had. One from before scores has none, and no record.
ALTER TABLE past_ratings ADD COLUMN wins INTEGER NOT NULL DEFAULT 0;
ALTER TABLE past_ratings ADD COLUMN losses INTEGER NOT NULL DEFAULT 0;
ALTER TABLE past_ratings ADD COLUMN score INTEGER;
ALTER TABLE past_ratings ADD COLUMN place INTEGER NOT NULL DEFAULT 0;
UPDATE past_ratings AS past SET place = found.place
FROM (
    SELECT player, server, season, rules, row_number() OVER (
        PARTITION BY server, season, rules
        ORDER BY (games >= 10 AND opponents >= 3) DESC, mu DESC, player
    ) AS place FROM past_ratings
) AS found
WHERE (past.player, past.server, past.season, past.rules)
    = (found.player, found.server, found.season, found.rules);
DROP INDEX past_leaderboard;
CREATE INDEX past_leaderboard ON past_ratings (server, season, rules, place, mu DESC);

-- The players' role was last mentioned at this Unix time.
ALTER TABLE servers ADD COLUMN role_called INTEGER NOT NULL DEFAULT 0;
-- This manager last chose a channel or the role, and is told when one stops working.
ALTER TABLE servers ADD COLUMN manager INTEGER NOT NULL DEFAULT 0;
-- These settings do not work, and a manager has been told. Their names are parted by spaces.
ALTER TABLE servers ADD COLUMN broken TEXT NOT NULL DEFAULT '';

-- A player's games are listed by this. It is when each ended, in milliseconds that never repeat.
ALTER TABLE seats ADD COLUMN end_order INTEGER NOT NULL DEFAULT 0;
UPDATE seats SET end_order = 1000 * (SELECT ended FROM games WHERE id = game);
CREATE INDEX seats_in_order ON seats (player, server, end_order, game);
DROP INDEX seats_rated;
CREATE INDEX seats_rated ON seats (player, server, rules, end_order, game) WHERE rating IS NOT NULL;
DROP INDEX seats_reviewed;
CREATE INDEX seats_reviewed ON seats (player, server, end_order, game) WHERE decisions IS NOT NULL;

-- At this Unix time the player solved their last daily puzzle, or came back to it.
ALTER TABLE puzzle_progress ADD COLUMN last_seen INTEGER NOT NULL DEFAULT 0;

-- The side that did not accept an offer to finish, until whoever made it has been told.
ALTER TABLE games ADD COLUMN declined_by TEXT;
-- The turn has come again, since its play was taken back.
ALTER TABLE games ADD COLUMN is_taken_back INTEGER NOT NULL DEFAULT FALSE;

PRAGMA user_version = 9;
COMMIT;
