"""The bot's CPU time for a turn, typed and tapped: python -m benchmarks.turns [--beside CHECKOUT]

Everything is done through Discord, so another version of the bot can be measured in the same run.
"""

import argparse
import asyncio
import random
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from benchmarks.loopback import forget_traffic, temporary_host
from engine import Game
from tests.games import random_turn
from tests.host import Host
from tests.postgres import Postgres, running_postgres
from tests.room import Room, enabled_labels, menu_entries, step_labels

_CHANNELS, _TURNS_IN_EACH_CHANNEL = 20, 20


class Shown(NamedTuple):
    """The columns that every version of the database has."""

    version: int
    board_id: int
    game_id: str
    ending: str | None


async def shown_after(room: Room, version: int) -> Shown:
    """Wait until the channel has seen a later version of its game."""
    sql = """SELECT version, message, state, ending FROM games
        WHERE channel = ? AND shown = version AND version > ?"""
    await room.until(lambda: room.database.sql(sql, room.channel, version))
    return Shown(*room.database.sql(sql, room.channel, version)[0])


async def typed_turn(room: Room, shown: Shown, rng: random.Random) -> Shown:
    """Type a random play."""
    game = Game.from_text(shown.game_id)
    mover = (room.white, room.black)[game.side.seat]
    await room.discord.slash(mover, "move", play=f"{random_turn(game, rng).play} done")
    return await shown_after(room, shown.version)


async def tapped_turn(room: Room, shown: Shown, rng: random.Random) -> Shown:
    """Tap random steps, or entries where there are only menus, and then confirm."""
    mover = (room.white, room.black)[Game.from_text(shown.game_id).side.seat]
    while True:
        board = room.discord.messages[str(shown.board_id)]
        final = [label for label in enabled_labels(board) if label.startswith(("Confirm", "Pass"))]
        if labels := final or step_labels(board):
            await room.press(mover, board, rng.choice(labels))
        else:
            await room.pick(mover, board, rng.choice(menu_entries(board))[1]["label"])
        shown = await shown_after(room, shown.version)
        if final:
            return shown


TurnMaker = Callable[[Room, Shown, random.Random], Awaitable[Shown]]
Measure = Callable[[TurnMaker], Awaitable[list[float]]]


async def milliseconds_a_turn(
    host: Host, make_turn: TurnMaker, meters: list[Callable[[], float]]
) -> list[float]:
    """Start some games, play their first turns side by side, and read each meter of CPU time."""

    async def keep_playing(room: Room, shown: Shown, rng: random.Random) -> None:
        for _ in range(_TURNS_IN_EACH_CHANNEL):
            if not shown.ending:
                shown = await make_turn(room, shown, rng)
                turns.append(shown)

    games, turns = [], list[Shown]()
    for _ in range(_CHANNELS):
        room = await host.room()
        await room.press(room.black, await room.challenge(), "Accept")
        games.append((room, await shown_after(room, -1)))
    before = [meter() for meter in meters]
    await asyncio.gather(*(keep_playing(*it, random.Random(seed)) for seed, it in enumerate(games)))
    forget_traffic(host.discord)
    return [1000 * (meter() - it) / len(turns) for meter, it in zip(meters, before, strict=True)]


def cpu_seconds(pid: int) -> float:
    """A process's own time, in all its threads."""
    return float(sum(psutil.Process(pid).cpu_times()[:2]))


def server_seconds(postgres: Postgres, host: Host) -> float:
    """The time of the server's processes, but for the one that answers the benchmark's polling."""
    ((polled,),) = host.database.sql("SELECT pg_backend_pid()")
    children = psutil.Process(postgres.pid).children()
    return sum(cpu_seconds(child.pid) for child in children if child.pid != polled)


@asynccontextmanager
async def measured_bot(checkout: Path, postgres: Postgres | None) -> AsyncIterator[Measure]:
    """Run a version of the bot, warm it up, and give the function that measures it."""
    async with (
        temporary_host(postgres=postgres) as host,
        host.running(controlled=False, PYTHONPATH=str(checkout)) as process,
    ):
        meters: list[Callable[[], float]] = [partial(cpu_seconds, process.pid)]
        meters += [partial(server_seconds, postgres, host)] if postgres else []
        await milliseconds_a_turn(host, typed_turn, [])
        yield partial(milliseconds_a_turn, host, meters=meters)


def summary(values: Iterable[float], unit: str) -> str:
    """The median of some rounds, and their range."""
    ordered = sorted(values)
    return f"{median(ordered):.2f}{unit} ({ordered[0]:.2f} to {ordered[-1]:.2f})"


async def main(*, beside: Path | None, postgres: bool, rounds: int) -> None:
    """The versions take turns, since a machine's speed drifts."""
    async with AsyncExitStack() as stack:
        server = stack.enter_context(running_postgres()) if postgres else None
        bots = [await stack.enter_async_context(measured_bot(Path(__file__).parents[1], server))]
        if beside:
            bots.append(await stack.enter_async_context(measured_bot(beside.resolve(), None)))
        for kind in (typed_turn, tapped_turn):
            taken = [[await measure(kind) for measure in bots] for _ in range(rounds)]
            print(f"{kind.__name__}: {summary((own[0] for own, *_ in taken), ' ms')}")
            if postgres:
                print(f"  on the server: {summary((own[1] for own, *_ in taken), ' ms')}")
            if beside:
                print(f"  the other version: {summary((other[0] for _, other in taken), ' ms')}")
                print(f"  ratio: {summary((own[0] / other[0] for own, other in taken), '×')}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, help="a checkout of another version")
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--rounds", type=int, default=7)
    asyncio.run(main(**vars(parser.parse_args())))
