"""Which games need attention by a given clock time."""

from bot.storage.database import Reader, Writer


async def games_with_clock_events(db: Reader, now: float, *, limit: int) -> list[int]:
    """The ids of games with a reminder or a deadline due, most overdue first."""
    sql = "SELECT id FROM games WHERE next_clock_event <= ? ORDER BY next_clock_event LIMIT ?"
    return [stored_id for (stored_id,) in await db.all(sql, [now, limit])]


async def channels_owed_a_board(db: Reader, now: float, *, limit: int) -> list[int]:
    """The channels in which an unseen board is due another try, most overdue first."""
    sql = "SELECT channel FROM games WHERE retry <= ? ORDER BY retry LIMIT ?"
    return [channel_id for (channel_id,) in await db.all(sql, [now, limit])]


async def channels_with_unseen_boards(db: Reader) -> list[int]:
    """Every channel that is owed a board, whether or not its game is paused."""
    sql = "SELECT DISTINCT channel FROM games WHERE shown < version"
    return [channel_id for (channel_id,) in await db.all(sql)]


async def channels_to_tidy(db: Reader, now: float) -> list[int]:
    """The channels that have an old board or an expired challenge, or are due to be archived."""
    sql = """SELECT channel FROM old_boards WHERE NOT is_postponed
        UNION SELECT channel FROM challenges WHERE expires <= :now
        UNION SELECT channel FROM finished_threads WHERE archive_at <= :now"""
    return [channel_id for (channel_id,) in await db.all(sql, {"now": now})]


async def tournaments_due(db: Reader, now: float) -> list[int]:
    """The ids of the tournaments that are to be looked at, most overdue first."""
    sql = "SELECT id FROM tournaments WHERE due <= ? ORDER BY due"
    return [tournament_id for (tournament_id,) in await db.all(sql, [now])]


async def channels_with_announcements(db: Reader, now: float) -> list[int]:
    """The channels in which an announcement is due."""
    sql = "SELECT DISTINCT channel FROM announcements WHERE due <= ?"
    return [channel_id for (channel_id,) in await db.all(sql, [now])]


async def make_retries_due(db: Writer) -> None:
    """Owe every unseen board at once. After a restart, nothing is still on its way."""
    await db.run("UPDATE games SET retry = 0 WHERE retry IS NOT NULL")
    await db.run("UPDATE tournaments SET due = 0 WHERE due IS NOT NULL")
    await db.run("UPDATE announcements SET due = 0")


async def drop_unreadable(db: Writer, stored_id: int) -> None:
    """Stop the clock and the retries of a game that cannot be read."""
    sql = "UPDATE games SET retry = NULL, deadline = NULL, next_clock_event = NULL WHERE id = ?"
    await db.run(sql, [stored_id])
