"""A `StoredGame`, to and from its row."""

from functools import lru_cache
from typing import Any

from bot.models.errors import UnreadableGame
from bot.models.games import timetable
from bot.models.games.agreed_finish import Agreement, Suggestion
from bot.models.games.dice import Dice
from bot.models.games.draft import Draft
from bot.models.games.play_log import ChosenBy, LoggedPlay, cached_game, remembered_id
from bot.models.games.posted_board import PostedBoard
from bot.models.games.presence import Presence
from bot.models.games.stored_game import Ending, Outcome, StoredGame
from bot.models.games.turn_clock import TurnClock
from bot.models.player import Player
from bot.storage import columns
from bot.storage.database import Row
from bot.storage.games import matches
from engine import Result
from engine.position import Side

OWED = "shown < version"  # This is `StoredGame.is_owed_a_board`, and partial indexes spell it so.
REFUSED = f"{OWED} AND retry IS NULL"
HIDDEN = "hidden_from != '' AND ended IS NULL"
SELECT = f"""
    SELECT games.*, {matches.COLUMNS},
        (SELECT name FROM members WHERE player = aborted_by AND server = matches.server) AS aborter,
        (SELECT group_concat(number || '|' || before || '|' || play || '|' || chosen, ';')
            FROM plays WHERE game = games.id AND number >= games.plays - games.recent_plays
        ) AS recent_log
    FROM games JOIN matches ON matches.id = games.match_id"""


def fixed_values(stored: StoredGame) -> dict[str, object]:
    """The columns that are written once, when a game starts."""
    return {
        "match_id": stored.match.id,
        "channel": stored.channel_id,
        "game_in_match": stored.game_in_match,
        "white_score_before": stored.score_before[0],
        "black_score_before": stored.score_before[1],
        "started": stored.started_unix_time,
        "seed": stored.dice.seed,
        "opener": stored.dice.opener,
        "start": stored.start and stored.start.to_text(),
        "challenge_message": stored.board.challenge_message_id,
        "calls_both": stored.board.calls_both,
    }


def changing_values(stored: StoredGame) -> dict[str, object]:
    """The columns that are written with every change."""
    clock, board = stored.clock, stored.board
    agreement, suggestion = stored.agreement, stored.suggestion
    return {
        "state": remembered_id(stored.game),
        "rolls": stored.dice.rolls_used,
        "plays": stored.play_count,
        "takebacks": stored.takebacks,
        "is_taken_back": stored.is_taken_back,
        "recent_plays": len(stored.recent_plays),
        "draft": str(stored.draft),
        "autoplay_sides": "".join(sorted(stored.autoplay_sides)),
        "white_acted": stored.presence.last_acted[0],
        "black_acted": stored.presence.last_acted[1],
        "offered_by": agreement.offered_by,
        "declined_by": agreement.declined_by,
        "white_offers": agreement.offer_counts[0],
        "black_offers": agreement.offer_counts[1],
        "agreed_at": agreement.play_count,
        "trailing_side": suggestion and suggestion.trailing,
        "suggested_at": suggestion and suggestion.play_count,
        "suggestion_unseen": suggestion and "".join(sorted(suggestion.unseen)),
        "is_restored": stored.is_restored,
        "version": stored.version,
        "paused_at": board.paused_at,
        "hidden_from": "".join(sorted(board.hidden_from)),
        "time_left": clock.left,
        "deadline": clock.deadline,
        "stopped_at": clock.stopped_at,
        "reminders": clock.reminders_given,
        "ping_when_left": clock.ping_when_left,
        "is_extended": clock.is_extended,
        "was_called": clock.was_called,
        "is_unreminded": clock.is_unreminded,
        "awaited": "".join(sorted(clock.awaited)),
        "white_gifts": clock.gifts_to[0],
        "black_gifts": clock.gifts_to[1],
        "next_clock_event": timetable.next_event(stored),
        "expires": timetable.expiry(stored),
        "message": board.message_id,
        "shown": board.shown_version,
        "shown_plays": board.shown_play_count,
        "is_opening_shown": board.is_opening_shown,
        "repost_version": board.repost_version,
        "pings": "".join(sorted(board.pings)),
        "retry": board.retry_at,
        **(_outcome_values(stored.outcome) if stored.outcome else {}),
    }


