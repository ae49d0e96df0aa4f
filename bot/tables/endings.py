"""Endings off the board. Each reads the game inside its transaction, so a play cannot slip in between."""

import logging
import time

from bot.storage import games, schedule
from bot.storage.errors import StorageError, UnreadableGame
from bot.storage.table import Ending, Table
from bot.tables import progress
from bot.tables.club import Club
from bot.tables.ledger import store
from bot.tables.refusals import Refusal, Why
from bot.tables.turns import side_of, unfinished

log = logging.getLogger(__name__)


async def resign(club: Club, game: int, player: int) -> Table:
    async with club.db.transaction() as tx:
        table = unfinished(await games.get(tx, game))
        resigned = progress.forfeited(table, side_of(table, player), Ending.RESIGNED)
        await store(club, tx, table, resigned)
    return resigned


async def abort(club: Club, channel: int, player: int, *, moderator: bool) -> bool:
    """False if the game could not be read, and was only set aside."""
    async with club.db.transaction() as tx:
        try:
            table = unfinished(await games.latest(tx, channel))
        except UnreadableGame as error:
            if not moderator:
                raise
            await games.set_aside(tx, error.game, int(time.time()))
            return False
        if not moderator:
            side_of(table, player)
            if table.number > 1 or not table.is_opening:
                raise Refusal(Why.TOO_LATE_TO_ABORT)
        await store(club, tx, table, progress.aborted(table))
    return True


async def ring_alarms(club: Club, most: int) -> list[int]:
    """Store the reminders and the losses on time that are due. Returns the channels to tell."""
    channels = []
    for game in await schedule.ringing(club.db, club.clock.now(), most):
        try:
            if table := await _ring(club, game):
                channels.append(table.place.channel)
        except StorageError:
            raise
        except Exception:
            log.exception("Stopped the clock of game %d, which cannot be read", game)
            await schedule.park_game(club.db, game)
    return channels


async def _ring(club: Club, game: int) -> Table | None:
    async with club.db.transaction() as tx:
        table, now = await games.get(tx, game), club.clock.now()
        if table is None or table.alarm is None or table.deadline is None or table.alarm > now:
            return None
        if table.deadline <= now:
            await store(club, tx, table, progress.forfeited(table, table.game.side, Ending.TIME))
        else:
            await store(club, tx, table, progress.reminded(table, now))
        return table
