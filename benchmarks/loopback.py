"""The real bot on the loopback Discord, for a benchmark's length."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.fake_discord import FakeDiscord
from tests.host import Host
from tests.postgres import Postgres


@asynccontextmanager
async def temporary_host(
    *, postgres: Postgres | None = None, shards: int = 1, shows_warnings: bool = True
) -> AsyncIterator[Host]:
    """A Discord and an empty folder. The bot's first warnings and errors are printed at the end."""
    with TemporaryDirectory() as folder:
        async with FakeDiscord() as discord:
            host = Host(discord, Path(folder), postgres and postgres.new_database(), shards=shards)
            try:
                yield host
            finally:
                warnings = [line for line in host.log.splitlines() if " INFO " not in line]
                for line in warnings[:20] if shows_warnings else ():
                    print("  bot:", line)


def forget_traffic(discord: FakeDiscord) -> None:
    """Drop the requests and pictures that the loopback keeps, which a long run cannot afford."""
    discord.calls.clear()
    discord.uploads.clear()
