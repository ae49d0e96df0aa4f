"""Making up for a stretch in which players could not reach the bot."""

import logging
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from bot.models.games.stored_game import StoredGame
from bot.models.games.turn_clock import LONGEST_SHORT_STOP
from bot.models.now import Now
from bot.models.terms import MINUTE
from bot.services.games import timing
from bot.services.games.transaction import game_transaction
from bot.services.services import Services
from bot.storage import program_state, schedule
from bot.storage.games import games, long_stops

log = logging.getLogger(__name__)

_UNNOTICED_SECONDS = 15  # The date is stored only every few seconds.
_STEADY_SECONDS = 60  # Players have had no time to notice a bot that was back for less.
_NEAR_SECONDS = 15 * MINUTE  # Any further deadline reads the same after a short outage.
_GAMES_EACH_TRANSACTION = 50  # Turns pass in between.


async def make_up_for_any(services: Services, unix_time: float) -> None:
    """If an outage is ending, owe its games boards with new deadlines, for the scheduler to send.

    This comes before the clock goes on, so a kill in the midst only has it done again.
    """
    seconds = await services.clock.outage_before(services.db, unix_time)
    if seconds <= _UNNOTICED_SECONDS:
        return
    seconds = await _with_those_just_before(services, seconds)
    if seconds > LONGEST_SHORT_STOP:
        log.info("The clocks stood still for %d minutes: boards get new deadlines", seconds // 60)
        async with services.db.transaction() as tx:
            await long_stops.note_outage(tx, seconds)
        await _change(
            services,
            await schedule.games_in_progress(services.db),
            partial(timing.after_outage, seconds=seconds),
        )
    else:
        near = await schedule.games_due_by(services.db, services.clock.now() + _NEAR_SECONDS)
        await _change(services, near, partial(timing.after_restart, seconds=seconds))


async def _with_those_just_before(services: Services, seconds: float) -> float:
    """Add up outages with only moments between them, as in a loop of crashes."""
    key, now = f"outage {services.db.shards.ids[0]}", services.clock.now()
    async with services.db.transaction() as tx:
        last = await program_state.get(tx, key)
        if last and now - last["ended"] < _STEADY_SECONDS and last["seconds"] <= LONGEST_SHORT_STOP:
            seconds += last["seconds"]
        await program_state.put(tx, key, ended=now, seconds=seconds)
    return seconds


async def _change(
    services: Services, games_to_change: Iterable[int], act: Callable[[StoredGame, Now], StoredGame]
) -> None:
    stored_ids = iter(games_to_change)
    while some := list(islice(stored_ids, _GAMES_EACH_TRANSACTION)):
        async with game_transaction(services) as change:
            for stored in await games.with_ids(change.tx, some):
                await change.save(stored, act(stored, change.now))
