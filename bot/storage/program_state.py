"""A few named JSON objects that the program keeps for itself, such as its clock."""

import json
from typing import Any

from bot.storage.database import Reader, Writer


async def get(db: Reader, key: str) -> dict[str, Any]:
    """The object stored under this key, or an empty one."""
    row = await db.one("SELECT value FROM program_state WHERE key = ?", [key])
    return json.loads(row["value"]) if row else {}


async def put(db: Writer, key: str, **values: object) -> None:
    """Replace the whole object that is stored under this key."""
    await db.run(
        """INSERT INTO program_state VALUES (?, ?)
        ON CONFLICT (key) DO UPDATE SET value = excluded.value""",
        [key, json.dumps(values)],
    )


async def get_or_put(db: Writer, key: str, **values: object) -> dict[str, Any]:
    """The object stored under this key, which is these values if there was none."""
    sql = "INSERT INTO program_state VALUES (?, ?) ON CONFLICT (key) DO NOTHING"
    await db.run(sql, [key, json.dumps(values)])
    return await get(db, key)
