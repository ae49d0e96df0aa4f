"""The one rule for a player's clock: whether it runs, with how much left, and who is owed a call.

Whatever interrupts a game only stops its `TurnClock`. What that costs the mover is decided here. A
call is a new board that pings the mover, who may have left during a long stop.
"""

from enum import Enum, auto
from typing import NamedTuple

from bot.models.games.stored_game import StoredGame
from bot.models.now import Now
from bot.models.terms import HOUR, Pace

LEAST_AFTER_A_STOP = 12 * HOUR  # This outlasts a night, at whatever hour the stop ends.


class ClockState(Enum):
    """Whether a clock runs, or why it does not."""

    RUNNING = auto()
    UNSEEN = auto()  # It starts when Discord accepts the board.
    PAUSED = auto()  # The channel refuses the board, or is hidden from the mover.
    AWAY = auto()
    NONE = auto()  # The game is over, it is the computer's turn, or nobody could claim a win.


class ClockReading(NamedTuple):
    """What a mover's clock comes to at one moment."""

    state: ClockState
    left: float = 0  # A stopped clock will go on from this.
    deadline: int | None = None  # This Unix time is the one that is shown, if it can be known.
    is_owed_a_call: bool = False  # It must not start until the mover has been pinged again.

    @property
    def has_run_out(self) -> bool:
        """True if the clock has run to its end."""
        return self.state is ClockState.RUNNING and not self.left


def read_clock(stored: StoredGame, now: Now) -> ClockReading:
    """Say how the mover's time stands."""
    clock, away_until = stored.clock, stored.away_until(stored.game.side)
    if stored.outcome or stored.awaits_computer or not stored.has_clock:
        return ClockReading(ClockState.NONE)
    left = clock.left_at(now.clock_time)
    least, was_stopped = least_after_a_stop(stored), clock.is_long_stopped(now.clock_time)
    # Until a win is claimed, going away saves an overdue player, just as a late play does.
    is_held = away_until or (was_stopped and left < least)
    if clock.deadline is not None and not is_held:
        deadline = round(now.unix_time + clock.deadline - now.clock_time)
        return ClockReading(ClockState.RUNNING, left, deadline)
    if is_long := bool(away_until) or was_stopped:
        left = max(left, least)
    if stored.is_paused:
        return ClockReading(ClockState.PAUSED, left)
    if away_until:
        return ClockReading(ClockState.AWAY, left, round(max(away_until, now.unix_time) + left))
    return ClockReading(ClockState.UNSEEN, left, round(now.unix_time + left), is_long)


def least_after_a_stop(stored: StoredGame) -> int:
    """The time that a mover has at least, once a long stop is over."""
    return Pace.ONE_DAY.seconds if stored.pace is Pace.LIVE else LEAST_AFTER_A_STOP
