"""Whether a player is at the table, judged by when they last acted."""

from dataclasses import dataclass

from engine.position import Side

PRESENT_SECONDS = 180  # Somebody who acted this recently gets their turn without a ping.
WATCHING_SECONDS = 45  # Somebody who has not acted for this long may have missed the board.


@dataclass(frozen=True)
class Presence:
    """When each side last acted, in clock time, or None if they have not."""

    last_acted: tuple[float | None, float | None] = (None, None)

    def after_action(self, side: Side, now: float) -> "Presence":
        """Note that this side has just done something in the game."""
        white, black = self.last_acted
        return Presence((now, black) if side is Side.WHITE else (white, now))

    def earlier_by(self, seconds: float) -> "Presence":
        """Count time for which the clock stood still."""
        white, black = (None if last is None else last - seconds for last in self.last_acted)
        return Presence((white, black))

    def has_acted(self, side: Side, now: float, *, within: float) -> bool:
        """True if this side did something in the last `within` seconds."""
        last = self.last_acted[side.seat]
        return last is not None and now - last <= within
