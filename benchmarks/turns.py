"""The bot's CPU time for a turn, typed and tapped: python -m benchmarks.turns [--beside CHECKOUT]

Everything is done through Discord, so another version of the bot can be measured in the same run.
"""

import argparse
import asyncio
import random
from collections.abc import Awaitable, Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from benchmarks.loopback import forget_traffic, temporary_host
from engine import Game
from tests.games import random_turn
from tests.host import Host
from tests.room import Room, enabled_labels, menu_entries, step_labels

_TURNS_IN_EACH_CHANNEL = 30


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


async def milliseconds_a_turn(host: Host, pid: int, make_turn: TurnMaker, channels: int) -> float:
    """Start 20 games, and play the first turns of so many of them at a time."""

    async def keep_playing() -> None:
        for index, (room, shown) in waiting:
            rng = random.Random(index)
            for _ in range(_TURNS_IN_EACH_CHANNEL):
                if not shown.ending:
                    shown = await make_turn(room, shown, rng)
                    turns.append(shown)
            forget_traffic(host.discord)

    games, turns = [], list[Shown]()
    for _ in range(20):
        room = await host.room()
        await room.press(room.black, await room.challenge(), "Accept")
        games.append((room, await shown_after(room, -1)))
    waiting, before = enumerate(games), cpu_seconds(pid)
    await asyncio.gather(*(keep_playing() for _ in range(channels)))
    return 1000 * (cpu_seconds(pid) - before) / len(turns)


def cpu_seconds(pid: int) -> float:
    """A process's own time, in all its threads."""
    return float(sum(psutil.Process(pid).cpu_times()[:2]))


async def main(*, beside: Path | None, channels: int, rounds: int) -> None:
    """Print each kind of turn's median. The versions take turns, and each warms up first."""
    checkouts = [Path(__file__).parents[1], *([beside.resolve()] if beside else [])]
    times: dict[tuple[TurnMaker, Path], list[float]] = {}
    for _ in range(rounds):
        for checkout in checkouts:
            async with (
                temporary_host() as host,
                host.running(controlled=False, PYTHONPATH=str(checkout)) as process,
            ):
                await milliseconds_a_turn(host, process.pid, typed_turn, channels)
                for kind in (typed_turn, tapped_turn):
                    taken = await milliseconds_a_turn(host, process.pid, kind, channels)
                    times.setdefault((kind, checkout), []).append(taken)
    for kind in (typed_turn, tapped_turn):
        own, *others = (median(times[kind, checkout]) for checkout in checkouts)
        ratios = [f", against {other:.1f} ms: {own / other:.2f}×" for other in others]
        print(f"{kind.__name__}: {own:.1f} ms", *ratios, sep="")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, help="a checkout of another version")
    parser.add_argument("--channels", type=int, default=20, help="how many are busy at once")
    parser.add_argument("--rounds", type=int, default=3)
    asyncio.run(main(**vars(parser.parse_args())))
