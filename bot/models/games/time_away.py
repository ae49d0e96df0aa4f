"""The periods for which a player stops their own clocks, and what is left of their allowance."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from bot.models.terms import DAY

DAYS_A_YEAR = 30
YEAR = 365 * DAY


class AwayPeriod(NamedTuple):
    """One stretch of time away, between two Unix times."""

    since: int
    until: int
    is_over: bool = False

    @property
    def days(self) -> int:
        """What it takes of the allowance. A day that is begun counts whole."""
        return max(ceil((self.until - self.since) / DAY), 1)

    def covers(self, other: "AwayPeriod") -> bool:
        """True if this is a later period than the other, or the same one as it stood no earlier."""
        is_as_late = self.is_over or (self.until >= other.until and not other.is_over)
        return self.since > other.since or (self.since == other.since and is_as_late)


class AwayStatus(NamedTuple):
    """Whether a player is away, and for how long they may be."""

    current: AwayPeriod | None
    days_allowed: int  # The current period, or else the next, may last this long in all.

    @classmethod
    def of(cls, periods: Sequence[AwayPeriod], unix_time: int) -> "AwayStatus":
        """Count the periods that ended within the last year against the allowance."""
        used = sum(it.days for it in periods if it.is_over and it.until > unix_time - YEAR)
        return cls(next((it for it in periods if not it.is_over), None), DAYS_A_YEAR - used)

    def period_of(self, days: int, unix_time: int) -> AwayPeriod | None:
        """The period that lasts this many days in all, unless that is too many or already past."""
        since = self.current.since if self.current else unix_time
        until = since + days * DAY
        return AwayPeriod(since, until) if days <= self.days_allowed and until > unix_time else None
