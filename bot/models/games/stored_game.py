"""A game in the database: the engine's `Game`, with the values that surround it."""

from dataclasses import dataclass
from enum import StrEnum

from bot.models.games.agreed_finish import Agreement, Suggestion
from bot.models.games.dice import Dice
from bot.models.games.draft import Draft
from bot.models.games.match import Match, Score, score_after
from bot.models.games.play_log import ChosenBy, LoggedPlay, from_last_choice
from bot.models.games.posted_board import PostedBoard
from bot.models.games.presence import Presence
from bot.models.games.turn_clock import TurnClock
from bot.models.place import Policy
from bot.models.player import COMPUTER, Player
from bot.models.terms import Pace
from engine import Game, Result
from engine.position import Side
from engine.turn import Turn


class Ending(StrEnum):
    """The way in which a game ended. The values are stored and exported."""

    PLAYED = "played"
    RESIGNED = "resigned"
    TIME = "time"
    ABORTED = "aborted"


@dataclass(frozen=True)
class Outcome:
    """How and when a game ended."""

    ending: Ending
    result: Result | None  # An aborted game has none.
    unix_time: int
    aborted_by: Player | None = None
    is_voided: bool = False  # The result was taken out of the ratings and totals.
    is_overruled: bool = False  # An organiser's verdict voided it, and not a moderator.


