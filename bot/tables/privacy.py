"""Forgetting a player who asks, and a server that has removed the bot."""

import logging
import time
from collections.abc import Collection

from bot.storage import erasure, games
from bot.storage.table import Ending
from bot.storage.terms import DAY
from bot.tables import progress
from bot.tables.club import SHOW_WITHIN, Club
from bot.tables.results import record_result
from bot.tables.turns import side_of

log = logging.getLogger(__name__)

GRACE_DAYS = 30


async def forget(club: Club, player: int) -> list[int]:
    """Resigns their games, and with them their matches. Returns the channels to tell."""
    async with club.db.transaction() as tx:
        tables = await games.in_progress(tx, player)
        for table in tables:
            resigned = progress.forfeited(table, side_of(table, player), Ending.RESIGNED)
            await games.save(tx, table, resigned, club.clock.now() + SHOW_WITHIN)
            await record_result(tx, resigned)
        await erasure.erase_player(tx, player)
    await erasure.scrub(club.db)
    return [table.place.channel for table in tables]


async def note_presence(club: Club, server: int, *, present: bool) -> None:
    await erasure.mark_removed(club.db, server, None if present else int(time.time()))


async def take_attendance(club: Club, present: Collection[int]) -> None:
    """Catch up on servers that came or went while the bot was down. `present` includes those in an outage."""
    for server in await erasure.miscounted(club.db, present):
        await note_presence(club, server, present=server in present)


async def erase_departed(club: Club) -> None:
    """A bounded share of the work; call it again and again."""
    server = await erasure.removed_before(club.db, int(time.time()) - GRACE_DAYS * DAY)
    if server is None:
        return
    async with club.db.transaction() as tx:
        finished = await erasure.erase_some_of_server(tx, server)
    if finished:
        await erasure.scrub(club.db)
        log.info("Erased a server that removed the bot %d days ago", GRACE_DAYS)
