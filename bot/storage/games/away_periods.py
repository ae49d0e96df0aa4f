"""Players' periods away."""

from bot.models.games.time_away import YEAR, AwayPeriod
from bot.storage.database import Reader, Transaction


async def of_player(db: Reader, player_id: int) -> list[AwayPeriod]:
    """A player's periods of about the last year."""
    sql = "SELECT since, until, is_over FROM away_periods WHERE player = ?"
    return [
        AwayPeriod(since, until, bool(over))
        for since, until, over in await db.all(sql, [player_id])
    ]


async def latest_since(db: Reader, unix_time: int) -> dict[int, AwayPeriod]:
    """The last period of everybody who is away, or has been since then, by their id."""
    sql = """SELECT player, since, until, is_over FROM away_periods
        WHERE NOT is_over OR until > ? ORDER BY since, is_over DESC"""
    rows = await db.all(sql, [unix_time])
    return {it: AwayPeriod(since, until, bool(over)) for it, since, until, over in rows}


async def current_end(db: Reader, player_id: int) -> int | None:
    """The Unix time until which a player is away, if they are."""
    return next((it.until for it in await of_player(db, player_id) if not it.is_over), None)


async def players_due_back(db: Reader, unix_time: int) -> list[int]:
    """The ids of those who are still away, though their date has come."""
    sql = "SELECT player FROM away_periods WHERE NOT is_over AND until <= ?"
    return [player_id for (player_id,) in await db.all(sql, [unix_time])]


async def save_current(tx: Transaction, player_id: int, period: AwayPeriod) -> None:
    """Begin a period, or change its end. Those that no longer count are dropped."""
    sql = "DELETE FROM away_periods WHERE player = ? AND (NOT is_over OR until < ?)"
    await tx.run(sql, [player_id, period.since - YEAR])
    sql = "INSERT INTO away_periods (player, since, until, is_over) VALUES (?, ?, ?, ?)"
    await tx.run(sql, [player_id, *period])


async def end_current(tx: Transaction, player_id: int, unix_time: int) -> bool:
    """End a player's period now, or at its date if that has passed. False if they were not away."""
    sql = """UPDATE away_periods
        SET is_over = TRUE, until = CASE WHEN until < :now THEN until ELSE :now END
        WHERE player = :player AND NOT is_over RETURNING 1"""
    return bool(await tx.run(sql, {"player": player_id, "now": unix_time}))
