"""Discord as the scheduler sees it: whether it answers, and what it says of a place."""

import logging

import discord

from bot.delivery import tournaments
from bot.delivery.announcements import post_announcements
from bot.delivery.boards.board_delivery import BoardDelivery
from bot.delivery.connection.connection_check import ConnectionCheck, ResponseWatcher
from bot.delivery.connection.gateway import GatewayClient
from bot.delivery.interactions.permissions import fetch_reach, reach_with
from bot.delivery.interactions.visibility import sides_shut_out
from bot.delivery.result_posts import ResultPoster
from bot.delivery.sending.channel import Channel
from bot.delivery.sending.direct_messages import send_direct_message
from bot.delivery.sending.requests import NETWORK_ERRORS, limited
from bot.delivery.settings_check import check_settings
from bot.messages.games.game_board import turn_notice
from bot.models.clubs.tournament import Pairing, Tournament, Trouble
from bot.models.games.clock_reading import read_clock
from bot.models.games.stored_game import StoredGame
from bot.models.place import Place
from bot.models.reach import Reach
from bot.services.services import Services
from engine.position import Side

log = logging.getLogger(__name__)


class DiscordDisplay:
    """The scheduler's `Display`, on Discord."""

    def __init__(
        self,
        client: GatewayClient,
        services: Services,
        boards: BoardDelivery,
        watcher: ResponseWatcher,
    ) -> None:
        self._services = services
        self._client, self._boards = client, boards
        self._connection_check = ConnectionCheck(client, watcher)
        self.connected_shards: set[int] = set()  # The client keeps this up to date.

    @property
    def is_connected(self) -> bool:
        """True while every one of this process's shards is connected."""
        own = self._client.shard_ids
        return len(self.connected_shards) == (len(own) if own else self._client.shard_count)

    async def check_connection(self) -> float | None:
        """Find out whether players can get through. Returns Discord's date, or None if not."""
        return await self._connection_check.run()

    async def check_channel(self, place: Place) -> Reach:
        """Ask Discord whether the channel is there, unlocked, and visible to the bot."""
        return await fetch_reach(self._client, place.channel_id)

    async def sides_shut_out(self, stored: StoredGame) -> frozenset[Side]:
        """Ask which of a game's players are members who cannot see its channel."""
        return await sides_shut_out(self._client, stored)

    async def check_games_channel(self, stored: StoredGame) -> Reach:
        """Like `check_channel`, but with what the gateway has said of the bot's permissions."""
        place = stored.match.place
        reach = await self.check_channel(place)
        channel = self._client.get_channel(place.parent_id or place.channel_id)
        if reach is Reach.OPEN and isinstance(channel, discord.abc.GuildChannel):
            granted = channel.permissions_for(channel.guild.me)
            return Reach.OPEN if reach_with(granted, place) is Reach.OPEN else Reach.ANSWERS_ONLY
        return reach

    async def is_installed_in(self, server_id: int) -> bool | None:
        """Ask whether a server has the app, by listing its commands. None means no answer."""
        client = self._client
        if client.get_guild(server_id):
            return True
        try:
            await limited(client.tree.fetch_commands(guild=discord.Object(server_id)))
        except (discord.Forbidden, discord.NotFound):
            return False
        except NETWORK_ERRORS as error:
            log.warning("Could not ask whether server %d has the app: %r", server_id, error)
            return None
        return True

    async def show_boards(self, channel_id: int) -> None:
        """Show the channel all that it has not seen."""
        await self._boards.show_boards(channel_id)

    async def send_turn_notice(self, stored: StoredGame) -> None:
        """Tell the mover, in a direct message, that a game is waiting for them."""
        deadline = read_clock(stored, self._services.clock.moment()).deadline
        # After an outage, the deadline is not fixed until a tap brings the board.
        notice = turn_notice(stored, deadline=None if stored.is_owed_a_board else deadline)
        await send_direct_message(self._client, self._services, stored.mover.id, notice)

    def find_trouble(self, place: Place) -> Trouble | None:
        """What is known to keep a tournament's matches from being played under this channel."""
        return tournaments.find_trouble(self._client, place)

    async def open_match_thread(
        self, tournament: Tournament, pairing: Pairing
    ) -> Place | Trouble | None:
        """Open a thread for a pairing, or say why not. None means that it is worth another try."""
        return await tournaments.open_match_thread(self._client, tournament, pairing)

    async def show_tournament(self, tournament: Tournament) -> tuple[Reach, int | None]:
        """Bring a tournament's message up to date. Returns how that went, and the message's id."""
        channel = Channel(self._client, tournament.place.channel_id, self._services.generation)
        return await tournaments.show_tournament(channel, tournament)

    async def post_announcements(self, channel_id: int) -> None:
        """Post all the announcements that wait for this channel."""
        await post_announcements(self._client, self._services, channel_id)

    async def tell_results(self, channel_id: int) -> None:
        """Post this channel's results lines, and edit what tells a result that has changed."""
        await ResultPoster(self._client, self._services, channel_id).catch_up()

    async def check_settings(self) -> None:
        """Tell a manager of each chosen channel or role that has stopped working."""
        await check_settings(self._client, self._services)

    def start_tidying(self, channel_id: int) -> bool:
        """Begin on a channel's old boards and expired challenges. False if that has to wait."""
        return self._boards.tidier.start(channel_id)