def game_from(selected: Row) -> StoredGame:
    """Read a row of `SELECT`. Raises UnreadableGame if it holds something impossible."""
    # SQLite's row would search its hundred columns for every name.
    row: dict[Any, Any] = dict(zip(selected.keys(), selected, strict=True))
    try:
        return StoredGame(
            id=row["id"],
            match=matches.match_from(row),
            game_in_match=row["game_in_match"],
            score_before=(row["white_score_before"], row["black_score_before"]),
            started_unix_time=row["started"],
            dice=Dice(row["seed"], columns.side_from(row["opener"]), row["rolls"]),
            game=cached_game(row["state"]),
            start=row["start"] and cached_game(row["start"]),
            play_count=row["plays"],
            takebacks=row["takebacks"],
            is_taken_back=bool(row["is_taken_back"]),
            recent_plays=_plays_from(row["recent_log"]),
            draft=Draft.from_text(row["draft"]),
            autoplay_sides=frozenset(map(Side, row["autoplay_sides"])),
            presence=Presence((row["white_acted"], row["black_acted"])),
            agreement=_agreement_from(row),
            suggestion=_suggestion_from(row),
            is_restored=bool(row["is_restored"]),
            clock=_clock_from(row),
            outcome=_outcome_from(row),
            board=_board_from(row),
            version=row["version"],
        )
    except (ValueError, TypeError) as error:
        raise UnreadableGame(row["id"]) from error


def _outcome_values(outcome: Outcome) -> dict[str, object]:
    """The columns of an ending. Writing them with every play would rewrite their indexes."""
    return {
        "ended": outcome.unix_time,
        "ending": outcome.ending,
        "aborted_by": outcome.aborted_by and outcome.aborted_by.id,
        "winner": outcome.result and outcome.result.winner,
        "points": outcome.result and outcome.result.points,
    }


@lru_cache(maxsize=256)  # One turn reads the same plays several times.
def _plays_from(text: str | None) -> tuple[LoggedPlay, ...]:
    lines = [line.split("|") for line in text.split(";")] if text else []
    lines.sort(key=lambda line: int(line[0]))
    return tuple(LoggedPlay(game_id, play, ChosenBy(by)) for _, game_id, play, by in lines)


def _clock_from(row: Row) -> TurnClock:
    return TurnClock(
        left=float(row["time_left"]),
        deadline=None if row["deadline"] is None else float(row["deadline"]),
        stopped_at=row["stopped_at"],
        reminders_given=row["reminders"],
        ping_when_left=row["ping_when_left"],
        is_extended=bool(row["is_extended"]),
        was_called=bool(row["was_called"]),
        is_unreminded=bool(row["is_unreminded"]),
        awaited=frozenset(map(Side, row["awaited"])),
        gifts_to=(row["white_gifts"], row["black_gifts"]),
    )


def _agreement_from(row: Row) -> Agreement:
    return Agreement(
        offered_by=columns.side_from(row["offered_by"]),
        declined_by=columns.side_from(row["declined_by"]),
        offer_counts=(row["white_offers"], row["black_offers"]),
        play_count=row["agreed_at"],
    )


def _suggestion_from(row: Row) -> Suggestion | None:
    if row["suggested_at"] is None:
        return None
    unseen = frozenset(map(Side, row["suggestion_unseen"]))
    return Suggestion(columns.side_from(row["trailing_side"]), row["suggested_at"], unseen)


def _outcome_from(row: Row) -> Outcome | None:
    if not row["ending"]:
        return None
    points = row["points"]
    result = None if points is None else Result(columns.side_from(row["winner"]), points)
    aborter = None if row["aborted_by"] is None else Player(row["aborted_by"], row["aborter"] or "")
    return Outcome(
        Ending(row["ending"]),
        result,
        row["ended"],
        aborter,
        is_voided=bool(row["is_voided"]),
        is_overruled=bool(row["is_overruled"]),
    )


def _board_from(row: Row) -> PostedBoard:
    return PostedBoard(
        message_id=row["message"],
        shown_version=row["shown"],
        repost_version=row["repost_version"],
        pings=frozenset(map(Side, row["pings"])),
        retry_at=row["retry"],
        paused_at=row["paused_at"],
        hidden_from=frozenset(map(Side, row["hidden_from"])),
        shown_play_count=row["shown_plays"],
        is_opening_shown=bool(row["is_opening_shown"]),
        challenge_message_id=row["challenge_message"],
        calls_both=bool(row["calls_both"]),
    )
