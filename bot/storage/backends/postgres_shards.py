"""Holding a process's shards, by advisory locks on one session that does nothing else.

That session also locks a random number, the database's `open_id`. Every transaction first checks
that this lock is still held, so a process that has lost its shards cannot write.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import closing, suppress

from bot.config import PostgresUrl, Shards
from bot.models.errors import StorageError, StorageFault
from bot.storage.backends.postgres_connection import BEGIN, Connection, Statement
from bot.storage.backends.postgres_schema import (
    LONG_SECONDS,
    migrate_from,
    revive_if_restored,
    version_on,
)
from bot.storage.backends.schema import LATEST

log = logging.getLogger(__name__)

# An advisory lock is named by two numbers, and these are the first of each kind of lock.
WRITING_LOCK = 0x504C0001  # Transactions share it, and one that is `everywhere` has it alone.
_STARTING_LOCK = 0x504C0002
NAMED_LOCK = 0x504C0003  # This is for `Database.holding`.
SUBJECT_LOCK = 0x504C0004  # This is for `Transaction.lock`.
_SHARD_LOCK = 0x504D0000  # The count of shards is added to it, and the second number is the shard.
NOTIFICATIONS = "plakoto_boards"
_HEARTBEAT_SECONDS = 5
# Behind a pooler, only silence shows the server that a process's machine has vanished.
_END_IF_SILENT = """SELECT set_config(name, '60s', FALSE) FROM pg_settings
    WHERE name = 'idle_session_timeout'"""


class ShardHolder:
    """Takes the shards when they are first needed, and again after the session is lost."""

    def __init__(
        self,
        address: PostgresUrl,
        shards: Shards,
        *,
        on_taking: Callable[[], int],
        on_notification: Callable[[str], None],
    ) -> None:
        self._address, self._shards = address, shards
        self._on_taking, self._on_notification = on_taking, on_notification
        self._session: tuple[Connection, asyncio.Task[None]] | None = None
        self._lock, self._has_held = asyncio.Lock(), False
        self._last_failure: tuple[float, StorageError] | None = None

    async def hold(self) -> None:
        """Return once the shards are held. Raises StorageError if they cannot be for now."""
        asked_at = time.monotonic()
        async with self._lock:
            if self._session and not self._session[1].done():
                return
            if self._last_failure and asked_at < self._last_failure[0]:
                raise self._last_failure[1]  # It has waited through one try already.
            try:
                connection = await self._take()
            except StorageError as error:
                self._last_failure = time.monotonic(), error
                raise
            self._session = connection, asyncio.create_task(self._keep(connection))

    async def let_go(self) -> None:
        """End the session, and with it the locks."""
        if self._session:
            connection, keeping = self._session
            connection.cut()
            await asyncio.wait([keeping])

    async def _take(self) -> Connection:
        connection = await Connection.open(self._address)
        try:
            if not self._has_held:
                await self._refuse_transaction_pooling(connection)
            await connection.settle_in()
            await connection.all(
                f"SELECT pg_advisory_lock({_STARTING_LOCK}, 0)", seconds=LONG_SECONDS
            )
            are_others_running = await self._lock_shards(connection)
            await self._prepare_tables(connection, are_others_running=are_others_running)
            await connection.send(
                [
                    Statement("SELECT pg_advisory_lock(?::bigint)", [self._on_taking()]),
                    Statement(f"SELECT pg_advisory_unlock({_STARTING_LOCK}, 0)"),
                    Statement(_END_IF_SILENT),
                    Statement(f"LISTEN {NOTIFICATIONS}"),
                ]
            )
        except BaseException:
            connection.close()
            raise
        self._has_held = True
        return connection

    async def _refuse_transaction_pooling(self, first: Connection) -> None:
        """Two clients have two backends for good, unless a pooler hands them round."""
        with closing(await Connection.open(self._address)) as second:
            # A busy pooler may happen to give each the same backend a few times running.
            seen = {
                (each is first, (await each.all("SELECT pg_backend_pid()"))[0][0])
                for each in (first, second, second, first) * 4
            }
        if not len(seen) == len({pid for _, pid in seen}) == 2:
            raise StorageError(self._address, StorageFault.TRANSACTION_POOLING)

    async def _lock_shards(self, connection: Connection) -> bool:
        """Take this process's shards. Returns True if any other process holds some."""
        own_count, ids = _SHARD_LOCK + self._shards.count, self._shards.ids
        held = await connection.all(
            f"""SELECT classid::bigint, objid::bigint FROM pg_locks
            WHERE locktype = 'advisory' AND objsubid = 2
            AND classid::bigint >> 16 = {_SHARD_LOCK >> 16}
            AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""
        )
        if any(count != own_count or shard in ids for count, shard in held):
            raise StorageError(self._address, StorageFault.SHARDS_IN_USE)
        await connection.all(
            f"""SELECT pg_advisory_lock({own_count}, shard)
            FROM generate_series({ids[0]}, {ids[-1]}) AS shard"""
        )
        return bool(held)

    async def _prepare_tables(self, connection: Connection, *, are_others_running: bool) -> None:
        # This waits for any transaction that the shards' last holder had begun.
        begin = [BEGIN, Statement(f"SELECT pg_advisory_xact_lock({WRITING_LOCK}, 0)")]
        await connection.send(begin, seconds=LONG_SECONDS)
        version = await version_on(connection, self._address)
        if version < LATEST and are_others_running:
            raise StorageError(self._address, StorageFault.SHARDS_IN_USE)
        if self._has_held and not version:  # New tables would be in the way of a restore.
            raise StorageError(self._address, StorageFault.UNREACHABLE, "its tables are gone")
        await migrate_from(connection, version)
        if await revive_if_restored(connection):
            log.warning("The database is a backup, so its games in progress are now unrated")
            if self._has_held:
                log.error("The database was restored under the running bot: restart the bot")
        await connection.all("COMMIT")
        if not version:
            log.info("Made a new, empty database at %s", self._address)

    async def _keep(self, connection: Connection) -> None:
        with closing(connection), suppress(StorageError):
            while True:
                await connection.hear(self._on_notification, seconds=_HEARTBEAT_SECONDS)
                await connection.all("SELECT 1")
