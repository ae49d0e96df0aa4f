"""What every service needs."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from pathlib import Path

from bot.models.stored_game import StoredGame
from bot.services.clock import Clock
from bot.services.computer import Computer
from bot.storage import program_state
from bot.storage.database import Database, open_database


@dataclass(frozen=True)
class Services:
    """The database, the clock and the computer player, shared by all games."""

    db: Database
    clock: Clock
    computer: Computer
    generation: str = ""  # This changes whenever a backup is restored.
    # After a commit, each of these is called with a game that is to be shown.
    change_listeners: list[Callable[[StoredGame], None]] = field(default_factory=list)


@asynccontextmanager
async def open_services(path: Path) -> AsyncIterator[Services]:
    """Open the database at this path, and close it and the computer's process afterwards."""
    async with open_database(path) as db:
        generation = (await program_state.get(db, "generation")).get("name", "")
        with closing(Computer()) as computer:
            yield Services(db, await Clock.load(db), computer, generation)
