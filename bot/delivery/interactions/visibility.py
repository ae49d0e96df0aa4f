"""Who can see a channel, and so its games, challenges and results."""

from contextlib import suppress
from typing import Any

import discord

from bot.delivery.sending.requests import NETWORK_ERRORS, limited
from bot.models.games.stored_game import StoredGame
from bot.models.place import Place
from engine.position import Side


def is_seen_by_all_readers(guild: discord.Guild, place: Place, readers_of_id: int) -> bool:
    """True only if everybody who can read one channel is sure to be able to see this place.

    The bot has no list of members, so the place must be hidden from nobody, or just as that
    channel is.
    """
    channel = guild.get_channel(place.parent_id or place.channel_id)
    readers_of = guild.get_channel(readers_of_id)
    if channel is None or readers_of is None or place.is_private_thread:
        return False
    return _is_open(channel) or _viewers(channel) == _viewers(readers_of)


def is_open_to_all(guild: discord.Guild, place: Place) -> bool:
    """True if a channel or a thread is known to be hidden from nobody in its server."""
    channel = guild.get_channel(place.parent_id or place.channel_id)
    return channel is not None and _is_open(channel) and not place.is_private_thread


async def is_shown_to(guild: discord.Guild | None, place: Place, member_id: int) -> bool | None:
    """Ask whether a member can see a channel or a thread. None means no answer."""
    channel = guild and guild.get_channel(place.parent_id or place.channel_id)
    if guild and isinstance(channel, discord.abc.GuildChannel):
        with suppress(*NETWORK_ERRORS):
            granted = channel.permissions_for(await limited(guild.fetch_member(member_id)))
            if granted.view_channel and place.is_private_thread and not granted.manage_threads:
                return await _is_in_thread(guild, place.channel_id, member_id)
            return granted.view_channel
    return None


async def _is_in_thread(guild: discord.Guild, thread_id: int, member_id: int) -> bool:
    thread = await limited(guild.fetch_channel(thread_id))  # An archived one is not cached.
    assert isinstance(thread, discord.Thread)
    try:
        await limited(thread.fetch_member(member_id))
    except discord.NotFound:
        return False
    return True


async def sides_shut_out(client: discord.Client, stored: StoredGame) -> frozenset[Side]:
    """Ask which of a game's players cannot see its channel. With no answer, the last one stands."""
    place, sides = stored.match.place, set()
    guild = client.get_guild(place.server_id)
    if guild and is_open_to_all(guild, place):
        return frozenset()
    for side, player in zip(Side, stored.match.players, strict=True):
        if player.is_person:
            is_shown = await is_shown_to(guild, place, player.id)
            if is_shown is False or (is_shown is None and side in stored.board.hidden_from):
                sides.add(side)
    return frozenset(sides)


def can_see_game(interaction: discord.Interaction[Any], stored: StoredGame) -> bool:
    """True if the user can see the game's channel. Where that is unknown, only its players can."""
    is_player = stored.match.side_of(interaction.user.id) is not None
    return can_see(interaction, stored.match.place, if_unknown=is_player)


def can_see(
    interaction: discord.Interaction[Any], place: Place, *, if_unknown: bool = False
) -> bool:
    """True if the user can see this channel, judged from inside its server."""
    guild, user = interaction.guild, interaction.user
    if place.channel_id == interaction.channel_id:
        return True
    if not place.policy.has_server:
        return if_unknown
    if guild is None or guild.id != place.server_id:
        return False
    channel = guild.get_channel(place.parent_id or place.channel_id)
    # Discord hides who can see a channel that the bot itself cannot.
    if channel is None or not channel.permissions_for(guild.me).view_channel:
        return if_unknown
    if not (isinstance(user, discord.Member) and channel.permissions_for(user).view_channel):
        return False
    # A private thread's members are unknown from outside it.
    return if_unknown or not place.is_private_thread


def _is_open(channel: discord.abc.GuildChannel) -> bool:
    """True if a channel is hidden from nobody in its server."""
    everyone = channel.permissions_for(channel.guild.default_role)
    return everyone.view_channel and all(_viewers(channel).values())


def _viewers(channel: discord.abc.GuildChannel) -> dict[int, bool]:
    """Each role or member that a channel is expressly shown to or hidden from."""
    rules = {target.id: rule.view_channel for target, rule in channel.overwrites.items()}
    return {target: rule for target, rule in rules.items() if rule is not None}
