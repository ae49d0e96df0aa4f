"""What a board shows beyond the game itself."""

from dataclasses import dataclass

from engine.play import Play
from engine.position import Side
from engine.rules import Result
from engine.turn import Turn


@dataclass(frozen=True)
class Marks:
    last: tuple[tuple[Side, Play], ...] = ()  # the plays since the previous board, oldest first
    making: Turn | None = None  # a half-made or suggested play of the side to act
    score: tuple[int, int] | None = None  # (White, Black), in a match
    length: int = 1  # the points that win the match
    result: Result | None = None  # an ending off the board: resignation or time
    aborted: bool = False


NO_MARKS = Marks()
