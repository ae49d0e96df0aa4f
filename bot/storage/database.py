"""What the queries need of a database. `sqlite` and `postgres` each provide it.

A query is written once, in SQL that both understand, with `?` or `:name` for its values.
"""

import asyncio
import secrets
from abc import ABC, abstractmethod
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Hashable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol, TypeAlias, TypeVar

from bot.config import ALL_SHARDS, Location, Shards

A = TypeVar("A")
B = TypeVar("B")
Values: TypeAlias = Sequence[object] | Mapping[str, object]


class Row(Protocol):
    """One row, whose values can be unpacked, or read by a column's name or place."""

    def __getitem__(self, column: str | int, /) -> Any: ...  # noqa: ANN401

    def __iter__(self) -> Iterator[Any]: ...

    def keys(self) -> Iterable[str]:
        """The columns' names, in order."""


class Reader(ABC):
    """A connection to query. A fault that the host can mend raises StorageError."""

    location: Location
    shards: Shards = ALL_SHARDS

    @abstractmethod
    async def all(self, sql: str, values: Values = ()) -> list[Row]:
        """Every row that the query gives."""

    async def one(self, sql: str, values: Values = ()) -> Row | None:
        """The first row that the query gives, if there is any."""
        return next(iter(await self.all(sql, values)), None)

    async def both(self, first: Awaitable[A], second: Awaitable[B]) -> tuple[A, B]:
        """Make two independent reads at once, so that they can share a round trip."""
        return await asyncio.gather(first, second)

    def is_own(self, server_column: str = "server") -> str:
        """The condition that a row's server is on one of this process's shards."""
        return on_shards(self.shards, server_column)


class Transaction(Reader):
    """The writing connection, which also reads its own uncommitted changes."""

    async def run(self, sql: str, values: Values = ()) -> list[Row]:
        """Run a statement that writes, and return the rows of its RETURNING clause."""
        return await self.all(sql, values)

    @abstractmethod
    async def update_row(self, sql: str, values: Values) -> None:
        """Run a game's UPDATE. If it changes no row, GameChanged is raised before any commit."""

    @abstractmethod
    async def lock(self, subject: str) -> None:
        """Wait for any other transaction, of any process, that has locked this, and keep it."""

    @abstractmethod
    async def run_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        """Run a statement that writes, once for each row of values."""

    @abstractmethod
    async def columns_of(self, table: str) -> dict[str, bool]:
        """A table's columns, each with whether it holds booleans and not numbers."""

    @abstractmethod
    def batches(self, sql: str) -> AsyncIterator[list[Row]]:
        """A query's rows, a few at a time."""

    @abstractmethod
    async def last_id(self, table: str) -> int:
        """The highest id that a table has ever given out."""

    @abstractmethod
    async def set_last_id(self, table: str, last_id: int) -> None:
        """Make a table give out only higher ids than this."""


class Snapshot(Reader):
    """One moment of a database that the bot may be running on. It cannot be written."""

    version: int  # This is the schema's, and is 0 for an empty database.

    @abstractmethod
    async def find_damage(self) -> str | None:
        """The first thing that is found wrong with how the data is stored."""

    @abstractmethod
    async def is_backup(self) -> bool:
        """True for a backup or a dump that has been put in place, and that no bot has opened."""


class Database(Reader):
    """The open database, with this process's shards held. Its queries see what is committed."""

    open_id: int  # Each opening gets a new one, since the database may have gone back meanwhile.

    def renew_open_id(self) -> None:
        """Pick a new `open_id`, now that the database has been opened anew."""
        self.open_id = secrets.randbits(62)

    @abstractmethod
    def transaction(
        self, *, only: Hashable = None, everywhere: bool = False
    ) -> AbstractAsyncContextManager[Transaction]:
        """Open a block whose writes are all on disk when it ends, or none is.

        With `only`, it changes just that subject's rows, such as one channel's games, and may run
        beside those of other subjects. Without, it has the process to itself. One that may touch
        another process's servers must be `everywhere`, and no process runs another beside it.
        """

    async def run(self, sql: str, values: Values = ()) -> list[Row]:
        """Run one statement as a transaction of its own."""
        async with self.transaction(only=object()) as tx:
            return await tx.run(sql, values)

    @abstractmethod
    def holding(self, name: str) -> AbstractAsyncContextManager[object]:
        """Keep every other process out of a block of this name."""

    @abstractmethod
    async def notify(self, server_id: int, channel_id: int) -> None:
        """Tell the process that has this server that the channel is owed a board."""

    @abstractmethod
    def listen(self, listener: Callable[[int], object]) -> None:
        """Call this with the id of each of this process's channels that `notify` names."""

    @abstractmethod
    async def finish_erasure(self) -> None:
        """Remove what is left of deleted rows, as far as this kind of database allows."""


Writer: TypeAlias = Database | Transaction


def on_shards(shards: Shards, server_column: str) -> str:
    """The condition that a server is on one of these shards, by Discord's own formula."""
    if len(shards.ids) == shards.count:
        return "TRUE"
    return f"({server_column} >> 22) % {shards.count} BETWEEN {shards.ids[0]} AND {shards.ids[-1]}"
