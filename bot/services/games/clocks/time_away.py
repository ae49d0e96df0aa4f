"""Going away, which stops a player's clocks in their slow games, and coming back."""

from bot.models.errors import Refusal
from bot.models.games.time_away import AwayPeriod, AwayStatus
from bot.models.refusals.games import GameRefusal
from bot.models.terms import DAY
from bot.services.games import progress, timing
from bot.services.games.changes import changing_games
from bot.services.games.transaction import GameTransaction, game_transaction
from bot.services.games.turns import require_side
from bot.services.services import Services
from bot.storage import erasure
from bot.storage.games import away_periods, games, outside_notes

_RETURN_NOTED_FOR = 30 * DAY  # No period in a backup that is older can still be going on.


async def status_of(services: Services, player_id: int) -> AwayStatus:
    """Whether a player is away, and for how long they may be."""
    periods = await away_periods.of_player(services.db, player_id)
    return AwayStatus.of(periods, int(services.clock.unix_time()))


async def go_away(services: Services, player_id: int, days: int) -> None:
    """Begin a period of this many days, or change the current one's length. Raises Refusal."""
    async with changing_games(services, everywhere=True) as change:
        now = change.now
        status = AwayStatus.of(await away_periods.of_player(change.tx, player_id), now.unix_time)
        if (period := status.period_of(days, now.unix_time)) is None:
            raise Refusal(GameRefusal.OUT_OF_DATE)
        await _begin(change, player_id, period)
    await save_outside_database(services)


async def come_back(services: Services, player_id: int) -> None:
    """End a player's period away, and call them to each game that waited for them."""
    async with changing_games(services, everywhere=True) as change:
        await _end(change, player_id, change.now.unix_time)
    await save_outside_database(services)


async def save_outside_database(services: Services) -> None:
    """Write down who is away where no restore undoes it."""
    if services.erased_file:
        since = int(services.clock.unix_time()) - _RETURN_NOTED_FOR
        latest = await away_periods.latest_since(services.db, since)
        periods = {services.key_of(player_id): it for player_id, it in latest.items()}
        outside_notes.save_periods(services.erased_file, periods)


async def bring_back_lost_periods(services: Services) -> None:
    """Store again each period away that began, was lengthened or ended after a restored backup."""
    if not (services.erased_file and (kept := outside_notes.periods(services.erased_file))):
        return
    async with game_transaction(services, everywhere=True) as change:
        for player_id in await erasure.player_ids(change.tx):
            if period := kept.get(services.key_of(player_id)):
                known = await away_periods.of_player(change.tx, player_id)
                if not any(each.covers(period) for each in known):
                    await _begin(change, player_id, period._replace(is_over=False))
                    if period.is_over:
                        await _end(change, player_id, period.until)


async def call_back_those_due(services: Services) -> None:
    """End every period whose date has come."""
    for player_id in await away_periods.players_due_back(
        services.db, int(services.clock.unix_time())
    ):
        await come_back(services, player_id)
    await save_outside_database(services)


async def _begin(change: GameTransaction, player_id: int, period: AwayPeriod) -> None:
    await away_periods.save_current(change.tx, player_id, period)
    for stored in await games.in_progress(change.tx, player_id):
        if stored.away_until(require_side(stored, player_id)) and not stored.is_refused:
            await change.save(stored, progress.redrawn(stored, change.now))


async def _end(change: GameTransaction, player_id: int, unix_time: int) -> None:
    in_progress = await games.in_progress(change.tx, player_id)
    if await away_periods.end_current(change.tx, player_id, unix_time):
        for stored in in_progress:
            if stored.away_until(side := require_side(stored, player_id)):
                await change.save(stored, timing.back_from_away(stored, side, change.now))
