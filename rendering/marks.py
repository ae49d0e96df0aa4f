"""What a board shows beyond the game itself."""

from dataclasses import dataclass

from engine.game import Game
from engine.play import Play
from engine.position import Side
from engine.rules import Result
from engine.turn import Turn


@dataclass(frozen=True)
class Marks:
    """The plays, the score and the ending that a board shows beside the position.

    Attributes:
        last: The plays to mark, by either side, oldest first.
        making: A draft, or a suggested play, of the side to act.
        played_in: The game as the last play found it. The banner then has that play's dice.
        score: The points of (White, Black), in a match.
        length: The points that win the match.
        result: An ending that the position does not show: a resignation, or a loss on time.
        aborted: The game was called off with no result.
        forfeited: It has no result because both players forfeited.
        voided: The game's result no longer counts.
        match_won: The winner of this game has won the match with it.
    """

    last: tuple[tuple[Side, Play], ...] = ()
    making: Turn | None = None
    played_in: Game | None = None
    score: tuple[int, int] | None = None
    length: int = 1
    result: Result | None = None
    aborted: bool = False
    forfeited: bool = False
    voided: bool = False
    match_won: bool = False


NO_MARKS = Marks()
