"""A tournament, with its entrants and their pairings."""

from dataclasses import dataclass, replace
from enum import StrEnum
from math import ceil

from bot.models.clubs.repeat import Repeat
from bot.models.games.match import Score, Verdict
from bot.models.place import Place
from bot.models.player import Player
from bot.models.server import Settings
from bot.models.terms import MINUTE, Pace, Terms

MOST_ENTRANTS, MOST_IN_A_LEAGUE, MOST_ROUNDS = 128, 20, 10
MAX_NAME_LENGTH, MAX_REASON_LENGTH, MAX_START_LENGTH = 32, 200, 60
CHECK_IN_SECONDS = 5 * MINUTE
MATCHES_AT_ONCE = 3  # A player in a slow league has this many at a time.
DAYS_TO_CORRECT = 7  # Its results can be corrected for this long after a tournament ends.


class Format(StrEnum):
    """Who plays whom. The values are stored."""

    KNOCKOUT = "knockout"
    LEAGUE = "league"
    SWISS = "swiss"

    @property
    def most_entrants(self) -> int:
        """The largest field. A league's is smaller, since everybody plays everybody."""
        return MOST_IN_A_LEAGUE if self is Format.LEAGUE else MOST_ENTRANTS


class Stage(StrEnum):
    """How far a tournament has got. The values are stored."""

    OPEN = "open"
    CHECK_IN = "check-in"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Trouble(StrEnum):
    """What keeps matches from starting, and needs the organiser. The values are stored."""

    PERMISSIONS = "permissions"
    TOO_MANY_THREADS = "threads"
    NO_CHANNEL = "no channel"


class PairingState(StrEnum):
    """How a pairing stands. All but the first two are over. The values are stored and exported."""

    WAITING = "waiting"
    PLAYING = "playing"
    PLAYED = "played"
    DECIDED = "decided"  # An organiser gave the result.
    WALKOVER = "walkover"
    BYE = "bye"


@dataclass(frozen=True)
class Entrant:
    """A player in a tournament, numbered from 0 by joining, and from the start by seeding."""

    player: Player
    is_present: bool = False
    has_withdrawn: bool = False
    is_champion: bool = False

    @property
    def can_play(self) -> bool:
        """False once they have withdrawn, and for somebody who was erased after it had ended."""
        return self.player.is_person and not self.has_withdrawn


@dataclass(frozen=True)
class Pairing:
    """Two entrants who are to meet. With no winner it is drawn, or as a walkover lost by both."""

    round: int  # This counts from 1.
    number: int  # This counts from 0 within the round.
    entrants: tuple[int | None, int | None]  # None is nobody.
    state: PairingState = PairingState.WAITING
    winner: int | None = None
    score: Score = (0, 0)
    reason: str = ""
    thread_id: int | None = None
    match_id: int | None = None

    @property
    def is_over(self) -> bool:
        """True once it has a result."""
        return self.state not in (PairingState.WAITING, PairingState.PLAYING)

    @property
    def verdict(self) -> Verdict:
        """The result of a pairing that is over."""
        if self.winner is not None:
            return Verdict.WHITE if self.winner == self.entrants[0] else Verdict.BLACK
        return Verdict.FORFEIT if self.state is PairingState.WALKOVER else Verdict.DRAW

    def opponent_of(self, entrant: int) -> int | None:
        """The other entrant, or None for a bye."""
        white, black = self.entrants
        return black if entrant == white else white

    def points_of(self, entrant: int) -> float:
        """A win or a bye is one point, and a draw is half."""
        is_draw = self.winner is None and self.state in (PairingState.PLAYED, PairingState.DECIDED)
        return 0.5 if is_draw else float(self.winner == entrant)


