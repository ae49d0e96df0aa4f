"""What the scheduler needs from wherever games are shown."""

from typing import Protocol

from bot.models.clubs.tournament import Pairing, Tournament, Trouble
from bot.models.games.stored_game import StoredGame
from bot.models.place import Place
from bot.models.reach import Reach
from engine.position import Side


class Display(Protocol):
    """Wherever games are shown. No method raises for the network, or waits without a limit."""

    @property
    def is_connected(self) -> bool:
        """False while the connection is known to be down."""

    async def check_connection(self) -> float | None:
        """Find out whether players can get through. Returns the Unix time, or None if not."""

    async def check_channel(self, place: Place) -> Reach:
        """Find out whether a channel is open, closed, or cannot be asked about."""

    async def sides_shut_out(self, stored: StoredGame) -> frozenset[Side]:
        """Find out which of a game's players are members who cannot see its channel."""

    async def check_games_channel(self, stored: StoredGame) -> Reach:
        """Find out whether a game's channel is open, and whether the bot may post there."""

    async def is_installed_in(self, server_id: int) -> bool | None:
        """Find out whether a server still has the app. Returns None if there was no answer."""

    async def show_boards(self, channel_id: int) -> None:
        """Show the channel all that it has not seen."""

    async def send_turn_notice(self, stored: StoredGame) -> None:
        """Tell the mover, in a direct message, that a game is waiting for them."""

    def find_trouble(self, place: Place) -> Trouble | None:
        """What is known to keep a tournament's matches from being played under this channel."""

    async def open_match_thread(
        self, tournament: Tournament, pairing: Pairing
    ) -> Place | Trouble | None:
        """Open a thread for a pairing, or say why not. None means that it is worth another try."""

    async def show_tournament(self, tournament: Tournament) -> tuple[Reach, int | None]:
        """Bring a tournament's message up to date. Returns how that went, and the message's id."""

    async def post_announcements(self, channel_id: int) -> None:
        """Post all the announcements that wait for this channel."""

    async def tell_results(self, channel_id: int) -> None:
        """Post this channel's results lines, and edit what tells a result that has changed."""

    async def check_settings(self) -> None:
        """Tell a manager of each chosen channel or role that has stopped working."""

    def start_tidying(self, channel_id: int) -> bool:
        """Begin on a channel's old boards and expired challenges. False if that has to wait."""
