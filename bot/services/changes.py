"""What follows every committed change: the computer replies, and the board is shown."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.models.stored_game import StoredGame
from bot.services.computer_turns import play_computer_turns
from bot.services.services import Services
from bot.services.transaction import GameTransaction, game_transaction


@asynccontextmanager
async def changing_games(services: Services) -> AsyncIterator[GameTransaction]:
    """Commit the block's changes, play any turns of the computer's, and tell the listeners."""
    async with game_transaction(services) as change:
        yield change
    for stored in change.changed.values():
        await bring_up_to_date(services, stored)


async def bring_up_to_date(services: Services, stored: StoredGame) -> None:
    """Play any turns of the computer's, and tell the listeners that the game is to be shown."""
    await play_computer_turns(services, stored)
    for listener in services.change_listeners:
        listener(stored)
