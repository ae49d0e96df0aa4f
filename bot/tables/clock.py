"""Clock time: seconds that pass only while players can reach the bot.

Deadlines are stored in it, so an outage moves them all without touching one.
"""

import time
from collections.abc import Callable

from bot.storage import notes
from bot.storage.database import Database, Reader

_LONGEST_TICK = 5  # a longer silence means that the program was frozen
_SAVE_EVERY = 5


class Clock:
    def __init__(self, elapsed: float = 0, timer: Callable[[], float] = time.monotonic) -> None:
        self._elapsed, self._timer = elapsed, timer
        self._ticked, self._saved = timer(), float("-inf")

    @classmethod
    async def load(cls, db: Reader) -> "Clock":
        return cls((await notes.get(db, "clock")).get("elapsed", 0))

    def now(self) -> float:
        return self._elapsed + min(self._timer() - self._ticked, _LONGEST_TICK)

    def unix(self, moment: float) -> int:
        """When that clock time will come, if the bot stays up."""
        return round(time.time() + moment - self.now())

    def hold(self) -> None:
        """The time since the last tick does not count."""
        self._ticked = self._timer()

    async def tick(self, db: Database) -> None:
        """The time since the last tick counts, if a play could have been stored in it."""
        elapsed = self.now()
        self.hold()
        if elapsed - self._saved >= _SAVE_EVERY:
            await notes.put(db, "clock", elapsed=elapsed, unix=time.time())
            self._saved = elapsed
        self._elapsed = elapsed


async def seconds_since_tick(db: Reader) -> float:
    return float(time.time() - (await notes.get(db, "clock")).get("unix", 0))
