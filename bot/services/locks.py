"""Locks by subject, within one process. Each lasts only while somebody holds it or waits for it."""

import asyncio
from collections.abc import Hashable
from weakref import WeakValueDictionary

_locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()


def lock_on(subject: Hashable) -> asyncio.Lock:
    """The one lock for this subject, such as `("boards", channel_id)`."""
    return _locks.setdefault(subject, asyncio.Lock())
