"""Following who can see a game's channel, since no clock may run for a player who cannot.

Discord sends no event when a member's roles change, so it is also asked at other times.
"""

from collections.abc import Awaitable, Callable

from bot.models.games.clock_reading import ClockState, read_clock
from bot.models.games.stored_game import StoredGame
from bot.services.games import timing
from bot.services.games.changes import changing_game
from bot.services.locks import lock_on
from bot.services.services import Services
from bot.storage import schedule
from bot.storage.games import games
from engine.position import Side

AskWhoIsShutOut = Callable[[StoredGame], Awaitable[frozenset[Side]]]


async def check(
    services: Services, stored_id: int, ask: AskWhoIsShutOut, *, is_late: bool = False
) -> None:
    """Find out which players cannot see a game, and store it. A tournament cannot wait for them.

    `is_late` means that the channel may have been hidden for a long time.
    """
    async with lock_on(("hidden", stored_id)):
        seen = await games.get(services.db, stored_id)
        if seen is None or seen.outcome or seen.match.tournament_id:
            return
        if (sides := await ask(seen)) == seen.board.hidden_from:
            return
        async with changing_game(services, stored_id) as change:
            stored = await games.get(change.tx, stored_id)
            if stored and not stored.outcome and stored.channel_id == seen.channel_id:
                hidden = timing.hidden_from(stored, sides, change.now, is_found_late=is_late)
                await change.save(stored, hidden)


async def check_if_time_is_short(services: Services, stored_id: int, ask: AskWhoIsShutOut) -> None:
    """Check a game whose mover is due a reminder or a loss."""
    if stored := await games.get(services.db, stored_id):
        reading = read_clock(stored, services.clock.moment())
        if reading.state is ClockState.RUNNING and reading.left <= stored.pace.reminders[0]:
            await check(services, stored_id, ask, is_late=True)


async def check_those_hidden(services: Services, ask: AskWhoIsShutOut) -> None:
    """Check every game that was hidden from a player when it was last checked."""
    for stored_id in await schedule.hidden_games(services.db):
        await check(services, stored_id, ask)
