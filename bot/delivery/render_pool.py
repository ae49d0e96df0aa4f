"""Threads for drawing, which would otherwise hold up every answer."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_BOARDS = ThreadPoolExecutor(1, "boards")
_PRIVATE_PAGES = ThreadPoolExecutor(1, "private-pages")
_LONG_JOBS = ThreadPoolExecutor(1, "long-jobs")


async def render(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run a job of a few milliseconds, such as one board."""
    return await asyncio.wrap_future(_BOARDS.submit(job, *args, **kwargs))


async def render_private_page(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Draw a lesson, a puzzle or the like, in a thread for which no channel's board waits."""
    return await asyncio.wrap_future(_PRIVATE_PAGES.submit(job, *args, **kwargs))


async def render_long_job(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run a job of seconds, such as a replay, in a thread for which no board waits."""
    return await asyncio.wrap_future(_LONG_JOBS.submit(job, *args, **kwargs))
