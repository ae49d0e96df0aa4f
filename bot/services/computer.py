"""The computer player, in one process of low priority, so that people's turns come first."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

from bot.models.errors import ComputerFailed, Refusal, RefusalReason
from bot.models.match import Score
from engine import Game, Play
from engine.ai import choose_play
from engine.ai.advice import Advice, rank_plays, winning_chance
from engine.ai.review import Review, review

log = logging.getLogger(__name__)

T = TypeVar("T")

JOB_SECONDS = 20.0  # A job takes a second or less, but a busy machine serves this process last.
_NICENESS = 10
_TURNS_AT_A_TIME = 6  # A whole review takes seconds, and plays would wait behind it.
MOST_WAITING = 20  # With more reviews or analyses in a queue than this, another is refused.


class _Queue:
    """Lets one piece of work through at a time, and refuses one that would wait too long."""

    def __init__(self) -> None:
        self._lock, self._length = asyncio.Lock(), 0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait for all that came before. Raises Refusal if the queue is full."""
        if self._length >= MOST_WAITING:
            raise Refusal(RefusalReason.COMPUTER_IS_BUSY)
        self._length += 1
        try:
            async with self._lock:
                yield
        finally:
            self._length -= 1


class Computer:
    """It is given a `Game` and nothing else, so it cannot know the dice to come.

    With `needs`, it plays and judges for the match. Each question raises ComputerFailed if no
    process can answer it. Reviews and analyses have a queue each, so a play or a hint waits for
    one short job from each at most.
    """

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._job_lock, self._reviews, self._analyses = asyncio.Lock(), _Queue(), _Queue()

    async def choose_play(self, game: Game, level: str, *, needs: Score | None = None) -> Play:
        """The play that this level makes."""
        return await self._run(partial(choose_play, game, level, needs=needs))

    async def rank_plays(
        self, game: Game, count: int, *, needs: Score | None = None
    ) -> list[Advice]:
        """The best plays, best first."""
        return await self._run(partial(rank_plays, game, count, needs=needs))

    async def winning_chance(self, game: Game) -> float:
        """The chance, from 0 to 1, of the side that is to act."""
        return await self._run(partial(winning_chance, game))

    async def analyse(self, game: Game, count: int) -> list[Advice]:
        """The best plays in a position that no game is waiting on."""
        async with self._analyses.turn():
            return await self.rank_plays(game, count)

    async def analyse_before_roll(self, game: Game) -> float:
        """The winning chance in a position that no game is waiting on."""
        async with self._analyses.turn():
            return await self.winning_chance(game)

    async def cost_of(self, game: Game, play: Play, *, needs: Score | None) -> float:
        """The winning chance that a play gives up, which is 0 unless a review would count it."""
        async with self._analyses.turn():
            return sum((await self._run(partial(review, [(game, play)], needs=needs))).cost)

    async def review(
        self, turns: Sequence[tuple[Game, Play]], *, needs: Score | None = None
    ) -> Review:
        """Review one game at a time, a few turns at a time, so that plays get in between."""
        async with self._reviews.turn():
            found = await self._run(partial(review, turns[:_TURNS_AT_A_TIME], needs=needs))
            for first in range(_TURNS_AT_A_TIME, len(turns), _TURNS_AT_A_TIME):
                later = turns[first : first + _TURNS_AT_A_TIME]
                found = found.then(await self._run(partial(review, later, needs=needs)))
        return found

    def close(self) -> None:
        """Kill the process, if there is one. It holds nothing, and it may have hung."""
        pool, self._pool = self._pool, None
        if pool:
            for process in multiprocessing.active_children():
                process.kill()
            pool.shutdown(wait=False, cancel_futures=True)

    async def _run(self, job: Callable[[], T]) -> T:
        """Run one job at a time. A process that dies or hangs is replaced, and tried once more."""
        async with self._job_lock:
            for _ in range(2):
                if self._pool is None:
                    context = multiprocessing.get_context("spawn")
                    self._pool = ProcessPoolExecutor(1, context, _start_worker)
                try:
                    async with asyncio.timeout(JOB_SECONDS):
                        return await asyncio.wrap_future(self._pool.submit(job))
                except (BrokenProcessPool, TimeoutError) as error:
                    fault = "hung" if isinstance(error, TimeoutError) else "died"
                    log.warning("The computer's process %s, so it is being replaced", fault)
                    self.close()
        raise ComputerFailed


def _start_worker() -> None:
    # Ctrl-C is for the bot, which then stops its worker.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
