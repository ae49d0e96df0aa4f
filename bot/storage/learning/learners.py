"""A player's games against the computer, counted from the games themselves, in every place."""

from itertools import dropwhile
from typing import NamedTuple

from bot.models.clubs.standings import WinsAndLosses
from bot.models.games.stored_game import StoredGame
from bot.models.learning.learner import LearnerRecord, has_been_winning, level_above
from bot.models.place import NO_SERVER, Place
from bot.models.player import COMPUTER
from bot.models.terms import LEVELS
from bot.storage import columns
from bot.storage.database import Reader
from bot.storage.learning import reviews
from engine.position import Side

_GRADES_SHOWN = 10


class _Result(NamedTuple):
    stored_id: int
    level: str | None
    is_won: bool
    is_drawn: bool
    is_from_opening: bool
    server_id: int
    channel_id: int


async def record_of(db: Reader, player_id: int, server_id: int) -> LearnerRecord:
    """A player's score against each level, and their last grades here and outside any server."""
    results, levels = await _results_of(db, player_id), {}
    for level in LEVELS:
        if games := [it for it in results if it.level == level]:
            wins, draws = sum(it.is_won for it in games), sum(it.is_drawn for it in games)
            levels[level] = WinsAndLosses(wins, len(games) - wins - draws, draws)
    grades = await reviews.recent_errors(db, player_id, server_id, NO_SERVER, limit=_GRADES_SHOWN)
    return LearnerRecord(levels, grades)


async def next_level(db: Reader, stored: StoredGame) -> str | None:
    """The level that a last board offers, if its player won and has been beating this one."""
    level, winner = stored.match.terms.level, stored.match.winner
    if not (level and winner and stored.ends_match) or level_above(level) == level:
        return None
    player = stored.match.players[winner.seat]
    if stored.start or not player.is_person:
        return None
    results = dropwhile(lambda it: it.stored_id != stored.id, await _results_of(db, player.id))
    wins = [
        it.is_won
        for it in results
        # A game from a chosen position may have been won before it began.
        if it.level == level and it.is_from_opening and _is_known_at(stored.match.place, it)
    ]
    return level_above(level) if has_been_winning(wins) else None


def _is_known_at(place: Place, result: _Result) -> bool:
    """True if a board in this place would give away nothing by counting the result."""
    if place.policy.has_server:
        return result.server_id == place.server_id
    return not place.policy.has_company or result.channel_id == place.channel_id


async def _results_of(db: Reader, player_id: int) -> list[_Result]:
    """The results that stand, newest first."""
    rows = await db.all(
        f"""SELECT game, terms, games.winner, white, start, seats.server, games.channel
        FROM seats JOIN games ON games.id = game JOIN matches ON matches.id = match_id
        WHERE player = ? AND {COMPUTER} IN (white, black) AND points IS NOT NULL AND NOT is_voided
        ORDER BY end_order DESC, game DESC""",
        [player_id],
    )
    return [
        _Result(
            stored_id,
            columns.terms_from(terms).level,
            is_won=winner == (Side.WHITE if white == player_id else Side.BLACK),
            is_drawn=not winner,
            is_from_opening=start is None,
            server_id=server_id,
            channel_id=channel_id,
        )
        for stored_id, terms, winner, white, start, server_id, channel_id in rows
    ]
