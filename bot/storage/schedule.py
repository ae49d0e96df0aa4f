"""Which of this process's games, channels and tournaments need attention by a given clock time."""

from bot.models.games.posted_board import Progress
from bot.storage.database import Reader, Writer
from bot.storage.games.game_rows import HIDDEN, OWED


async def games_with_clock_events(db: Reader, now: float, *, limit: int) -> list[int]:
    """The ids of games with a reminder or a deadline due, most overdue first."""
    sql = f"""SELECT id FROM games WHERE next_clock_event <= ? AND {_is_own_game(db)}
        ORDER BY next_clock_event LIMIT ?"""
    return [stored_id for (stored_id,) in await db.all(sql, [now, limit])]


async def channels_owed_a_board(db: Reader, now: float, *, limit: int) -> list[int]:
    """The channels in which an unseen board is due another try, most overdue first."""
    sql = (
        f"SELECT channel FROM games WHERE retry <= ? AND {_is_own_game(db)} ORDER BY retry LIMIT ?"
    )
    return [channel_id for (channel_id,) in await db.all(sql, [now, limit])]


async def games_owed_a_board(db: Reader) -> list[int]:
    """The id of every game that is owed a board, paused or not."""
    sql = f"SELECT id FROM games WHERE {OWED} AND {_is_own_game(db)}"
    return [stored_id for (stored_id,) in await db.all(sql)]


async def games_in_progress(db: Reader) -> dict[int, Progress]:
    """How far every unfinished game that has a channel has got, by its id."""
    sql = f"""SELECT id, version, plays FROM games
        WHERE ended IS NULL AND channel != 0 AND {_is_own_game(db)}"""
    return {stored_id: Progress(version, plays) for stored_id, version, plays in await db.all(sql)}


async def hidden_games(db: Reader) -> list[int]:
    """The ids of the unfinished games whose channel one of their players cannot see."""
    sql = f"SELECT id FROM games WHERE {HIDDEN} AND {_is_own_game(db)}"
    return [stored_id for (stored_id,) in await db.all(sql)]


async def games_due_by(db: Reader, moment: float) -> list[int]:
    """The ids of the games whose time runs out by then, or that wait for one prompt answer."""
    sql = f"""SELECT id FROM games
        WHERE ended IS NULL AND (deadline <= ? OR length(awaited) = 1) AND {_is_own_game(db)}"""
    return [stored_id for (stored_id,) in await db.all(sql, [moment])]


async def channels_to_tidy(db: Reader, now: float) -> list[int]:
    """The channels with an old board, an expired challenge or a stale title, or due to archive."""
    sql = f"""SELECT old_boards.channel FROM old_boards JOIN games ON games.id = game
            WHERE NOT is_postponed AND {_is_own_game(db)}
        UNION SELECT channel FROM challenges
            WHERE expires <= :now AND retry <= :now AND {db.is_own()}
        UNION SELECT channel FROM stale_titles WHERE due <= :now AND {db.is_own()}
        UNION SELECT channel FROM finished_threads WHERE archive_at <= :now AND {db.is_own()}"""
    return [channel_id for (channel_id,) in await db.all(sql, {"now": now})]


async def tournaments_due(db: Reader, now: float) -> list[int]:
    """The ids of the tournaments that are to be looked at, most overdue first."""
    sql = f"SELECT id FROM tournaments WHERE due <= ? AND {db.is_own()} ORDER BY due"
    return [tournament_id for (tournament_id,) in await db.all(sql, [now])]


async def channels_with_announcements(db: Reader, now: float) -> list[int]:
    """The channels in which an announcement is due."""
    sql = f"SELECT DISTINCT channel FROM announcements WHERE due <= ? AND {db.is_own()}"
    return [channel_id for (channel_id,) in await db.all(sql, [now])]


async def channels_owed_a_result(db: Reader, now: float) -> list[int]:
    """The channels in which a results line, or an edit of a line or a last board, is due."""
    sql = f"SELECT DISTINCT channel FROM result_posts WHERE due <= ? AND {db.is_own()}"
    return [channel_id for (channel_id,) in await db.all(sql, [now])]


async def make_retries_due(db: Writer) -> None:
    """Owe everything that is unseen at once. After a restart, nothing is still on its way."""
    await db.run(f"UPDATE games SET retry = 0 WHERE retry IS NOT NULL AND {_is_own_game(db)}")
    for table in ("tournaments", "announcements"):
        await db.run(f"UPDATE {table} SET due = 0 WHERE due IS NOT NULL AND {db.is_own()}")


async def make_club_posts_due(db: Writer, server_id: int) -> None:
    """Try at once whatever a server's closed channels have kept waiting."""
    for table in ("tournaments", "announcements", "result_posts"):
        await db.run(
            f"UPDATE {table} SET due = 0 WHERE due IS NOT NULL AND server = ?", [server_id]
        )


async def drop_unreadable(db: Writer, stored_id: int) -> None:
    """Stop the clock and the retries of a game that cannot be read."""
    sql = "UPDATE games SET retry = NULL, deadline = NULL, next_clock_event = NULL WHERE id = ?"
    await db.run(sql, [stored_id])


def _is_own_game(db: Reader) -> str:
    return db.is_own("(SELECT server FROM matches WHERE matches.id = games.match_id)")
