"""When something happens to a game with nobody acting. Moments are in clock time."""

from bot.models.games.stored_game import StoredGame
from bot.models.terms import DAY

LONGEST_PAUSE = 30 * DAY
_REPLY_ONLY_KEPT = 365 * DAY  # This counts from a match's last act.


def next_event(stored: StoredGame) -> float | None:
    """When a reminder, a loss on time or the end of a pause is due. A tournament's match waits."""
    if stored.outcome:
        return None
    if stored.is_paused and stored.board.paused_at is not None and not stored.match.tournament_id:
        return stored.board.paused_at + LONGEST_PAUSE
    due = stored.clock.next_event(stored.pace)
    return due if stored.policy.can_post or due != stored.clock.deadline else None


def expiry(stored: StoredGame) -> float | None:
    """When this game's match is erased. Only games in reply-only places expire."""
    if not stored.policy.is_reply_only or (stored.outcome and not stored.match.is_over):
        return None
    return max(moment or 0 for moment in stored.presence.last_acted) + _REPLY_ONLY_KEPT