@dataclass(frozen=True, kw_only=True)
class Tournament:
    """A competition whose matches are played in threads under its channel."""

    place: Place
    settings: Settings
    name: str
    format: Format
    terms: Terms
    organiser: Player
    cap: int
    opened: int = 0  # This, `starts`, `called_for` and `ended` are Unix times.
    starts: int | None = None  # It starts by itself then, or it did start then.
    called_for: int | None = None  # The entrants have been called to this start.
    rounds: int | None = None  # Until the start, this is only what the organiser asked for.
    repeat: Repeat | None = None
    usual_name: str | None = None  # This and `usual_cap` are the series', where they differ.
    usual_cap: int | None = None
    stage: Stage = Stage.OPEN
    check_in_ends: float | None = None  # This is in clock time.
    ended: int | None = None
    had_too_few: bool = False  # It was cancelled for lack of entrants.
    entrants: tuple[Entrant, ...] = ()
    pairings: tuple[Pairing, ...] = ()
    announced_round: int = 0
    trouble: Trouble | None = None  # The organiser has been told of this.
    version: int = 1  # It goes up with every change that its message should show.
    shown_version: int = 0
    message_id: int | None = None
    id: int = 0

    @property
    def is_yet_to_start(self) -> bool:
        """True while it takes entries, and during a check-in."""
        return self.stage in (Stage.OPEN, Stage.CHECK_IN)

    @property
    def is_over(self) -> bool:
        """True once it is finished or cancelled."""
        return self.stage in (Stage.FINISHED, Stage.CANCELLED)

    @property
    def is_live(self) -> bool:
        """True if it is played at one sitting."""
        return self.terms.pace is Pace.LIVE

    @property
    def is_slow_league(self) -> bool:
        """True where a player has several matches at once."""
        return self.format is Format.LEAGUE and not self.is_live

    @property
    def has_check_in(self) -> bool:
        """True if it asks who is here before it starts."""
        return self.format is Format.LEAGUE and self.is_live

    @property
    def field(self) -> tuple[Entrant, ...]:
        """Those who would play if it started now. In a check-in, they are those present."""
        return tuple(
            it for it in self.entrants if it.is_present or self.stage is not Stage.CHECK_IN
        )

    @property
    def champion(self) -> Player | None:
        """The winner, once it is finished and if anybody was left to win it."""
        return next((each.player for each in self.entrants if each.is_champion), None)

    @property
    def latest_round(self) -> int:
        """The last round that has been paired, or 0."""
        return max((each.round for each in self.pairings), default=0)

    @property
    def takes_latecomers(self) -> bool:
        """True for a Swiss tournament that is under way, and has rounds to come."""
        is_running = self.format is Format.SWISS and self.stage is Stage.RUNNING
        return is_running and self.latest_round < (self.rounds or 0)

    def has_in_play(self, player_id: int) -> bool:
        """True for an entrant who has not withdrawn."""
        return any(it.player.id == player_id and not it.has_withdrawn for it in self.entrants)

    def has_match_with(self, player_ids: set[int]) -> bool:
        """True if some pairing of two has all of these players."""
        pairs = ({player.id for player in self.players_of(each)} for each in self.pairings)
        return any(len(pair) == 2 and player_ids <= pair for pair in pairs)

    def can_still_gain(self, player_id: int) -> bool:
        """True for an entrant, unless they are out of a knockout."""
        if (number := self.number_of(player_id)) is None:
            return False
        has_lost = any(it.is_over and it.winner != number for it in self.pairings_of(number))
        is_out = has_lost or self.entrants[number].has_withdrawn
        return not (self.format is Format.KNOCKOUT and is_out)

    def rounds_for(self, count: int) -> int:
        """The rounds that it has if it starts with this many. A Swiss has no more than a league."""
        of_league, to_halve = count - 1 + count % 2, (count - 1).bit_length()
        if self.format is Format.SWISS:
            return min(self.rounds or to_halve, of_league)
        return of_league if self.format is Format.LEAGUE else to_halve

    def matches_in_a_row(self, count: int) -> int:
        """How many matches follow one another, if it starts with this many."""
        return (
            ceil((count - 1) / MATCHES_AT_ONCE) if self.is_slow_league else self.rounds_for(count)
        )

    def players_of(self, pairing: Pairing) -> list[Player]:
        """The players who meet in a pairing."""
        return [self.entrants[number].player for number in pairing.entrants if number is not None]

    def number_of(self, player_id: int) -> int | None:
        """A player's number among the entrants, if they are one."""
        return next((n for n, it in enumerate(self.entrants) if it.player.id == player_id), None)

    def pairings_of(self, entrant: int) -> list[Pairing]:
        """An entrant's pairings, by round."""
        return [pairing for pairing in self.pairings if entrant in pairing.entrants]

    def pairing_like(self, other: Pairing) -> Pairing:
        """That pairing as it stands in this version of the tournament."""
        key = other.round, other.number
        return next(each for each in self.pairings if (each.round, each.number) == key)

    def with_pairing(self, new: Pairing) -> "Tournament":
        """Put a pairing in place of the one with its round and number."""
        old = self.pairing_like(new)
        return replace(self, pairings=tuple(new if it is old else it for it in self.pairings))

    def with_entrant(self, number: int, **changes: bool) -> "Tournament":
        """Change one entrant's flags."""
        changed = replace(self.entrants[number], **changes)  # type: ignore[arg-type]
        return replace(
            self, entrants=(*self.entrants[:number], changed, *self.entrants[number + 1 :])
        )
