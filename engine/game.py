"""A whole game state. Frozen: rolling and playing return a new one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from engine import game_id
from engine.errors import IllegalPlay, Reason
from engine.outcomes import outcomes
from engine.play import Play
from engine.position import NUMBERS, Checkers, Position, Side
from engine.reading import read
from engine.rules import Result, Rules, judge
from engine.turn import DOUBLE_STEPS, EXPRESS_STEPS, Kind, Turn, ladder_numbers

T = TypeVar("T")


@dataclass(frozen=True, repr=False)
class Game:
    """One moment of a game, usually built with `from_text`.

    Pairs are (White, Black), and `side` is the player to act. `dice` holds the roll, larger first,
    or a takeover's numbers in order; it is empty before the roll.
    """

    rules: Rules = Rules.EXPRESS
    checkers: tuple[Checkers, Checkers] = (Checkers(), Checkers())
    spent: tuple[frozenset[int], frozenset[int]] = (frozenset(), frozenset())
    side: Side = Side.WHITE
    dice: tuple[int, ...] = ()
    takeover: bool = False

    @classmethod
    def from_text(cls, text: str) -> "Game":
        """Read a Game ID. Raises ValueError if it is malformed or impossible."""
        return cls(*game_id.read(text))

    def to_text(self) -> str:
        """Return the Game ID, which `from_text` reads back."""
        return self._game_id

    @cached_property
    def _game_id(self) -> str:
        fields = (self.rules, self.checkers, self.spent, self.side, self.dice, self.takeover)
        return game_id.write(game_id.Fields(*fields))

    def __repr__(self) -> str:
        return f"Game.from_text({self.to_text()!r})"

    @cached_property
    def result(self) -> Result | None:
        """How the game ended, or None while it goes on."""
        return judge(self.rules, *self.checkers)

    @property
    def position(self) -> Position:
        """The board from the side of the player to act."""
        return Position(*self._swap_if_black(*self.checkers))

    def roll(self, first: int, second: int) -> "Game":
        """Return the game with these dice to play.

        Raises ValueError unless a roll is due and both dice show 1 to 6.
        """
        if self.result:
            raise ValueError("the game is over")
        if self.dice:
            raise ValueError("there are numbers still to play")
        if first not in NUMBERS or second not in NUMBERS:
            raise ValueError("a die shows 1 to 6")
        return replace(self, dice=(int(max(first, second)), int(min(first, second))))

    def legal_plays(self) -> Iterator[Play]:
        """Yield one play for each outcome, and none before the roll.

        They are found lazily, since an Express can have tens of thousands.
        """
        if self.dice:
            yield from (ending.play for ending in outcomes(self.turn))

    def play(self, play: Play | str) -> "Game":
        """Return the game after a play, given as a value or in notation.

        Raises IllegalPlay if the play is refused or its text cannot be read.
        """
        if isinstance(play, Play):
            return self.after(self.turn.then(*play.steps))
        return self.after(read(self.turn, play, self.dice).turn)

    @cached_property
    def turn(self) -> Turn:
        """The play to be made, before its first step. Raises IllegalPlay if none is due."""
        if not self.dice:
            raise IllegalPlay(Reason.GAME_OVER if self.result else Reason.NOT_ROLLED)
        kind, numbers = self._kind_and_numbers()
        return Turn(kind, self.position, self.position, numbers)

    def _kind_and_numbers(self) -> tuple[Kind, tuple[int, ...]]:
        number = self.dice[0]
        if self.takeover:
            return Kind.TAKEOVER, self.dice
        if number != self.dice[1]:
            return Kind.PAIR, self.dice
        if self.rules is Rules.LADDER:
            return Kind.LADDER, ladder_numbers(number)
        if number in self.spent[self.side.seat]:
            return Kind.SPENT, (number,) * DOUBLE_STEPS
        if self.rules.has_express and self.position.reach(number, DOUBLE_STEPS + 1) > DOUBLE_STEPS:
            return Kind.OFFER, (number,) * EXPRESS_STEPS
        return Kind.DOUBLE, (number,) * DOUBLE_STEPS

    def after(self, turn: Turn) -> "Game":
        """Return the game once `turn` ends where it stands.

        Raises IllegalPlay if more steps are owed.
        """
        turn = turn.finish()
        spent, opposing_spent = self._swap_if_black(*self.spent)
        if turn.kind is Kind.EXPRESS:
            spent |= self.rules.spends(self.dice[0])
        game = Game(
            self.rules,
            self._swap_if_black(*turn.position),
            self._swap_if_black(spent, opposing_spent),
            self.side.other,
        )
        if game.result:
            return game
        if self.takeover:
            return replace(game, side=self.side)
        if turn.left and self.rules.has_takeover and game.position.reach(turn.left[0], 1):
            return replace(game, dice=turn.left, takeover=True)
        return game

    def _swap_if_black(self, first: T, second: T) -> tuple[T, T]:
        """Turn a (White, Black) pair into (mover, opponent), or back."""
        return (first, second) if self.side is Side.WHITE else (second, first)
