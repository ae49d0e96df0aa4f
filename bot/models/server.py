"""Where games are played, and what a server's managers have chosen."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.models.terms import Pace
from engine.rules import Rules


class PlaceKind(StrEnum):
    """How boards reach a place. The values are stored."""

    WITH_BOT = "with bot"  # The bot can post there by itself.
    WITHOUT_BOT = "without bot"  # A player has added the app, and the bot can only answer.
    PRACTICE = "practice"  # The board is a private message, wherever its player opens it.


@dataclass(frozen=True)
class Place:
    """A channel, a thread or a direct message."""

    server_id: int  # This is 0 in a direct message, and in a server that has not added the bot.
    channel_id: int
    parent_id: int = 0  # Only a thread has a parent.
    is_private_thread: bool = False
    locale: str = "en"  # This is the server's, or the player's in a direct message.
    kind: PlaceKind = PlaceKind.WITH_BOT
    link_server_id: int = 0  # A link needs the id of a server that has not added the bot.

    @property
    def has_bot(self) -> bool:
        """True where the bot can post, edit and remind by itself."""
        return self.kind is PlaceKind.WITH_BOT

    def thread(self, thread_id: int) -> "Place":
        """A public thread under this channel."""
        return replace(self, channel_id=thread_id, parent_id=self.channel_id)

    def link_to(self, message_id: int | None) -> str:
        """The address of a message here, or with None of the channel."""
        path = (self.server_id or self.link_server_id or "@me", self.channel_id, message_id)
        return f"https://discord.com/channels/{'/'.join(map(str, filter(None, path)))}"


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
    results_channel: int | None = None

    def allows_games_in(self, place: Place, category_id: int | None) -> bool:
        """True if the list is empty, or holds the channel, a thread's parent, or their category."""
        holders = (place.channel_id, place.parent_id, category_id)
        return not self.channels or any(holder in self.channels for holder in holders)
