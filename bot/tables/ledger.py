"""Storing a change to a game, with all that follows from it, as one transaction."""

from bot.storage import games
from bot.storage.database import Transaction
from bot.storage.table import Table
from bot.tables import progress
from bot.tables.club import SHOW_WITHIN, Club
from bot.tables.results import record_result


async def commit(club: Club, old: Table, new: Table) -> Table:
    """Raises Overtaken, and stores nothing, if the game is no longer `old`."""
    async with club.db.transaction() as tx:
        await store(club, tx, old, new)
    return new


async def store(club: Club, tx: Transaction, old: Table, new: Table) -> None:
    now = club.clock.now()
    await games.save(tx, old, new, now + SHOW_WITHIN)
    if new.ending and not old.ending:
        await record_result(tx, new)
        if not new.ends_match:
            await games.add(tx, progress.next_in_match(new, now), now + SHOW_WITHIN)
