"""What all the tables share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

from bot.storage.database import Database, open_database
from bot.tables.clock import Clock
from bot.tables.computer import Computer

# Whoever changes a game then shows it. If that has not happened after this many seconds, the sweep does it.
SHOW_WITHIN = 10


@dataclass(frozen=True)
class Club:
    db: Database
    clock: Clock
    computer: Computer


@asynccontextmanager
async def open_club(path: Path) -> AsyncIterator[Club]:
    async with open_database(path) as db:
        with closing(Computer()) as computer:
            yield Club(db, await Clock.load(db), computer)
