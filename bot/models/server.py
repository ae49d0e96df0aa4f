"""Where games are played, and what a server's managers have chosen."""

from dataclasses import dataclass
from enum import StrEnum

from bot.models.terms import Pace
from engine.rules import Rules


class PlaceKind(StrEnum):
    """How boards reach a place. The values are stored."""

    WITH_BOT = "with bot"  # The bot can post there by itself.
    PRACTICE = "practice"  # The board is a private message, wherever its player opens it.


@dataclass(frozen=True)
class Place:
    """A channel, a thread or a direct message."""

    server_id: int  # This is 0 in a direct message.
    channel_id: int
    parent_id: int = 0  # Only a thread has a parent.
    is_private_thread: bool = False
    locale: str = "en"  # This is the server's, or the player's in a direct message.
    kind: PlaceKind = PlaceKind.WITH_BOT


PRACTICE = Place(server_id=0, channel_id=0, kind=PlaceKind.PRACTICE)


@dataclass(frozen=True)
class Settings:
    """What /settings changes. The fields' names are stored, as JSON keys."""

    rules: Rules = Rules.EXPRESS
    pace: Pace = Pace.THREE_DAYS
    channels: tuple[int, ...] = ()  # Games may start in these, or anywhere if there are none.
    threads: bool = False
    remove_old_boards: bool = True
    language: str | None = None  # None follows the server's locale.

    def allows_games_in(self, place: Place, category_id: int | None) -> bool:
        """True if the list is empty, or holds the channel, a thread's parent, or their category."""
        holders = (place.channel_id, place.parent_id, category_id)
        return not self.channels or any(holder in self.channels for holder in holders)
