"""Threads for drawing, which would otherwise hold up every answer. Long jobs have their own, so no board waits."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_BOARDS, _LONG_JOBS = ThreadPoolExecutor(1, "boards"), ThreadPoolExecutor(1, "long-jobs")


async def draw(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await asyncio.wrap_future(_BOARDS.submit(partial(job, *args, **kwargs)))


async def draw_at_length(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await asyncio.wrap_future(_LONG_JOBS.submit(partial(job, *args, **kwargs)))
