"""A draft: a play that has been begun and not yet confirmed."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from engine import Game, IllegalPlay, Play
from engine.errors import Reason
from engine.position import Step
from engine.reading import read
from engine.turn import DOUBLE_STEPS, MOST_STEPS, Turn

PLAIN, EXPRESS = "P", "E"
_MOVE = re.compile(rf"([PE]?)((?:[a-x][1-6]){{0,{MOST_STEPS}}})(\.?)")
_BEFORE_A = ord("a") - 1


class DraftMove(NamedTuple):
    """What one tap or one /move adds to a draft, and so what one Undo takes back.

    Its text is stored, and is also a menu's value. Each step is a letter for its point, and then
    its number: "x6" is 24/18.
    """

    steps: tuple[Step, ...] = ()
    choice: str = ""  # PLAIN or EXPRESS answers an Express offer.
    is_whole: bool = False  # It was picked as all the rest of the play.

    def __str__(self) -> str:
        steps = "".join(f"{chr(_BEFORE_A + source)}{number}" for source, number in self.steps)
        return f"{self.choice}{steps}{'.' if self.is_whole else ''}"

    @classmethod
    def of(cls, play: Play) -> "DraftMove":
        """A whole play as one move."""
        return cls(play.steps, PLAIN if len(play.steps) <= DOUBLE_STEPS else "")

    @classmethod
    def from_text(cls, text: str) -> "DraftMove":
        """Read what `str` wrote. Raises IllegalPlay for anything else."""
        found = _MOVE.fullmatch(text)
        if not found:
            raise IllegalPlay(Reason.UNREADABLE)
        pairs = zip(found[2][::2], found[2][1::2], strict=True)
        steps = tuple(Step(ord(point) - _BEFORE_A, int(number)) for point, number in pairs)
        return cls(steps, found[1], is_whole=bool(found[3]))

    def applied_to(self, turn: Turn) -> Turn:
        """The turn after this move. Raises IllegalPlay if the move cannot be made in it."""
        if self.choice:
            turn = turn.plain() if self.choice == PLAIN else turn.express()
        return turn.then(*self.steps)


@dataclass(frozen=True)
class Draft:
    """The moves made so far in this turn. It is false while there are none."""

    moves: tuple[DraftMove, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.moves)

    def __str__(self) -> str:
        return " ".join(map(str, self.moves))

    @classmethod
    def from_text(cls, text: str) -> "Draft":
        """Read what `str` wrote. Raises IllegalPlay for anything else."""
        return cls(tuple(map(DraftMove.from_text, text.split())))

    def turn_in(self, game: Game) -> Turn:
        """The game's turn after these moves. Raises IllegalPlay if they do not fit it."""
        turn = game.turn
        for move in self.moves:
            turn = move.applied_to(turn)
        return turn

    def then(self, move: DraftMove) -> "Draft":
        """Add a move, without checking it."""
        return Draft((*self.moves, move))

    def undone(self) -> "Draft":
        """Take back the last move."""
        return Draft(self.moves[:-1])


class TypedPlay(NamedTuple):
    """What a player's text comes to."""

    draft: Draft
    turn: Turn
    is_final: bool  # It is played at once, with no Confirm.


def read_typed(game: Game, draft: Draft, text: str) -> TypedPlay:
    """Read text as going on from the draft. Raises IllegalPlay if it cannot be played.

    A play that is whole in itself replaces a draft that it does not finish.
    """
    try:
        onward = _read_after(game, draft, text)
    except IllegalPlay:
        alone = _read_alone(game, draft, text)
        if alone and (alone.is_final or (alone.turn.may_stop and not game.takeover)):
            return alone
        raise
    if not onward.turn.may_stop and (alone := _read_alone(game, draft, text)) and alone.is_final:
        return alone
    return onward


def _read_alone(game: Game, draft: Draft, text: str) -> TypedPlay | None:
    try:
        return _read_after(game, Draft(), text) if draft else None
    except IllegalPlay:
        return None


def _read_after(game: Game, draft: Draft, text: str) -> TypedPlay:
    before = draft.turn_in(game)
    turn, said_done = read(before, text, game.dice)
    if said_done:
        turn = turn.finish()
    move = DraftMove(turn.steps[len(before.steps) :])
    return TypedPlay(draft.then(move), turn, is_final=said_done or not turn.can_go_on)