@dataclass(frozen=True, kw_only=True)
class StoredGame:
    """One game of a match, with its dice, clock and posted board."""

    match: Match
    game_in_match: int
    score_before: Score
    started_unix_time: int
    dice: Dice
    game: Game
    clock: TurnClock
    start: Game | None = None  # This is set if the game did not begin at the opening position.
    play_count: int = 0
    takebacks: int = 0  # Only a play against the computer can be taken back.
    is_taken_back: bool = False  # This turn has come again, since its play was taken back.
    recent_plays: tuple[LoggedPlay, ...] = ()  # Either player has yet to be told of these.
    draft: Draft = Draft()
    autoplay_sides: frozenset[Side] = frozenset()  # The computer makes these sides' plays.
    agreement: Agreement = Agreement()
    suggestion: Suggestion | None = None
    presence: Presence = Presence()
    is_restored: bool = False  # It went back with its database, so its dice may be known.
    outcome: Outcome | None = None
    board: PostedBoard = PostedBoard()
    version: int = 0  # It goes up with every change that the channel should see.
    id: int = 0  # Players see this, as in "Game #12".

    @property
    def channel_id(self) -> int:
        """Where the game's boards go."""
        return self.match.place.channel_id

    @property
    def policy(self) -> Policy:
        """What the bot can do where this game is played."""
        return self.match.place.policy

    @property
    def is_unplayed(self) -> bool:
        """True while nobody has made a play in the match, or left one to the computer."""
        return self.game_in_match == 1 and self.is_opening and not self.agreement.is_made

    @property
    def may_be_aborted(self) -> bool:
        """True while a player may still call the match off."""
        return self.is_unplayed and not self.match.tournament_id

    @property
    def has_clock(self) -> bool:
        """True if time can run out. The computer never claims a win on time."""
        return self.policy.can_post or not self.match.terms.is_against_computer

    @property
    def pace(self) -> Pace:
        """The pace as it is now. After a long stop, a live match goes on at a day a turn."""
        return Pace.ONE_DAY if self.clock.awaited else self.match.terms.pace

    @property
    def allows_time_away(self) -> bool:
        """True for a slow game in a channel, unless it is a tournament's."""
        is_slow = self.pace is not Pace.LIVE
        return is_slow and self.policy.has_channel and not self.match.tournament_id

    @property
    def mover(self) -> Player:
        """The player who is to act."""
        return self.match.players[self.game.side.seat]

    @property
    def drafted_turn(self) -> Turn:
        """The mover's turn after the steps of the draft."""
        return self.draft.turn_in(self.game)

    @property
    def awaits_computer(self) -> bool:
        """True on the computer's own turn, and in a game that was left to it."""
        return self.is_automatic(self.game.side) and not self.outcome

    @property
    def trailing_side(self) -> Side | None:
        """The side that has as good as lost: by the computer's finding, or by a pinned mother."""
        found = self.suggestion.trailing_at(self.play_count) if self.suggestion else None
        pinned = (side for side in Side if self.game.checkers[side.seat].mother_pinned)
        return found or next(pinned, None)

    @property
    def is_opening(self) -> bool:
        """True until a person has chosen a play."""
        return self.play_count == len(self.recent_plays) and all(
            play.chosen_by is not ChosenBy.PLAYER for play in self.recent_plays
        )

    @property
    def is_owed_a_board(self) -> bool:
        """True if the game has changed since its channel last saw it."""
        return self.board.shown_version < self.version

    @property
    def is_refused(self) -> bool:
        """True if the channel refused a board, so that none is tried until something changes."""
        return self.is_owed_a_board and self.board.retry_at is None and self.policy.can_post

    @property
    def is_hidden_from_mover(self) -> bool:
        """True while the player who is to act cannot see the channel."""
        return self.game.side in self.board.hidden_from and not self.outcome

    @property
    def is_paused(self) -> bool:
        """True while the board cannot reach the mover."""
        return self.is_refused or self.is_hidden_from_mover

    @property
    def changes_ratings(self) -> bool:
        """True if the match is rated, and nobody can have seen this game's dice."""
        return self.match.terms.changes_ratings and not self.is_restored

    @property
    def result(self) -> Result | None:
        """The game's result, or None while it goes on and if it was aborted."""
        return self.outcome.result if self.outcome else None

    @property
    def score(self) -> Score:
        """The match's score as of this game, with its result if it has one."""
        return score_after(self.score_before, self.result)

    @property
    def ends_match(self) -> bool:
        """True for the last game of a match that is over."""
        return self.match.is_over and self.game_in_match == self.match.game_count

    @property
    def needs(self) -> Score | None:
        """The points that each side needed for the match when this game began."""
        return self.match.needs_at(self.score_before)

    def is_automatic(self, side: Side) -> bool:
        """True if the computer makes this side's plays."""
        return self.match.players[side.seat].id == COMPUTER or side in self.autoplay_sides

    def has_played(self, side: Side) -> bool:
        """True once this side has made a play in this game that was not forced."""
        # A play leaves `recent_plays` only after both sides have had a choice.
        is_own = (
            it.game.side is side and it.chosen_by is not ChosenBy.NOBODY for it in self.recent_plays
        )
        return self.play_count > len(self.recent_plays) or any(is_own)

    def is_willing_to_finish(self, side: Side) -> bool:
        """True if this side has offered to let the computer finish. The computer always would."""
        return self.agreement.offered_by is side or self.is_automatic(side)

    def was_left_to_computer(self, index: int, play: LoggedPlay) -> bool:
        """True for a play of the log that the computer made for a person, or by agreement."""
        agreed, is_person = (
            self.agreement.play_count,
            self.match.players[play.game.side.seat].id != COMPUTER,
        )
        is_agreed = agreed is not None and index >= agreed
        return is_agreed or (is_person and play.chosen_by is ChosenBy.COMPUTER)

    def away_until(self, side: Side) -> int | None:
        """The Unix time until which this side's clock stands still, if its player is away."""
        return self.match.players[side.seat].away_until if self.allows_time_away else None

    def takes_pings(self, side: Side) -> bool:
        """True if this game may notify a side. Being away counts only if it stops the clock."""
        player = self.match.players[side.seat]
        return player.is_person and player.preferences.pings and not self.away_until(side)

    def plays_to_tell(self, reader: Side) -> tuple[LoggedPlay, ...]:
        """What a board reports to this side. A final board is for both."""
        if self.outcome and self.agreement.is_made:
            return self.recent_plays[-1:]
        return self.recent_plays if self.outcome else from_last_choice(self.recent_plays, reader)

    def stake(self, loser: Side) -> int:
        """The points that this side would lose by resigning now."""
        return self.game.rules.stake(self.game.checkers[loser.seat])
