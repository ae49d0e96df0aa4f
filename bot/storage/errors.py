"""What can be wrong with the database."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum


class Fault(Enum):
    """Each value ends a sentence, for the host, that begins with the database's path."""

    LOCKED = "is locked by another program. Close that program and try again."
    FULL = "cannot grow, because its disk is full. Free some space."
    READ_ONLY = "cannot be written. Check that this user may write to it, its folder, and its -wal and -shm files."
    DISK = "could not be read or written. Check its disk, and that it has space."
    DAMAGED = "is damaged, or is not a database. It was left as it is: restore a backup."
    FOREIGN = "belongs to another program, and was left as it is. Point PLAKOTO_DB at another file."
    NEWER = "was written by a newer version of this bot, and was left as it is. Upgrade the bot."
    IN_USE = "is in use by another copy of the bot. Stop that one first."
    MISSING = "does not exist. Check PLAKOTO_DB; the bot creates the database when it first starts."


_FAULTS = {
    sqlite3.SQLITE_BUSY: Fault.LOCKED,
    sqlite3.SQLITE_LOCKED: Fault.LOCKED,
    sqlite3.SQLITE_FULL: Fault.FULL,
    sqlite3.SQLITE_READONLY: Fault.READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: Fault.READ_ONLY,
    sqlite3.SQLITE_PERM: Fault.READ_ONLY,
    sqlite3.SQLITE_IOERR: Fault.DISK,
    sqlite3.SQLITE_CORRUPT: Fault.DAMAGED,
    sqlite3.SQLITE_NOTADB: Fault.DAMAGED,
}


class StorageError(Exception):
    def __init__(self, path: object, fault: Fault) -> None:
        super().__init__(f"The database {path} {fault.value}")
        self.fault = fault


class UnreadableGame(Exception):
    def __init__(self, game: int) -> None:
        super().__init__(f"game {game} cannot be read")
        self.game = game


class Overtaken(Exception):
    """The game changed between being read and being saved."""


@contextmanager
def explained(path: object) -> Iterator[None]:
    """Turn the SQLite errors that a host can mend into StorageError. The rest are bugs, and pass."""
    try:
        yield
    except sqlite3.Error as error:
        fault = _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if fault is None:
            raise
        raise StorageError(path, fault) from error
