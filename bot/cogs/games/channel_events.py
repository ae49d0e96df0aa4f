"""Pausing games when Discord says that their channel has closed, and resuming them when it opens.

Each listener acts only on a change, so that a closed channel is not tried again and again.
"""

from collections.abc import Callable
from functools import partial

import discord

from bot.cogs.base import Cog
from bot.delivery.interactions.permissions import fetch_reach, reach_with
from bot.delivery.interactions.visibility import is_open_to_all, sides_shut_out
from bot.models.place import Place
from bot.models.reach import Reach
from bot.services.games.clocks import deadlines, hidden_games
from bot.services.locks import lock_on
from bot.storage import schedule
from bot.storage.clubs import tournaments
from bot.storage.games import games


class ChannelEvents(Cog):
    """The listeners that pause and resume games as their channels close and open."""

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._pause(channel.guild.id, lambda place: _is_in(place, channel.id))
        await self._wake_stranded_tournaments(channel.guild)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._pause(event.guild_id, lambda place: _is_in(place, event.thread_id))

    @Cog.listener("on_guild_remove")
    @Cog.listener("on_guild_unavailable")
    async def on_guild_lost(self, guild: discord.Guild) -> None:
        await self._pause(guild.id, lambda _place: True)

    @Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        act = self._pause if event.data["thread_metadata"].get("locked") else self._resume
        await act(event.guild_id, lambda place: _is_in(place, event.thread_id))

    @Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        if not thread.locked:
            await self._resume(thread.guild.id, lambda place: _is_in(place, thread.id))

    @Cog.listener()
    async def on_guild_channel_update(
        self, old: discord.abc.GuildChannel, new: discord.abc.GuildChannel
    ) -> None:
        if old.permissions_for(new.guild.me) != new.permissions_for(new.guild.me):
            await self._follow_permissions(new.guild, lambda place: _is_in(place, new.id))
        if old.overwrites != new.overwrites:
            await self._follow_players_view(new.guild, lambda place: _is_in(place, new.id))

    @Cog.listener()
    async def on_guild_role_update(self, old: discord.Role, new: discord.Role) -> None:
        if old.permissions != new.permissions and new in new.guild.me.roles:
            await self._follow_permissions(new.guild, lambda _place: True)

    @Cog.listener()
    async def on_member_update(self, old: discord.Member, new: discord.Member) -> None:
        if new == new.guild.me and old.roles != new.roles:
            await self._follow_permissions(new.guild, lambda _place: True)

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_available")
    async def on_guild_found(self, guild: discord.Guild) -> None:
        """Catch up after an absence."""
        await self._pause(guild.id, lambda place: _reach(guild, place) is Reach.CLOSED)
        await self._wake_stranded_tournaments(guild)
        for stored in await games.paused_in(self.db, guild.id):
            place = stored.match.place
            is_allowed = _reach(guild, place) is Reach.OPEN
            if is_allowed and await self._fetch_if_unlisted(guild, place) is Reach.OPEN:
                await deadlines.resume(self.services, stored.id)
        async with lock_on("missed closings"):  # One server at a time leaves requests for turns.
            await self._find_missed_closings(guild)

    async def _find_missed_closings(self, guild: discord.Guild) -> None:
        """Ask of the threads and the players that the gateway's news of a server leaves out."""
        ask = partial(sides_shut_out, self.router.client)
        for stored_id, place in (await games.places_in_play(self.db, guild.id)).items():
            if _reach(guild, place) is Reach.CLOSED:
                continue
            async with lock_on(("pausing", guild.id)):
                if await self._fetch_if_unlisted(guild, place) is Reach.CLOSED:
                    await deadlines.pause(self.services, stored_id)
                    continue
            if not is_open_to_all(guild, place):
                await hidden_games.check(self.services, stored_id, ask, is_late=True)

    async def _fetch_if_unlisted(self, guild: discord.Guild, place: Place) -> Reach:
        """Ask whether a thread is open, if the gateway omits it. It omits archived ones."""
        is_listed = not place.parent_id or guild.get_thread(place.channel_id) is not None
        return Reach.OPEN if is_listed else await fetch_reach(self.router.client, place.channel_id)

    async def _wake_stranded_tournaments(self, guild: discord.Guild) -> None:
        """Make each tournament whose channel is gone due, since it may have no next pass."""
        for each in await tournaments.unfinished_in(self.db, guild.id):
            if guild.get_channel(each.channel_id) is None:
                await tournaments.set_due(self.db, each.id, 0)

    async def _follow_permissions(
        self, guild: discord.Guild, is_affected: Callable[[Place], bool]
    ) -> None:
        await self._pause(
            guild.id, lambda it: is_affected(it) and _reach(guild, it) is Reach.CLOSED
        )
        await self._resume(guild.id, lambda it: is_affected(it) and _reach(guild, it) is Reach.OPEN)
        await schedule.make_club_posts_due(self.db, guild.id)

    async def _follow_players_view(
        self, guild: discord.Guild, is_affected: Callable[[Place], bool]
    ) -> None:
        ask = partial(sides_shut_out, self.router.client)
        for stored_id, place in (await games.places_in_play(self.db, guild.id)).items():
            # Discord hides who can see a channel that the bot itself cannot.
            if is_affected(place) and _reach(guild, place) is not Reach.CLOSED:
                await hidden_games.check(self.services, stored_id, ask)

    async def _pause(self, server_id: int, is_closed: Callable[[Place], bool]) -> None:
        # Otherwise a quick reopening could look for paused games before these were paused.
        async with lock_on(("pausing", server_id)):
            for stored_id, place in (await games.places_in_play(self.db, server_id)).items():
                if is_closed(place):
                    await deadlines.pause(self.services, stored_id)

    async def _resume(self, server_id: int, is_open: Callable[[Place], bool]) -> None:
        async with lock_on(("pausing", server_id)):
            for stored in await games.paused_in(self.db, server_id):
                if is_open(stored.match.place):
                    await deadlines.resume(self.services, stored.id)


def _is_in(place: Place, channel_id: int) -> bool:
    return channel_id in (place.channel_id, place.parent_id)


def _reach(guild: discord.Guild, place: Place) -> Reach:
    """What the bot can do there, by what the gateway last said."""
    channel = guild.get_channel(place.parent_id or place.channel_id)
    thread = guild.get_thread(place.channel_id)
    if channel is None or (thread and thread.locked):
        return Reach.CLOSED
    return reach_with(channel.permissions_for(guild.me), place)
