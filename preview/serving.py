"""Starts and stops the three parts: the page's server, the loopback Discord and the bot."""

import os
import sys
from asyncio.subprocess import Process
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from preview.routes import application
from preview.seats import Seats
from tests.fake_discord import FakeDiscord

_ROOT = Path(__file__).resolve().parent.parent


class CannotListen(Exception):
    """Its message is one sentence for the person who started the preview."""


@asynccontextmanager
async def serving(port: int) -> AsyncIterator[tuple[str, Process]]:
    """Give the page's address and the bot's process, once the bot has logged in."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="plakoto-preview-"))
        discord = await stack.enter_async_context(FakeDiscord())
        runner = web.AppRunner(application(Seats(discord)), access_log=None, shutdown_timeout=1)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        try:
            await web.TCPSite(runner, "127.0.0.1", port).start()
        except OSError as error:
            reason = os.strerror(error.errno or 0)
            raise CannotListen(f"Port {port} cannot be used ({reason}): try another.") from None
        bot = discord.bot(
            *(sys.executable, "-m", "bot"),
            PYTHONPATH=str(_ROOT),
            PLAKOTO_DB=str(Path(folder, "plakoto.db")),
            PLAKOTO_TEST_SERVER="",  # a host's own settings are for their real bot
            PLAKOTO_METRICS_PORT="",
            PLAKOTO_SHARDS="",
        )
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/", await stack.enter_async_context(bot)
