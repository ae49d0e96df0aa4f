"""Who did not turn up to a match."""

from bot.models.games.stored_game import Ending, StoredGame
from bot.models.terms import Pace
from engine.position import Side


def must_show_up(stored: StoredGame) -> bool:
    """True while the player who does not start a live tournament's match has yet to come to it.

    If the starter's time runs out meanwhile, both forfeit.
    """
    match = stored.match
    is_asked = match.tournament_id is not None and stored.pace is Pace.LIVE
    has_come = stored.presence.last_acted[stored.game.side.other.seat] is not None
    return is_asked and stored.game_in_match == 1 and not (stored.play_count or has_come)


def is_double_forfeit(stored: StoredGame) -> bool:
    """True if the starter ran out of time and the other never came, so that nobody won."""
    return bool(stored.outcome and stored.outcome.ending is Ending.TIME and not stored.result)


def is_yet_to_play(stored: StoredGame, side: Side) -> bool:
    """True if this side has made no play in the match."""
    return stored.game_in_match == 1 and stored.play_count <= (stored.game.side is side)


def absent_sides(last: StoredGame) -> frozenset[Side]:
    """Who gave up the match, or ran out of time, before making any play in it."""
    if is_double_forfeit(last):
        return frozenset(Side)
    winner = last.match.winner
    if winner and last.ends_match and is_yet_to_play(last, winner.other):
        return frozenset([winner.other])
    return frozenset()
