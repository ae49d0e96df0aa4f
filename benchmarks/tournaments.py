"""Whole tournaments through kills and rate limits, and what starting one does to other games."""

import argparse
import asyncio
import time
from statistics import median, quantiles

from benchmarks.loopback import temporary_host
from tests.club import Club
from tests.room import Room
from tests.simulation.tournament import run_tournament

_SECONDS_BETWEEN_TURNS = 1.1  # Discord allows a channel about one message a second.


async def _whole(kind: str, players: int) -> None:
    async with temporary_host() as host:
        started = time.monotonic()
        club, kills, faults = await run_tournament(host, kind, players=players, seed=1, mean_life=4)
        print(
            f"{kind}: {players} players, {len(club.threads)} matches, {kills} kills, "
            f"{time.monotonic() - started:.0f} s, faults: {faults or 'none'}"
        )


async def _turn_times(rooms: list[Room], seconds: float) -> list[float]:
    async def play(room: Room, delay: float) -> list[float]:
        await asyncio.sleep(delay)
        times = []
        for _ in range(int(seconds / _SECONDS_BETWEEN_TURNS)):
            started = time.monotonic()
            await room.move()
            times.append(time.monotonic() - started)
            await asyncio.sleep(_SECONDS_BETWEEN_TURNS)
        return times

    each = await asyncio.gather(*(play(room, n / len(rooms)) for n, room in enumerate(rooms)))
    return [seconds for times in each for seconds in times]


async def _beside_a_start(players: int) -> None:
    async with temporary_host() as host, host.running():
        await host.set_constant("bot.services.scheduler.ROUND_SECONDS", 1)
        rooms = [await host.room() for _ in range(5)]
        for room in rooms:
            await room.start()
        club = await Club(await host.room(), players).opened("knockout")
        host.discord.limit_rates()
        alone = await _turn_times(rooms, 12)
        await club.room.ask(club.organiser, "tournament start")
        beside = await _turn_times(rooms, 12)
        for name, times in (("alone", alone), ("while it starts", beside)):
            slow = quantiles(times, n=20)[-1]
            print(f"a turn {name}: median {median(times) * 1000:.0f} ms, 95% {slow * 1000:.0f} ms")
        print(f"matches started in that time: {len(club.threads)}")


async def main() -> None:
    """Print a line for each measurement."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=64)
    players = parser.parse_args().players
    await _beside_a_start(players)
    for kind in ("knockout", "swiss", "league"):
        await _whole(kind, min(players, 20) if kind == "league" else players)


if __name__ == "__main__":
    asyncio.run(main())
