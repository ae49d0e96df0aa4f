"""Players' clocks as time passes: pings, reminders, losses on time, pauses, and gifts of time."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.models.errors import Refusal
from bot.models.games import timetable
from bot.models.games.clock_reading import ClockState, read_clock
from bot.models.games.stored_game import StoredGame
from bot.models.games.turn_clock import MOST_TURNS_OF_TIME
from bot.models.now import Now
from bot.models.reach import Reach
from bot.models.refusals.games import GameRefusal
from bot.models.terms import MINUTE
from bot.services.display import Display
from bot.services.games import progress, timing
from bot.services.games.changes import changing_game
from bot.services.games.transaction import game_transaction
from bot.services.games.turns import require_in_progress, require_side
from bot.services.services import Services
from bot.storage.games import games
from engine.position import Side

# A tap that comes this long after the deadline does not delay the loss, or tapping could stall it.
_GRACE_SECONDS = 15
GIFTS_IN_A_TOURNAMENT = 2  # Each player of a match can get this many, since others wait for it.


async def send_reminder_if_due(services: Services, stored_id: int, display: Display) -> None:
    """Ping a mover who has not tapped for a while, or whose time is running out.

    Where the bot can only answer, they get a direct message instead, if they asked for those.
    """
    seen = await games.get(services.db, stored_id)
    if seen is None or not _is_event_due(seen, services.clock.moment()):
        return
    can_post = seen.policy.can_post
    # A second pause would save a player who stalls, and let the opponent pick the last hours.
    if can_post and seen.clock.is_unreminded:
        can_post = await display.check_games_channel(seen) is not Reach.ANSWERS_ONLY
    async with changing_game(services, stored_id) as change:
        stored, now = await games.get(change.tx, stored_id), change.now
        if stored is None or not _is_event_due(stored, now):
            return
        reading = read_clock(stored, now)
        if reading.state is ClockState.AWAY:  # Their match was a tournament's when they left.
            await change.save(stored, progress.redrawn(stored, now))
            return
        if not reading.left and stored.policy.can_post:
            return
        if can_post:
            clock = replace(stored.clock, is_unreminded=False)
            await change.save(stored, progress.mover_pinged(replace(stored, clock=clock), now))
            return
        clock = stored.clock.pinged(stored.pace, now.clock_time)
        await change.save(stored, replace(stored, clock=clock))
    if stored.mover.preferences.direct_messages and not stored.policy.can_post:
        await display.send_turn_notice(stored)


def require_claim(services: Services, stored: StoredGame, player_id: int) -> Side:
    """Return the side of a player who may claim a win on time, or raise Refusal.

    There is a deadline only once Discord has accepted the turn's board.
    """
    side, is_due = require_side(stored, player_id), _has_run_out(services, stored)
    may_be_in_time = _is_waiting(services, stored, (stored.mover.id,))
    if stored.policy.can_post or not is_due or side is stored.game.side or may_be_in_time:
        raise Refusal(GameRefusal.TIME_IS_LEFT)
    return side


async def claim_win(services: Services, stored_id: int, player_id: int) -> StoredGame:
    """End a game on time, where the bot can only answer. Raises Refusal unless that is due."""
    async with changing_game(services, stored_id) as change:
        stored, now = require_in_progress(await games.get(change.tx, stored_id)), change.now
        side = require_claim(services, stored, player_id)
        lost = progress.lost_on_time(progress.acted(stored, side, now), now)
        return await change.save(stored, lost)


async def end_if_out_of_time(
    services: Services, stored_id: int, check_channel: Callable[[StoredGame], Awaitable[Reach]]
) -> None:
    """End a game on time, but only if Discord confirms that its channel is still open.

    Otherwise the mover gets back the time since the channel was last known to be open.
    """
    before = await games.get(services.db, stored_id)
    if not (before and before.policy.can_post and _is_out_of_time(services, before)):
        return
    reach = await check_channel(before)
    async with changing_game(services, stored_id) as change:
        stored, now = await games.get(change.tx, stored_id), change.now
        if stored is None or not _is_out_of_time(services, stored):
            return  # A play came in first.
        runs_unposted = reach is Reach.ANSWERS_ONLY and stored.clock.is_unreminded
        if reach is Reach.OPEN or runs_unposted:
            # The database may have gone back and lost their play. A board checks that first.
            is_unchecked = stored.id in services.unchecked_games
            act = progress.redrawn if is_unchecked else progress.lost_on_time
            await change.save(stored, act(stored, now))
        elif reach is Reach.UNKNOWN:
            stopped = replace(stored, clock=stored.clock.given_back(now.clock_time))
            await change.save(stored, progress.mover_pinged(stopped, now))
        elif reach is Reach.ANSWERS_ONLY:  # Once the call is refused, the old board tells of it.
            await change.save(stored, progress.mover_pinged(timing.found_closed(stored, now), now))
        else:
            await change.save(stored, timing.paused(timing.found_closed(stored, now), now))


async def pause(services: Services, stored_id: int) -> None:
    """Stop a game's clock now, because Discord has said that its channel is closed."""
    async with game_transaction(services) as change:
        stored = await games.get(change.tx, stored_id)
        if stored and not stored.outcome and not stored.is_refused:
            stopped = replace(stored, clock=stored.clock.stopped(change.now.clock_time))
            await change.save(stored, timing.paused(stopped, change.now))


