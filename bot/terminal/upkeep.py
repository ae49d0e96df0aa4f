"""`plakoto backup` and `plakoto health`."""

from pathlib import Path

from bot.config import Config
from bot.storage.backups import back_up, expire_backups
from bot.storage.database import inspect_database
from bot.tables.clock import seconds_since_tick

_STALE = 30  # seconds; a connected bot stores its clock every five


def backup(config: Config, target: Path | None) -> str | None:
    try:
        print(f"Saved {back_up(config.database, target)}")
        for expired in expire_backups(config.database):
            print(f"Deleted {expired}, which had expired")
    except OSError as error:
        return f"{error.filename} cannot be written: {error.strerror}."
    return None


async def health(config: Config) -> str | None:
    """A fresh clock shows at once that the loop runs, the gateway is connected and the database takes writes."""
    async with inspect_database(config.database) as (db, version):
        if not version or await seconds_since_tick(db) > _STALE:
            return "Unhealthy: the bot is not running, is not connected to Discord, or cannot write its database."
    print("Healthy.")
    return None
