"""A few named values that the program keeps for itself."""

import json
from typing import Any

from bot.storage.database import Database, Reader


async def get(db: Reader, key: str) -> dict[str, Any]:
    row = await db.one("SELECT value FROM notes WHERE key = ?", [key])
    return json.loads(row["value"]) if row else {}


async def put(db: Database, key: str, **values: object) -> None:
    await db.run("INSERT OR REPLACE INTO notes VALUES (?, ?)", [key, json.dumps(values)])
