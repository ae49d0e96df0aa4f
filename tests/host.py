"""Whoever runs the bot: starts it, kills it, reads its log, and has its database."""

import asyncio
import itertools
import json
import sys
from contextlib import asynccontextmanager

from tests.database_file import DatabaseFile
from tests.fake_discord import GUILD
from tests.room import PATIENCE, Room

PLAKOTO = (sys.executable, "-m", "bot")
CONTROLLED = (sys.executable, "-m", "tests.controlled_bot")

_guilds = itertools.count(GUILD + 10)


class Host:
    def __init__(self, discord, folder):
        self.discord, self.folder = discord, folder
        self.database, self._log = DatabaseFile(folder / "plakoto.db"), folder / "bot.log"
        self._starts, self._control, self._control_lock = itertools.count(), None, asyncio.Lock()

    @asynccontextmanager
    async def running(self, *, wait=True, controlled=True, **env):
        """Run the bot until the block ends, and then kill it. A controlled one has seeded dice."""
        self._control = control = asyncio.get_running_loop().create_future()
        server = await asyncio.start_server(lambda *ends: control.set_result(ends), "127.0.0.1")
        env |= {"PLAKOTO_DB": str(self.database.path)}
        env |= {"BOT_CONTROL_PORT": str(server.sockets[0].getsockname()[1])}
        try:
            with self._log.open("ab") as log:
                command = CONTROLLED if controlled else PLAKOTO
                async with self.discord.bot(*command, log=log, wait=wait, **env) as process:
                    if wait and controlled:
                        await self.seed_dice(next(self._starts))
                    with self.database.kept_open():
                        yield process
        finally:
            server.close()
            if control.done() and not control.cancelled():
                control.result()[1].close()

    async def run(self, *arguments, **env):
        """Run `plakoto` to its end, and return its exit status and all that it printed."""
        process = await asyncio.create_subprocess_exec(
            *PLAKOTO,
            *arguments,
            env=self.discord.environment(PLAKOTO_DB=str(self.database.path), **env),
            cwd=self.folder,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        output, _ = await asyncio.wait_for(process.communicate(), 60)
        return process.returncode, output.decode()

    @property
    def log(self):
        return self._log.read_text() if self._log.exists() else ""

    async def room(self, **options):
        """A new channel, by default in a server of its own so that settings stay apart."""
        return await Room(self, **{"guild": next(_guilds)} | options).opened()

    def room_without_bot(self, kind="dm"):
        """A "dm", a "group" or a "server" that the bot is not in. Only White has added the app."""
        room = Room(self, guild=next(_guilds) if kind == "server" else None)
        self.discord.channels[room.channel] = room.guild
        self.discord.installers.add(room.white.id)
        if room.guild:
            self.discord.uninstalled.add(room.guild)
            self.discord.removed.add(room.guild)
        else:
            people = [room.white, room.black, room.spectator]
            self.discord.private_chats[room.channel] = people[: 2 if kind == "dm" else 3]
        return room

    async def seed_dice(self, seed):
        await self._tell("seed", seed)

    async def pass_time(self, seconds=0):
        """Move the bot's clock on, and wait for all that it then does by itself."""
        await self._tell("pass_time", seconds)

    async def erase_what_expired(self):
        await self._tell("erase_what_expired", None)

    async def shift_wall_clock(self, seconds):
        """Set the bot's wall clock this far from the true time."""
        await self._tell("shift_wall_clock", seconds)

    async def set_constant(self, path, value):
        await self._tell("set_constant", [path, value])

    async def _tell(self, name, value):
        async with asyncio.timeout(PATIENCE), self._control_lock:
            reader, writer = await self._control
            writer.write(json.dumps([name, value]).encode() + b"\n")
            if not await reader.readline():
                raise ConnectionError("the bot has stopped")
