"""The time that the player to act has left."""

from dataclasses import dataclass, replace

from bot.models.games.presence import WATCHING_SECONDS
from bot.models.terms import DAY, MINUTE, Pace
from engine.position import Side

MOST_TURNS_OF_TIME = 3  # Gifts of time cannot add up to more.
LONGEST_SHORT_STOP = 3 * MINUTE  # Players do not wait at the board through a longer one.
LONG_AGO = -DAY  # Clock time starts at 0, so a stop that began then is always a long one.


@dataclass(frozen=True)
class TurnClock:
    """The mover's time, as it is stored. `clock_reading` says what it comes to."""

    # While the clock is stopped, this is what remains. While it runs, this is what remained when
    # the channel was last known to be open, and so what is given back if it turns out closed.
    left: float
    deadline: float | None = None  # This is in clock time. There is none while it is stopped.
    stopped_at: float | None = None  # A running clock has it set only just after an outage.
    reminders_given: int = 0
    ping_when_left: float | None = None  # This is set while the turn has had no ping.
    is_extended: bool = False  # The opponent has given more time in this turn.
    was_called: bool = False  # The mover has been called back after a long stop in this turn.
    is_unreminded: bool = False  # It was resumed where the bot cannot post, and so just runs on.

    # The next two last from turn to turn, and from game to game of a match.
    # After a long stop, a live match has a day a turn until these sides are back at the board.
    awaited: frozenset[Side] = frozenset()
    gifts_to: tuple[int, int] = (0, 0)  # Each side has been given more time this often.

    def is_long_stopped(self, now: float) -> bool:
        """True if it has stood still for more than a few minutes."""
        return self.stopped_at is not None and now - self.stopped_at > LONGEST_SHORT_STOP

    def renewed(self, seconds: float, now: float) -> "TurnClock":
        """A new turn's stopped clock, with this much time. It keeps `awaited` and `gifts_to`."""
        return TurnClock(seconds, stopped_at=now, awaited=self.awaited, gifts_to=self.gifts_to)

    def left_at(self, now: float) -> float:
        """The seconds that are left at this moment, which is never less than 0."""
        return self.left if self.deadline is None else max(self.deadline - now, 0)

    def started(self, now: float) -> "TurnClock":
        """Run on from what is left. A clock that runs already keeps its deadline."""
        deadline = now + self.left if self.deadline is None else self.deadline
        left = min(self.left, self.left_at(now))
        return replace(self, left=left, deadline=deadline, stopped_at=None)

    def stopped(self, now: float) -> "TurnClock":
        """Keep what is left at this moment, for when the clock is started again."""
        if self.deadline is None:
            return self
        since = now if self.stopped_at is None else self.stopped_at
        return replace(self, left=self.left_at(now), deadline=None, stopped_at=since)

    def given_back(self, now: float) -> "TurnClock":
        """Stop as of when the channel was last known to be open."""
        return self if self.deadline is None else self.stopped(min(now, self.deadline - self.left))

    def extended(self, side: Side, pace: Pace, now: float) -> "TurnClock":
        """Add a whole turn's time, up to the limit. Its reminders are due again."""
        gift = min(pace.seconds, MOST_TURNS_OF_TIME * pace.seconds - self.left_at(now))
        white, black = (self.gifts_to[each.seat] + (each is side) for each in Side)
        return replace(
            self,
            left=self.left + gift,
            deadline=None if self.deadline is None else max(self.deadline, now) + gift,
            reminders_given=0,
            ping_when_left=None if self.ping_when_left is None else self.ping_when_left + gift,
            is_extended=True,
            gifts_to=(white, black),
        )

    def delayed(self, seconds: float) -> "TurnClock":
        """Move a running clock's deadline by time for which the bot kept the mover waiting."""
        return self if self.deadline is None else replace(self, deadline=self.deadline + seconds)

    def ping_postponed(self, now: float) -> "TurnClock":
        """Wait afresh before the turn's one ping, since the mover has just acted."""
        if self.ping_when_left is None:
            return self
        return replace(self, ping_when_left=self.left_at(now) - WATCHING_SECONDS)

    def pinged(self, pace: Pace, now: float) -> "TurnClock":
        """Count the turn's ping and every reminder that is due as given, so they come as one."""
        due = sum(self.left_at(now) <= left for left in pace.reminders)
        return replace(self, reminders_given=due, ping_when_left=None)

    def next_event(self, pace: Pace) -> float | None:
        """When a ping, a reminder or the deadline is next due. None while the clock is stopped."""
        if self.deadline is None:
            return None
        reminder = (*pace.reminders, 0)[self.reminders_given]
        return self.deadline - max(reminder, self.ping_when_left or 0)
