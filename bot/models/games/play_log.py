"""The plays that have been made in a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from threading import Lock

from cachetools import LRUCache, cached

from engine import Game
from engine.position import Side
from engine.reading import read
from engine.turn import Turn

# What a turn writes as text is read again at once, and parsing it would be a twentieth of the turn.
_GAMES, _TURNS = LRUCache[str, Game](1024), LRUCache[tuple[str, str], Turn](1024)
_LOCK = Lock()  # Pages are drawn in threads.


@cached(_GAMES, key=str, lock=_LOCK)
def cached_game(game_id: str) -> Game:
    """Read a Game ID. Raises ValueError if it is malformed or impossible."""
    return Game.from_text(game_id)


def remembered_id(game: Game) -> str:
    """Write a Game ID that `cached_game` need not parse."""
    game_id = game.to_text()
    with _LOCK:
        _GAMES[game_id] = game
    return game_id


@cached(_TURNS, key=lambda *texts: texts, lock=_LOCK)
def _cached_turn(game_id: str, notation: str) -> Turn:
    game = cached_game(game_id)
    return read(game.turn, notation, game.dice).turn.finish()


class ChosenBy(StrEnum):
    """Who decided on a play. The values are stored."""

    PLAYER = "player"
    COMPUTER = "bot"
    NOBODY = "forced"


@dataclass(frozen=True)
class LoggedPlay:
    """One line of a game's log, kept as text and read only when it is needed."""

    game_id: str  # This is the position before the play, with its roll.
    notation: str
    chosen_by: ChosenBy

    @classmethod
    def of(cls, game: Game, turn: Turn, chosen_by: ChosenBy) -> "LoggedPlay":
        """Log a play. Raises IllegalPlay if more steps are owed."""
        logged, turn = cls(remembered_id(game), str(turn.play), chosen_by), turn.finish()
        with _LOCK:
            _TURNS[logged.game_id, logged.notation] = turn
        return logged

    def is_choice_of(self, side: Side) -> bool:
        """True if this side's player chose the play."""
        return self.chosen_by is ChosenBy.PLAYER and self.game.side is side

    @property
    def game(self) -> Game:
        """The game as the mover found it."""
        return cached_game(self.game_id)

    @property
    def turn(self) -> Turn:
        """The finished turn, with its steps."""
        return _cached_turn(self.game_id, self.notation)


def from_last_choice(plays: Sequence[LoggedPlay], side: Side) -> tuple[LoggedPlay, ...]:
    """The last play that this side's player chose and all after it, or all if they chose none."""
    chosen = (index for index, play in enumerate(plays) if play.is_choice_of(side))
    return tuple(plays[max(chosen, default=0) :])


def after_last_choice(plays: Sequence[LoggedPlay], side: Side) -> tuple[LoggedPlay, ...]:
    """The plays that this side's player has had no part in since they last chose one."""
    return tuple(play for play in from_last_choice(plays, side) if not play.is_choice_of(side))
