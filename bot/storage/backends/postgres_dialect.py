"""Our queries in PostgreSQL's own SQL, and its rows as ours."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from psycopg import AsyncCursor

from bot.storage.database import Row, Values

_TOKEN = re.compile(r"'[^']*'|\?|(?<!:):(\w+)| INDEXED BY \w+|group_concat")


def in_own_dialect(sql: str, values: Values) -> tuple[str, list[object]]:
    """A query with numbered values, and those values in order."""
    numbered, names = _numbered(sql)
    ordered = [values[name] for name in names] if isinstance(values, Mapping) else values
    return numbered, [_untyped(value) for value in ordered]


def failing_if(condition: str, message: str) -> str:
    """An expression that raises an error with this message, and so stops a COMMIT behind it."""
    return f"(CASE WHEN {condition} THEN '{message}' ELSE '0' END)::int"


def row_maker(cursor: AsyncCursor[Any]) -> Callable[[Sequence[Any]], Row]:
    """The driver's row factory."""
    result = cursor.pgresult
    return _row_class(tuple(map(result.fname, range(result.nfields))) if result else ())


def _untyped(value: object) -> object:
    """A value as text, whose type the server infers. One prepared statement then fits them all."""
    if value is None or isinstance(value, bytes):
        return value
    return str(value).replace("\0", "")  # PostgreSQL's text cannot hold this one character.


@lru_cache(maxsize=512)
def _row_class(names: tuple[bytes | None, ...]) -> Callable[[Sequence[Any]], Row]:
    columns = [(name or b"").decode() for name in names]
    places: dict[str | int, int] = {}
    for place, column in enumerate(columns):
        places.setdefault(column, place)
        places[place] = place

    class NamedRow(tuple[Any, ...]):
        __slots__ = ()

        def __getitem__(self, column: Any) -> Any:  # noqa: ANN401
            return super().__getitem__(places[column])

        def keys(self) -> list[str]:
            return columns

    return NamedRow


@lru_cache(maxsize=512)
def _numbered(sql: str) -> tuple[str, list[str]]:
    names: list[str] = []

    def translate(token: re.Match[str]) -> str:
        if token[0] == "?" or token[1]:
            name = token[1] or f"?{len(names)}"
            if name not in names:
                names.append(name)
            return f"${names.index(name) + 1}"
        if token[0].startswith("'"):
            return token[0]
        return "string_agg" if token[0] == "group_concat" else ""

    return _TOKEN.sub(translate, sql), names
