"""Two files beside the list of erased people, for what a database that goes back must not forget.

`.ended` has the games that ended or went on after a pause, and `.away` has who is or has just been
away. No game needs them, so the bot goes on without one that it cannot read or write.
"""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from bot.models.games.posted_board import Progress
from bot.models.games.stored_game import StoredGame
from bot.models.games.time_away import AwayPeriod

log = logging.getLogger(__name__)

# A torn line has no dot.
_LINE = re.compile(r"^([0-9a-f]+) ([0-9]+) ([0-9]+)( over)? \.$", re.MULTILINE)
_HASH_DIGITS = 12


def note_games(erased_file: Path, games: Iterable[StoredGame]) -> None:
    """Write down these games' versions, if they are played for a rating or in a tournament."""
    lines = [
        f"{_short_hash(it)} {it.id} {it.version} .\n"
        for it in games
        if it.match.terms.changes_ratings or it.match.tournament_id
    ]
    if lines:
        with _writing(erased_file.with_suffix(".ended")) as path, path.open("a") as file:
            file.writelines(lines)


def games_beyond(erased_file: Path, known: Mapping[int, Progress]) -> dict[tuple[int, str], int]:
    """The version, by `key_of`, of each game that the file knows beyond the given one."""
    return {
        (stored_id, short_hash): version
        for short_hash, stored_id, version, _ in _read(erased_file.with_suffix(".ended"))
        if stored_id in known and version > known[stored_id].version
    }


def key_of(stored: StoredGame) -> tuple[int, str]:
    """What tells a game from any other, though a restore has its id used again."""
    return stored.id, _short_hash(stored)


def save_periods(erased_file: Path, periods: Mapping[str, AwayPeriod]) -> None:
    """Replace the list of who is away. People are given by their keyed hashes."""
    path = erased_file.with_suffix(".away")
    if periods or path.exists():
        with _writing(path):
            path.write_text(
                "".join(
                    f"{who} {it.since} {it.until}{' over' * it.is_over} .\n"
                    for who, it in periods.items()
                )
            )


def forget(erased_file: Path, person: str) -> None:
    """Take one person off the list of who is away."""
    save_periods(
        erased_file, {who: it for who, it in periods(erased_file).items() if who != person}
    )


def periods(erased_file: Path) -> dict[str, AwayPeriod]:
    """What `save_periods` last wrote."""
    lines = _read(erased_file.with_suffix(".away"))
    return {person: AwayPeriod(since, until, is_over) for person, since, until, is_over in lines}


def _short_hash(stored: StoredGame) -> str:
    return stored.dice.seed_hash[:_HASH_DIGITS]


def _read(path: Path) -> Iterator[tuple[str, int, int, bool]]:
    with suppress(OSError):
        for line in _LINE.finditer(path.read_text(encoding="ascii", errors="replace")):
            yield line[1], int(line[2]), int(line[3]), bool(line[4])


@contextmanager
def _writing(path: Path) -> Iterator[Path]:
    try:
        with suppress(OSError):  # The write then fails too, and says why.
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
        yield path
    except OSError as error:
        log.warning("Could not write %s: %s", path, error)
