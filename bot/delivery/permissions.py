"""What the bot may do in a channel, and who may look at a game."""

from typing import Any

import discord

from bot.delivery.reply import Reply
from bot.delivery.requests import NETWORK_ERRORS, limited, reach_shown_by
from bot.models.errors import Refusal, RefusalReason
from bot.models.reach import Reach
from bot.models.server import Place
from bot.models.stored_game import StoredGame
from bot.text.errors import PERMISSIONS

WANTED_PERMISSIONS = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
_TO_OPEN_A_THREAD = ("read_message_history", "create_public_threads", "send_messages_in_threads")


def invite_link(application_id: int) -> str:
    """The address that adds the bot to a server, with every permission that it can use."""
    return discord.utils.oauth_url(application_id, permissions=WANTED_PERMISSIONS)


async def require_membership(reply: Reply) -> None:
    """Raise Refusal where commands arrive but the bot itself has not been let in."""
    client = reply.interaction.client
    if reply.server_id and client.get_guild(reply.server_id) is None:
        raise Refusal(RefusalReason.BOT_NOT_IN_SERVER, link=invite_link(client.application_id or 0))
    is_private = reply.place.is_private_thread
    if is_private and await fetch_reach(client, reply.channel_id) is Reach.CLOSED:
        raise Refusal(RefusalReason.BOT_NOT_IN_THREAD)


def needs_thread(reply: Reply, *, is_busy: bool, is_wanted: bool, is_allowed: bool) -> bool:
    """True if a new game must go in a thread. Raises Refusal if it can go nowhere."""
    granted = reply.interaction.app_permissions
    can_move = is_allowed and isinstance(reply.interaction.channel, discord.TextChannel)
    moves = can_move and (is_busy or is_wanted)
    if is_busy and not (moves and (is_wanted or not _missing(granted, _TO_OPEN_A_THREAD))):
        raise Refusal(RefusalReason.CHANNEL_BUSY)
    needed = (*_to_post_boards(reply.place), "embed_links", *(_TO_OPEN_A_THREAD if moves else ()))
    if reply.server_id and (missing := _missing(granted, needed)):
        raise Refusal(RefusalReason.MISSING_PERMISSIONS, permissions=missing)
    return moves


def reach_with(granted: discord.Permissions, place: Place) -> Reach:
    """What these permissions let the bot do there. For a thread, they are its parent's."""
    if not granted.view_channel:
        return Reach.CLOSED
    return Reach.ANSWERS_ONLY if _missing(granted, _to_post_boards(place)) else Reach.OPEN


def reach_of(reply: Reply) -> Reach:
    """What an interaction says that the bot can do in its channel."""
    if not reply.server_id:
        return Reach.OPEN
    if reply.interaction.client.get_guild(reply.server_id) is None:
        return Reach.CLOSED
    return reach_with(reply.interaction.app_permissions, reply.place)


async def fetch_reach(client: discord.Client, channel_id: int) -> Reach:
    """Ask Discord whether a channel is OPEN or CLOSED. The answer may be UNKNOWN."""
    try:
        channel = await limited(client.fetch_channel(channel_id))
    except NETWORK_ERRORS as error:
        return Reach.UNKNOWN if reach_shown_by(error) is Reach.UNKNOWN else Reach.CLOSED
    return Reach.CLOSED if isinstance(channel, discord.Thread) and channel.locked else Reach.OPEN


def can_see_game(interaction: discord.Interaction[Any], stored: StoredGame) -> bool:
    """True if the user can see the game's channel. Where that is unknown, only its players can."""
    place, guild, user = stored.match.place, interaction.guild, interaction.user
    if place.channel_id == interaction.channel_id:
        return True
    if not place.server_id:
        return stored.match.side_of(user.id) is not None
    # A private thread's members are unknown from outside it.
    if place.is_private_thread or guild is None or guild.id != place.server_id:
        return False
    channel = guild.get_channel(place.parent_id or place.channel_id)
    # Discord hides who can see a channel that the bot itself cannot.
    if channel is None or not channel.permissions_for(guild.me).view_channel:
        return stored.match.side_of(user.id) is not None
    return isinstance(user, discord.Member) and channel.permissions_for(user).view_channel


def _to_post_boards(place: Place) -> tuple[str, ...]:
    send = "send_messages_in_threads" if place.parent_id else "send_messages"
    return "view_channel", send, "attach_files"


def _missing(granted: discord.Permissions, needed: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in needed if not getattr(granted, name))
