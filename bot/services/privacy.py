"""Erasing a player who asks, and a server that has removed the bot."""

import asyncio
import logging
from collections.abc import Collection

from bot.models.terms import DAY
from bot.services import progress
from bot.services.changes import changing_games
from bot.services.display import Display
from bot.services.services import Services
from bot.services.tournaments import saving
from bot.services.turns import require_side
from bot.storage import blocks, erasure, games, servers, tournaments

log = logging.getLogger(__name__)

GRACE_DAYS = 30
_SECONDS_BETWEEN_QUESTIONS = 0.2  # Discord counts each "no" towards a ban, at 16 a second.


async def forget_player(services: Services, player_id: int) -> None:
    """Resign a player's matches, withdraw them from tournaments, and erase them, all at once."""
    async with changing_games(services, everywhere=True) as change:
        for stored in await games.in_progress(change.tx, player_id):
            loser = require_side(stored, player_id)
            await change.save(
                stored, progress.resigned(stored, loser, change.now, whole_match=True)
            )
        for tournament_id in await tournaments.unfinished_ids_of(change.tx, player_id):
            tournament = await tournaments.get(change.tx, tournament_id)
            if tournament and (number := tournament.number_of(player_id)) is not None:
                await saving.withdraw(change, tournament, number)
        await erasure.erase_player(change.tx, player_id)
        await blocks.erase_names(change.tx, services.key_of(player_id))
    await services.db.finish_erasure()


async def note_removal(services: Services, server_id: int, *, is_removed: bool) -> None:
    """Start or cancel the countdown to erasing a server."""
    when = int(services.clock.unix_time()) if is_removed else None
    await servers.mark_removed(services.db, server_id, when)


async def sync_servers(services: Services, display: Display, listed_ids: Collection[int]) -> None:
    """Catch up on servers that came or went while the bot was down.

    One that the gateway did not list may have the commands without the bot, so Discord is asked.
    """
    for server_id in await servers.wrongly_marked(services.db, listed_ids):
        if server_id in listed_ids:
            await note_removal(services, server_id, is_removed=False)
        elif await display.is_installed_in(server_id) is False:
            await note_removal(services, server_id, is_removed=True)
            await asyncio.sleep(_SECONDS_BETWEEN_QUESTIONS)


async def erase_removed_servers(services: Services, display: Display) -> None:
    """Erase each server whose grace has passed, if Discord confirms that the app is still gone."""
    cutoff = int(services.clock.unix_time()) - GRACE_DAYS * DAY
    for server_id in await servers.removed_before(services.db, cutoff):
        is_installed = await display.is_installed_in(server_id)
        if is_installed:
            await note_removal(services, server_id, is_removed=False)
        elif is_installed is False:
            await _erase_server(services, server_id, cutoff)
            await asyncio.sleep(_SECONDS_BETWEEN_QUESTIONS)


async def erase_expired_matches(services: Services) -> None:
    """Erase the matches that were played without the bot, once they have been left for a year."""
    while services.db.shards.has(0):
        async with services.db.transaction() as tx:
            if not await erasure.erase_some_expired(tx, services.clock.now()):
                return
        await services.db.finish_erasure()


async def _erase_server(services: Services, server_id: int, cutoff: int) -> None:
    is_finished = False
    while not is_finished:
        async with services.db.transaction() as tx:
            if server_id not in await servers.removed_before(tx, cutoff):
                return  # It has just added the bot back.
            is_finished = await erasure.erase_some_of_server(tx, server_id)
    await services.db.finish_erasure()
    log.info("Erased a server that removed the bot %d days ago", GRACE_DAYS)
