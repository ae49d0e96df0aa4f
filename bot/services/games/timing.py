"""What stops, gifts and restores do to a game's time. Like `progress`, these functions are pure."""

from dataclasses import replace

from bot.models.games.clock_reading import ClockState, read_clock
from bot.models.games.presence import WATCHING_SECONDS
from bot.models.games.stored_game import StoredGame
from bot.models.games.turn_clock import LONG_AGO, TurnClock
from bot.models.now import Now
from bot.models.terms import HOUR, MINUTE, Pace
from bot.services.games.progress import clock_after_any_stop, mover_pinged, redrawn, reposted
from engine.position import Side


def called(stored: StoredGame, now: Now) -> StoredGame:
    """Give a mover who is owed a call the time that `read_clock` allows them, and tell them."""
    left = read_clock(stored, now).left
    clock = clock_after_any_stop(stored, now).renewed(left, now.clock_time)
    stored = replace(stored, clock=replace(clock, was_called=True))
    return mover_told(replace(stored, clock=stored.clock.pinged(stored.pace, now.clock_time)), now)


def mover_told(stored: StoredGame, now: Now) -> StoredGame:
    """Show the mover a change to their time, with a ping unless they are at the board."""
    if stored.presence.has_acted(stored.game.side, now.clock_time, within=WATCHING_SECONDS):
        return redrawn(stored, now)
    return mover_pinged(stored, now)


def given_more_time(stored: StoredGame, now: Now) -> StoredGame:
    """Add a turn's time to what the mover has."""
    clock = clock_after_any_stop(stored, now)
    if (reading := read_clock(stored, now)).state is not ClockState.RUNNING:
        clock = replace(clock.stopped(now.clock_time), left=reading.left)
    stored = replace(stored, clock=clock)
    clock = clock.extended(stored.game.side, stored.pace, now.clock_time)
    return mover_told(replace(stored, clock=clock), now)


def back_from_away(stored: StoredGame, side: Side, now: Now) -> StoredGame:
    """Take the word of a player's absence off the board, and call them if it is their turn."""
    if stored.is_refused:
        return long_stopped(stored, now) if side is stored.game.side else stored
    white, black = (
        replace(player, away_until=None) if each is side else player
        for each, player in zip(Side, stored.match.players, strict=True)
    )
    back = replace(stored, match=replace(stored.match, players=(white, black)))
    if side is stored.game.side and read_clock(stored, now).state is ClockState.AWAY:
        return mover_told(long_stopped(back, now), now)
    return redrawn(back, now)


def after_outage(stored: StoredGame, now: Now, seconds: float) -> StoredGame:
    """Owe the mover a board with their new deadline. Until then their clock cannot run out."""
    reading = read_clock(stored, now)
    if stored.outcome:
        return stored
    if reading.has_run_out:
        return _more_overdue(stored, seconds)
    clock, presence = replace(stored.clock, stopped_at=LONG_AGO), stored.presence.earlier_by(HOUR)
    stored = replace(stored, clock=clock, presence=presence)
    if reading.state is not ClockState.RUNNING:
        return stored
    # A deadline that went by meanwhile is the only one that they know, so an edit is not enough.
    if reading.left < seconds:
        return redrawn(long_stopped(stored, now), now)
    if stored.policy.can_post:
        return redrawn(stored, now)
    # The channel cannot be read, so a copy that was put back may have lost a play or a gift.
    return reposted(stored, now, pings=[stored.game.side])


def after_restart(stored: StoredGame, now: Now, seconds: float) -> StoredGame:
    """Show a near deadline as a short outage has moved it. If it went by, call with a minute.

    In a slowed match, no answer across the outage can be known to be a prompt one.
    """
    if len(stored.clock.awaited) == 1:
        stored = redrawn(replace(stored, clock=replace(stored.clock, awaited=frozenset(Side))), now)
    reading = read_clock(stored, now)
    if reading.state is not ClockState.RUNNING:
        return stored
    if reading.has_run_out:
        return _more_overdue(stored, seconds)
    if reading.left >= seconds:
        return redrawn(stored, now)
    clock = replace(stored.clock.stopped(now.clock_time), left=max(reading.left, MINUTE))
    return mover_pinged(replace(stored, clock=clock), now)


def called_in_doubt(stored: StoredGame, now: Now) -> StoredGame:
    """Call a mover who may have made this play already, in a copy of the database that is lost."""
    reading = read_clock(stored, now)
    is_at_board = stored.pace is Pace.LIVE and not reading.has_run_out
    if reading.state is ClockState.RUNNING and not is_at_board:
        stored = long_stopped(stored, now)
    return mover_pinged(stored, now)


def long_stopped(stored: StoredGame, now: Now) -> StoredGame:
    """Stop the clock, for a stop that is known to be a long one."""
    return replace(stored, clock=replace(stored.clock.stopped(now.clock_time), stopped_at=LONG_AGO))


def paused(stored: StoredGame, now: Now) -> StoredGame:
    """Owe the channel a board, and try none until something changes."""
    owed = redrawn(stored, now)
    return replace(owed, board=replace(owed.board, retry_at=None))


def found_closed(stored: StoredGame, now: Now) -> StoredGame:
    """Give back the time since the channel was last known to be open. It may be long closed."""
    return long_stopped(replace(stored, clock=stored.clock.given_back(now.clock_time)), now)


def hidden_from(
    stored: StoredGame, sides: frozenset[Side], now: Now, *, is_found_late: bool
) -> StoredGame:
    """Note who cannot see the channel. Stop the mover's clock for that, or call them back."""
    new = replace(stored, board=replace(stored.board, hidden_from=sides))
    if new.is_hidden_from_mover == stored.is_hidden_from_mover or stored.is_refused:
        return new
    if not new.is_hidden_from_mover:
        clock = replace(new.clock, left=max(new.clock.left, MINUTE))
        return mover_told(replace(new, clock=clock), now)
    if is_found_late:
        return redrawn(found_closed(new, now), now)
    return redrawn(replace(new, clock=new.clock.stopped(now.clock_time)), now)


def with_a_whole_turn(stored: StoredGame, now: Now, *, turns: int = 1) -> StoredGame:
    """Call the mover to a game that goes on from another place or another time."""
    if stored.outcome:
        return mover_pinged(stored, now)
    left = max(stored.clock.left_at(now.clock_time), turns * stored.pace.seconds)
    stored = replace(stored, clock=stored.clock.renewed(left, now.clock_time))
    return mover_pinged(long_stopped(stored, now), now)


def clock_of_late_match(pace: Pace) -> TurnClock:
    """The first clock of a match that starts after a long stop. A live one begins slow."""
    return TurnClock(0, awaited=frozenset(Side if pace is Pace.LIVE else ()))


def _more_overdue(stored: StoredGame, seconds: float) -> StoredGame:
    """Count an outage as lateness if time had run out, since the opponent may have left."""
    presence = stored.presence.earlier_by(seconds)
    return replace(stored, clock=stored.clock.delayed(-seconds), presence=presence)
