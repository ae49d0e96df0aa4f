"""What an organiser or a moderator asks to change about a result, and what would follow."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.models.clubs.tournament import Pairing, Tournament
from bot.models.games.match import Verdict
from bot.models.games.stored_game import StoredGame
from bot.models.player import Player


@dataclass(frozen=True)
class Decision:
    """Give a tournament's match a result. In `verdict`, White stands for the named player."""

    tournament_id: int
    player_id: int
    opponent_id: int | None
    verdict: Verdict
    reason: str
    channel_id: int = 0  # It was given here, which may be a match's thread.


@dataclass(frozen=True)
class Voiding:
    """Take a finished game out of everything that counts it."""

    stored_id: int
    reason: str


@dataclass(frozen=True)
class Removal:
    """Take a player out of a tournament."""

    tournament_id: int
    player_id: int


Correction = Decision | Voiding | Removal


class RatingMove(NamedTuple):
    """One player's rating before and after."""

    player: Player
    before: int
    after: int


@dataclass(kw_only=True)
class Consequences:
    """All that a correction changes. Games are given by their numbers."""

    tournament: Tournament | None = field(default=None, compare=False)  # It has the change made.
    game: StoredGame | None = field(default=None, compare=False)  # This is the one to be voided.
    pairing: Pairing | None = None
    dropped: list[Pairing] = field(default_factory=list)
    back_in: list[Player] = field(default_factory=list)
    withdrawn: list[Player] = field(default_factory=list)  # They are out, whatever the result.
    stopped: list[int] = field(default_factory=list)
    voided: list[int] = field(default_factory=list)
    counted_again: list[int] = field(default_factory=list)
    ratings: list[RatingMove] = field(default_factory=list)
    champions: tuple[Player | None, Player | None] = (None, None)  # before and after
