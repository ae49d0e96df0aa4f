"""Making a backup safe to run on. The games went on after it was made, and their dice were seen.

A live SQLite database is always in WAL mode and a backup never is, in this release or an earlier
one. So a backup is recognised by its header, however it was put in place.
"""

import json
import secrets
from pathlib import Path

from bot.models.clubs.tournament import DAYS_TO_CORRECT
from bot.models.games.turn_clock import LONG_AGO
from bot.models.terms import DAY, HOUR, Pace
from bot.storage.games.game_rows import OWED

_SQLITE_MAGIC = b"SQLite format 3\0"
_WRITE_VERSION_AT, _ROLLBACK_JOURNAL = 18, 1

# A correction to one of these may have been lost, so what tells their results is written again.
_CORRECTABLE = f"""SELECT id FROM tournaments WHERE stage = 'running' OR (stage = 'finished'
    AND ended >= (SELECT max(ended) FROM tournaments) - {DAYS_TO_CORRECT * DAY})"""
_REVIVE = """
    UPDATE games SET
        is_restored = TRUE, version = version + 1, repost_version = version + 1, retry = 0,
        message = NULL, pings = CASE WHEN state LIKE '% w %' THEN 'w' ELSE 'b' END,
        deadline = NULL, next_clock_event = NULL, reminders = 0, ping_when_left = NULL,
        is_extended = FALSE, paused_at = NULL, stopped_at = {long_ago},
        white_acted = white_acted - {hour}, black_acted = black_acted - {hour},
        time_left = (SELECT CASE WHEN is_extended AND time_left > turn THEN time_left ELSE turn END
            FROM (SELECT id, CASE {whole_turns} END AS turn FROM matches) AS paces
            WHERE paces.id = match_id)
    WHERE ended IS NULL;
    UPDATE games SET shown = version, retry = NULL
        WHERE (ended IS NOT NULL OR channel = 0) AND {owed};
    UPDATE games SET retry = NULL
        WHERE retry = 0 AND match_id IN (SELECT id FROM matches WHERE place_kind = 'without bot');
    UPDATE tournaments SET was_stopped = TRUE WHERE stage = 'running';
    UPDATE tournaments SET version = version + 1, due = 0
        WHERE stage NOT IN ('finished', 'cancelled') OR id IN ({correctable});
    INSERT INTO result_posts (server, channel, kind, subject, due)
        SELECT server, games.channel, 'board', CAST(games.id AS TEXT), 0
        FROM matches JOIN games ON match_id = matches.id
        WHERE tournament IN ({correctable}) AND games.ended IS NOT NULL ON CONFLICT DO NOTHING;
    UPDATE result_posts SET version = version + 1, due = 0 WHERE message IS NOT NULL
        AND server IN (SELECT server FROM tournaments WHERE id IN ({correctable}))
        AND (kind = 'award' OR subject IN (SELECT subject FROM result_posts WHERE kind = 'board'));
    DELETE FROM announcements;
    DELETE FROM challenges;
    DELETE FROM old_boards;
    DELETE FROM program_state WHERE key IN ('commands', 'generation');
    INSERT INTO program_state VALUES ('generation', '{generation}');
"""


def is_backup(path: Path) -> bool:
    """True for a database file that was made as a backup, and that no bot has run on since."""
    with path.open("rb") as file:
        header = file.read(_WRITE_VERSION_AT + 1)
    return header.startswith(_SQLITE_MAGIC) and header[-1] == _ROLLBACK_JOURNAL


def delete_stale_log(path: Path) -> None:
    """Delete the replaced database's log, which SQLite would write over the backup."""
    for suffix in ("-wal", "-shm"):
        path.with_name(path.name + suffix).unlink(missing_ok=True)


def reviving_script() -> str:
    """The SQL that makes every game in progress unrated, with a whole turn and a new board.

    Ids are about to be used again, so from now on each control's id carries a new generation.
    """
    generation = json.dumps({"name": secrets.token_hex(3)})
    whole_turns = (f"""WHEN terms LIKE '%"{pace}"%' THEN {pace.seconds}""" for pace in Pace)
    return _REVIVE.format(
        generation=generation,
        whole_turns=" ".join(whole_turns),
        owed=OWED,
        correctable=_CORRECTABLE,
        long_ago=LONG_AGO,
        hour=HOUR,
    )
