"""Check that what is stored holds together: the file, and each game against its own log."""

from collections.abc import AsyncIterator

from bot.storage import games
from bot.storage.database import Reader
from bot.storage.errors import UnreadableGame
from bot.storage.table import Entry, Table
from bot.tables.record import BadRecord, record_of
from bot.tables.turns import turn_so_far
from bot.tables.verification import replay, verify
from engine import IllegalPlay


async def audit_games(db: Reader) -> AsyncIterator[tuple[int, str | None]]:
    """Each game's number, with what is wrong with it, if anything is."""
    async for game in games.every_id(db):
        try:
            table = await games.get(db, game)
            assert table is not None
            _check(table, await games.log_of(db, game))
        except BadRecord as error:
            yield game, str(error)
        except (UnreadableGame, ValueError, TypeError, AttributeError):
            yield game, "it cannot be read"
        else:
            yield game, None


def _check(table: Table, log: list[Entry]) -> None:
    record = record_of(table, log, ("", ""))
    _, rolls = replay(record)
    if (rolls, len(log)) != (table.rolls, table.plays):
        raise BadRecord("its counts of rolls and plays differ from its log")
    if table.ending:
        verify(record)
        return
    try:
        turn_so_far(table)
    except IllegalPlay as error:
        raise BadRecord(f"its half-made play is illegal: {error}") from None
