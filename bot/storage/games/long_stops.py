"""What a long stop does to live challenges and tournaments, whose players will have left."""

from bot.models.terms import Pace
from bot.storage.database import Reader, Transaction

_IS_LIVE = f"""terms LIKE '%"{Pace.LIVE}"%'"""


async def note_outage(tx: Transaction, seconds: float) -> None:
    """Expire this process's live challenges, and mark its running tournaments.

    Any other challenge is kept to the date that its message shows.
    """
    await tx.run(
        f"""UPDATE challenges
        SET expires = CASE WHEN {_IS_LIVE} OR expires < :gone THEN 0 ELSE expires - :gone END
        WHERE {tx.is_own()}""",
        {"gone": seconds},
    )
    await tx.run(
        f"UPDATE tournaments SET was_stopped = TRUE WHERE stage = 'running' AND {tx.is_own()}"
    )


async def note_stopped(tx: Transaction, tournament_id: int) -> None:
    """Store that a tournament has had a long stop."""
    await tx.run("UPDATE tournaments SET was_stopped = TRUE WHERE id = ?", [tournament_id])


async def was_stopped(db: Reader, tournament_id: int) -> bool:
    """True if a tournament has had a long stop."""
    sql = "SELECT 1 FROM tournaments WHERE id = ? AND was_stopped"
    return bool(await db.one(sql, [tournament_id]))
