"""Changing a player's preferences and a server's settings."""

from dataclasses import replace
from typing import Any

from bot.models.errors import Refusal
from bot.models.player import Preferences
from bot.models.refusals.settings import SettingsRefusal
from bot.models.server import Settings
from bot.services.games import progress
from bot.services.games.changes import changing_games
from bot.services.services import Services
from bot.storage import players, servers
from bot.storage.clubs import daily_puzzles
from bot.storage.games import games

MOST_CHANNELS = 50
_WATCHED = ("results_channel", "puzzle_channel", "players_role")
_SEEN_ON_OWN_TURN, _ALWAYS_SEEN = {"theme", "play_menus"}, {"text_board", "own_side"}


async def change_preferences(
    services: Services, player_id: int, changes: dict[str, Any]
) -> Preferences:
    """Set the named preferences, and return them all. With no changes, nothing is stored."""
    async with services.db.transaction() as tx:
        old = await players.preferences_of(tx, player_id)
        new = replace(old, **changes)
        if changes:
            await players.save_preferences(tx, player_id, new)
    await _redraw_boards(
        services, player_id, {it for it in changes if changes[it] != getattr(old, it)}
    )
    return new


async def change_settings(
    services: Services,
    server_id: int,
    changes: dict[str, Any],
    *,
    manager_id: int,
    allow_channel_id: int | None,
    remove_channel_id: int | None,
) -> Settings:
    """Set the named settings, edit the list of channels, and return all the settings."""
    async with services.db.transaction() as tx:
        old = await servers.settings_of(tx, server_id)
        settings = replace(old, **changes)
        channels = {*settings.channels, allow_channel_id} - {remove_channel_id}
        settings = replace(settings, channels=tuple(sorted(filter(None, channels))))
        if len(settings.channels) > MOST_CHANNELS:
            raise Refusal(SettingsRefusal.TOO_MANY_CHANNELS, count=MOST_CHANNELS)
        await servers.save_settings(tx, server_id, settings)
        if any(map(changes.get, _WATCHED)):
            await servers.save_manager(tx, server_id, manager_id)
        if settings.puzzle_channel not in (None, old.puzzle_channel):
            await daily_puzzles.owe_puzzle(tx, server_id)
    return settings


async def _redraw_boards(services: Services, player_id: int, changed: set[str]) -> None:
    """Show afresh each posted board that looks different with these preferences changed."""
    if not changed & (_SEEN_ON_OWN_TURN | _ALWAYS_SEEN):
        return
    async with changing_games(services, everywhere=True) as change:
        for stored in await games.in_progress(change.tx, player_id):
            is_seen = stored.mover.id == player_id or changed & _ALWAYS_SEEN
            if is_seen and stored.policy.has_channel and not stored.is_refused:
                await change.save(stored, progress.redrawn(stored, change.now))
