"""An exercise: one position that one player works on in private."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.models.draft import Draft
from engine import Game
from engine.turn import Turn

DAILY_TRIES = 3


class ExerciseKind(StrEnum):
    """What an exercise is for. The values are stored."""

    LESSON = "lesson"
    DAILY_PUZZLE = "daily"
    PUZZLE = "puzzle"
    RETRY = "retry"
    ANALYSIS = "analysis"


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """`number` is that of its lesson or its daily puzzle, or of the game that a retry is from."""

    player_id: int
    kind: ExerciseKind
    game: Game
    number: int = 0
    answer: str = ""  # This is a right play, in notation. An analysis has none.
    draft: Draft = Draft()
    misses: int = 0
    is_solved: bool = False
    is_over: bool = False
    is_shared: bool = False
    id: int = 0

    @property
    def drafted_turn(self) -> Turn:
        """The turn after the steps of the draft."""
        return self.draft.turn_in(self.game)

    def answered(self, *, is_right: bool) -> "Exercise":
        """Count the draft as a try. A right one stays on the board, and a wrong one is undone."""
        if is_right:
            return replace(self, is_solved=True, is_over=True)
        misses = self.misses + 1
        is_over = self.kind is ExerciseKind.DAILY_PUZZLE and misses >= DAILY_TRIES
        return replace(self, draft=Draft(), misses=misses, is_over=is_over)

    def given_up(self) -> "Exercise":
        """End it unsolved, so that its answer is shown."""
        return replace(self, draft=Draft(), is_over=True)
