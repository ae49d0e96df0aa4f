"""The two connections: one reads what is committed, and one writes, a transaction at a time."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import TypeAlias

import aiosqlite
from filelock import FileLock, Timeout

from bot.models.errors import StorageError, StorageFault
from bot.storage.errors import raising_storage_errors
from bot.storage.restoring import delete_stale_log, is_backup, revive
from bot.storage.schema import LATEST, migrate, version_of

log = logging.getLogger(__name__)

Values: TypeAlias = Sequence[object] | Mapping[str, object]

_BUSY_SECONDS = 2


class Reader:
    """A connection to query. A fault that the host can mend raises StorageError."""

    def __init__(self, path: Path, connection: aiosqlite.Connection) -> None:
        self.path, self._connection = path, connection

    async def all(self, sql: str, values: Values = ()) -> list[sqlite3.Row]:
        """Every row that the query gives."""
        with raising_storage_errors(self.path):
            return list(await self._connection.execute_fetchall(sql, values))

    async def one(self, sql: str, values: Values = ()) -> sqlite3.Row | None:
        """The first row that the query gives, if there is any."""
        return next(iter(await self.all(sql, values)), None)

    async def find_damage(self) -> str | None:
        """Read the whole file, and return the first thing that SQLite finds wrong with it."""
        ((verdict,),) = await self.all("PRAGMA integrity_check(1)")
        return None if verdict == "ok" else " ".join(verdict.split())


class Transaction(Reader):
    """The writing connection, which also reads its own uncommitted changes."""

    async def run(self, sql: str, values: Values = ()) -> list[sqlite3.Row]:
        """Run a statement that writes, and return the rows of its RETURNING clause."""
        return await self.all(sql, values)

    async def run_many(self, sql: str, rows: Sequence[Values]) -> None:
        """Run a statement that writes, once for each row of values."""
        if rows:
            with raising_storage_errors(self.path):
                await self._connection.executemany(sql, rows)


class Database(Reader):
    """The open database. Its own queries see only what is committed."""

    def __init__(
        self, path: Path, *, reading: aiosqlite.Connection, writing: aiosqlite.Connection
    ) -> None:
        super().__init__(path, reading)
        self._writing = writing
        self._write_lock = asyncio.Lock()  # Transactions on one connection would interleave.

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Everything in the block is on disk when it ends, or nothing is."""
        async with self._write_lock:
            transaction = Transaction(self.path, self._writing)
            try:
                await transaction.run("BEGIN IMMEDIATE")
                yield transaction
                await transaction.run("COMMIT")
            except BaseException:
                await self._writing.rollback()
                raise

    async def run(self, sql: str, values: Values = ()) -> list[sqlite3.Row]:
        """Run one statement as a transaction of its own."""
        async with self._write_lock:
            return await Transaction(self.path, self._writing).run(sql, values)


Writer: TypeAlias = Database | Transaction


@contextmanager
def holding_lock(path: Path) -> Iterator[None]:
    """Hold the database against other copies of the bot. Raises StorageError if one has it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        held = FileLock(f"{path.resolve()}.lock", timeout=0).acquire()
    except Timeout:
        raise StorageError(path, StorageFault.IN_USE) from None
    except OSError as error:
        raise StorageError(path, StorageFault.READ_ONLY) from error
    with held:
        yield


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Create, upgrade or revive the database, and hold its lock."""
    async with AsyncExitStack() as stack:
        stack.enter_context(holding_lock(path))
        try:
            if not path.exists():
                path.touch(mode=0o600)  # It holds the seeds of games in progress.
            if is_restored := is_backup(path):
                delete_stale_log(path)
        except OSError as error:
            raise StorageError(path, StorageFault.READ_ONLY) from error
        with raising_storage_errors(path):
            writing = await stack.enter_async_context(_connect(path, "rw"))
            version = await version_of(writing, path)
            await writing.executescript(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
            )
            # A backup leaves its own mode only once it is safe, so a kill cannot hide what it is.
            if is_restored and version:
                await migrate(writing, path, version)
                await revive(writing)
                log.warning("The database is a backup, so its games in progress are now unrated")
                version = LATEST
            await writing.execute_fetchall("PRAGMA journal_mode = WAL")
            await migrate(writing, path, version)
            # This write finds out now, and not in mid-game, if the file is read-only.
            await writing.execute(f"PRAGMA user_version = {LATEST}")
            reading = await stack.enter_async_context(_connect(path, "ro"))
        yield Database(path, reading=reading, writing=writing)


@asynccontextmanager
async def inspect_database(path: Path) -> AsyncIterator[tuple[Reader, int]]:
    """Yield one read-only snapshot and its schema's version, even while the bot runs."""
    if not path.is_file():
        raise StorageError(path, StorageFault.MISSING)
    with raising_storage_errors(path):
        async with _connect(path, "ro") as connection:
            await connection.execute("BEGIN")
            yield Reader(path, connection), await version_of(connection, path)


@asynccontextmanager
async def _connect(path: Path, mode: str) -> AsyncIterator[aiosqlite.Connection]:
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    connecting = aiosqlite.connect(uri, uri=True, isolation_level=None, timeout=_BUSY_SECONDS)
    async with connecting as connection:
        connection.row_factory = sqlite3.Row
        yield connection
