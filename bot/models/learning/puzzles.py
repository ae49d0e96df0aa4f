"""The shipped puzzles, which of them is today's, and a player's streak."""

import json
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from bot.models.terms import DAY, HOUR
from engine import Game

_DAY_BEFORE_THE_FIRST = 20_811  # This counts days from 1970 to 24 December 2026.


class Puzzle(NamedTuple):
    """A line of `puzzles.jsonl`, which `python -m training.puzzles` writes."""

    game: str
    best: str
    theme: str
    difficulty: int
    gap: float  # In rollouts, the best play won this much more often than the next.


@dataclass(frozen=True)
class PuzzleProgress:
    """A player's streak, with days counted by their puzzles' numbers."""

    last_answered: int = 0  # A wrong answer leaves a streak of 0.
    streak: int = 0
    last_extra: int | None = None
    last_seen: int = 0  # At this Unix time they solved that puzzle, or came back to it.

    def streak_at(self, unix_time: float) -> int:
        """The run of days solved, which stands until a whole day has been missed in every zone.

        Puzzles change at midnight UTC, so playing on two local days in a row can skip one.
        """
        has_missed_none = number_on(unix_time) <= self.last_answered + 1
        return self.streak if has_missed_none or unix_time < self.last_seen + 2 * DAY else 0

    def after_opening(self, unix_time: int) -> "PuzzleProgress":
        """Leave an hour in which to solve a new puzzle, if the streak stands as it is opened."""
        if not self.streak_at(unix_time):
            return self
        return replace(self, last_seen=max(self.last_seen, unix_time - 2 * DAY + HOUR))

    def after_daily(self, number: int, unix_time: float, *, is_solved: bool) -> "PuzzleProgress":
        """Count a day's result. One from before the last that was counted changes nothing."""
        if number <= self.last_answered:
            return self
        if not is_solved:
            return replace(self, last_answered=number, streak=0)
        # A puzzle that was left open counts for its own day.
        seen = min(int(unix_time), end_of(number) - 1)
        return replace(self, last_answered=number, streak=self.streak_at(seen) + 1, last_seen=seen)

    def next_extra(self, today: int) -> int:
        """The next extra puzzle's number. They go backwards, away from those still to come."""
        number = (today if self.last_extra is None else self.last_extra) - 1
        return number - 1 if puzzle_numbered(number) == puzzle_numbered(today) else number


def number_on(unix_time: float) -> int:
    """The number of the daily puzzle. It changes at midnight UTC, for everybody at once."""
    return max(int(unix_time // DAY) - _DAY_BEFORE_THE_FIRST, 1)


def end_of(number: int) -> int:
    """The Unix time at which this daily puzzle gives way to the next."""
    return (_DAY_BEFORE_THE_FIRST + number + 1) * DAY


def puzzle_numbered(number: int) -> Puzzle:
    """The puzzle with this number. They start again once all have been used."""
    return _shipped()[(number - 1) % len(_shipped())]


def puzzle_of(game: Game) -> Puzzle | None:
    """The shipped puzzle with this position, if this version has it."""
    game_id = game.to_text()
    return next((puzzle for puzzle in _shipped() if puzzle.game == game_id), None)


@cache
def _shipped() -> list[Puzzle]:
    lines = files("bot").joinpath("puzzles.jsonl").read_text(encoding="utf-8").splitlines()
    return [Puzzle(**json.loads(line)) for line in lines]