async def resume(services: Services, stored_id: int) -> None:
    """Call the mover of a paused game to a new board, now that its channel is open."""
    async with changing_game(services, stored_id) as change:
        stored = await games.get(change.tx, stored_id)
        if stored and stored.is_refused:
            is_timed = stored.clock.stopped_at is not None
            stopped = stored if is_timed else timing.long_stopped(stored, change.now)
            clock = replace(stopped.clock, left=max(stopped.clock.left, MINUTE))
            await change.save(
                stored, progress.mover_pinged(replace(stopped, clock=clock), change.now)
            )


async def call_if_owed(services: Services, seen: StoredGame) -> StoredGame:
    """Return the game that the next board is to show. After a long stop, it pings the mover."""
    if not read_clock(seen, services.clock.moment()).is_owed_a_call:
        return seen
    async with game_transaction(services, channel_id=seen.channel_id) as change:
        stored = await games.get(change.tx, seen.id)
        if stored and read_clock(stored, change.now).is_owed_a_call:
            return await change.save(stored, timing.called(stored, change.now))
    return seen


async def give_more_time(services: Services, stored_id: int, player_id: int) -> StoredGame:
    """Add a turn's time to the opponent's clock. Raises Refusal unless it is their turn."""
    async with changing_game(services, stored_id) as change:
        stored, now = require_in_progress(await games.get(change.tx, stored_id)), change.now
        side = require_side(stored, player_id)
        if side is stored.game.side or stored.awaits_computer:
            raise Refusal(GameRefusal.OWN_CLOCK)
        pace = replace(stored, clock=progress.clock_after_any_stop(stored, now)).pace
        if read_clock(stored, now).left > (MOST_TURNS_OF_TIME - 1) * pace.seconds:
            raise Refusal(GameRefusal.ENOUGH_TIME)
        gifts = stored.clock.gifts_to[side.other.seat]
        if stored.match.tournament_id and gifts >= GIFTS_IN_A_TOURNAMENT:
            raise Refusal(GameRefusal.TOO_MANY_GIFTS, count=GIFTS_IN_A_TOURNAMENT)
        given = timing.given_more_time(progress.acted(stored, side, now), now)
        return await change.save(stored, given)


def _is_event_due(stored: StoredGame, now: Now) -> bool:
    due = timetable.next_event(stored)
    return due is not None and due <= now.clock_time and not stored.is_paused


def _has_run_out(services: Services, stored: StoredGame) -> bool:
    """True if the clock has run out in time that Discord has confirmed."""
    confirmed = services.clock.moment()._replace(clock_time=services.clock.confirmed)
    return read_clock(stored, confirmed).has_run_out


def _is_out_of_time(services: Services, stored: StoredGame) -> bool:
    # While a board is on its way, its failure may yet stop the clock as of an earlier moment.
    is_due = _has_run_out(services, stored) and not stored.is_owed_a_board
    return is_due and not _is_waiting(services, stored, tuple(it.id for it in stored.match.players))


def _is_waiting(services: Services, stored: StoredGame, player_ids: tuple[int, ...]) -> bool:
    """True while one of these players has a tap or a command under way that may be in time."""
    arrived = services.arrivals.earliest(stored.channel_id, player_ids)
    return arrived <= (stored.clock.deadline or 0) + _GRACE_SECONDS
