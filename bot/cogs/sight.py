"""Who may look at a game."""

import discord

from bot.cogs.base import Interaction
from bot.storage.table import Table


def can_see(interaction: Interaction, table: Table) -> bool:
    """Those who can see its channel. A private thread's members are unknown from outside it, so there nobody can."""
    place, guild, user = table.place, interaction.guild, interaction.user
    if place.channel == interaction.channel_id:
        return True
    if place.private or guild is None or guild.unavailable or guild.id != place.server:
        return False
    channel = guild.get_channel(place.parent or place.channel)
    if channel is None:  # deleted: the game is still its players'
        return table.side_of(user.id) is not None
    return isinstance(user, discord.Member) and channel.permissions_for(user).view_channel
