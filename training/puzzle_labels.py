"""A puzzle's theme and difficulty, from facts of the boards that its plays leave."""

from collections.abc import Sequence

from engine import Game, Play
from engine.position import POINTS, START, Position, mirror
from engine.turn import Kind

THEMES = ("pin", "block", "safety", "mother", "express", "takeover", "race")
DIFFICULTIES = (1, 2, 3)
_MOST_TEMPTING_IN_MEDIUM = 3


def theme(game: Game, best: Play, runner_up: Play) -> str | None:
    """Name what sets the best play apart from the next best, or return None if nothing does."""
    better, worse = _after(game, best), _after(game, runner_up)
    fits = {
        "takeover": game.takeover,
        "express": game.turn.kind is Kind.OFFER,
        "race": game.position.is_race,
        "mother": _mothers(better) != _mothers(worse),
        "pin": better.opposing.pinned - worse.opposing.pinned,
        "safety": len(_exposed(better)) < len(_exposed(worse)),
        "block": _blocks(better) - _blocks(worse),
    }
    return next((name for name, fit in fits.items() if fit), None)


def difficulty(game: Game, best: Play, others: Sequence[Play]) -> int:
    """Grade a puzzle by how many wrong plays look at least as good as the best to a beginner."""
    bar = _looks(game, best)
    tempting = sum(_looks(game, play) >= bar for play in others)
    return 1 + (tempting > 0) + (tempting > _MOST_TEMPTING_IN_MEDIUM)


def _looks(game: Game, play: Play) -> tuple[int, ...]:
    """Rank a play as a beginner would: by pins, safety, checkers off, blocks, and then distance."""
    after = _after(game, play)
    pins, exposed, blocks = after.opposing.pinned, _exposed(after), _blocks(after)
    return len(pins), -len(exposed), after.own.off, len(blocks), -after.own.pips


def _after(game: Game, play: Play) -> Position:
    return game.turn.then(*play.steps).position


def _mothers(position: Position) -> tuple[bool, bool]:
    """Say whether the mover's mother is exposed, and whether the opponent's is pinned."""
    return START in _exposed(position), position.opposing.mother_pinned


def _exposed(position: Position) -> set[int]:
    """Return the points on which the opponent could yet pin a checker of the mover's."""
    counts, pinned = position.own
    return {
        point
        for point in _ahead_of_opponent(position)
        if counts[point] == 1
        and point not in pinned
        and not position.flipped().closed(mirror(point))
    }


def _blocks(position: Position) -> set[int]:
    """Return the points that the mover has closed in the opponent's way."""
    opponents = position.flipped()
    return {point for point in _ahead_of_opponent(position) if opponents.closed(mirror(point))}


def _ahead_of_opponent(position: Position) -> list[int]:
    counts, pinned = position.opposing
    rearmost = max((at for at in POINTS if counts[at] and at not in pinned), default=0)
    return [point for point in POINTS if mirror(point) < rearmost]
