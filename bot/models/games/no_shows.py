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


def absent_sides(last: StoredGame) -> frozenset[Side]:
    """Who gave up the match, or ran out of time, before making any play in it."""
    if is_double_forfeit(last):
        return frozenset(Side)
    winner = last.match.winner
    if not (winner and last.ends_match and last.game_in_match == 1):
        return frozenset()
    has_loser_played = last.play_count > (last.game.side is winner.other)
    return frozenset() if has_loser_played else frozenset([winner.other])
