"""What the bot may do in a channel."""

from collections.abc import Iterable

import discord

from bot.delivery.interactions.reply import Reply
from bot.delivery.sending.requests import NETWORK_ERRORS, limited, reach_shown_by
from bot.models.errors import Refusal
from bot.models.place import Place
from bot.models.reach import Reach
from bot.models.refusals.challenges import ChallengeRefusal
from bot.models.refusals.tournaments import TournamentRefusal
from bot.text.errors import PERMISSIONS

WANTED_PERMISSIONS = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
_TO_OPEN_A_THREAD = ("read_message_history", "create_public_threads", "send_messages_in_threads")


def missing_from(granted: discord.Permissions, needed: Iterable[str]) -> tuple[str, ...]:
    """The names of the permissions that are needed and not granted."""
    return tuple(name for name in needed if not getattr(granted, name))


def invite_link(application_id: int) -> str:
    """The address that adds the bot to a server, with every permission that it can use."""
    return discord.utils.oauth_url(application_id, permissions=WANTED_PERMISSIONS)


async def require_membership(reply: Reply) -> None:
    """Raise Refusal where commands arrive but the bot itself has not been let in."""
    client = reply.interaction.client
    if reply.server_id and client.get_guild(reply.server_id) is None:
        raise Refusal(
            ChallengeRefusal.BOT_NOT_IN_SERVER, link=invite_link(client.application_id or 0)
        )
    is_private = reply.place.is_private_thread
    if is_private and await fetch_reach(client, reply.channel_id) is Reach.CLOSED:
        raise Refusal(ChallengeRefusal.BOT_NOT_IN_THREAD)


def require_tournament_channel(reply: Reply) -> None:
    """Raise Refusal unless the bot can post here, and open threads and play in them."""
    if not isinstance(reply.interaction.channel, discord.TextChannel):
        raise Refusal(TournamentRefusal.TEXT_CHANNEL_ONLY)
    if missing := missing_from(reply.interaction.app_permissions, PERMISSIONS):
        raise Refusal(ChallengeRefusal.MISSING_PERMISSIONS, permissions=missing)


def require_public_answers(reply: Reply) -> None:
    """Raise Refusal in a server without the bot, if Discord hides this user's answers from it."""
    if reply.interaction.guild_id and not reply.interaction.permissions.use_external_apps:
        raise Refusal(ChallengeRefusal.ANSWERS_ARE_PRIVATE)


def require_boards_in(channel: discord.abc.GuildChannel, place: Place) -> None:
    """Raise Refusal unless the bot can post boards in a channel, or in a thread under it."""
    if missing := missing_from(channel.permissions_for(channel.guild.me), _to_post_boards(place)):
        raise Refusal(ChallengeRefusal.MISSING_PERMISSIONS, permissions=missing)


def can_open_threads(channel: discord.abc.GuildChannel) -> bool:
    """True if the bot may open a thread under this channel, and post in it."""
    return not missing_from(channel.permissions_for(channel.guild.me), _TO_OPEN_A_THREAD)


def needs_thread(reply: Reply, *, is_busy: bool, is_wanted: bool, has_right: bool) -> bool:
    """True if a new game must go in a thread. Raises Refusal if it can go nowhere.

    `has_right` says whether the person could have opened a thread for themselves.
    """
    granted = reply.interaction.app_permissions
    can_move = isinstance(reply.interaction.channel, discord.TextChannel)
    if can_move and is_wanted and not has_right:
        raise Refusal(ChallengeRefusal.NO_RIGHT_TO_THREAD)
    moves = can_move and has_right and (is_busy or is_wanted)
    if is_busy and not (moves and (is_wanted or not missing_from(granted, _TO_OPEN_A_THREAD))):
        raise Refusal(ChallengeRefusal.CHANNEL_BUSY)
    needed = (*_to_post_boards(reply.place), "embed_links", *(_TO_OPEN_A_THREAD if moves else ()))
    if reply.server_id and (missing := missing_from(granted, needed)):
        raise Refusal(ChallengeRefusal.MISSING_PERMISSIONS, permissions=missing)
    return moves


def reach_with(granted: discord.Permissions, place: Place) -> Reach:
    """What these permissions let the bot do there. For a thread, they are its parent's."""
    if not granted.view_channel:
        return Reach.CLOSED
    return Reach.ANSWERS_ONLY if missing_from(granted, _to_post_boards(place)) else Reach.OPEN


def reach_of(reply: Reply) -> Reach:
    """What an interaction says that the bot can do in its channel."""
    if not reply.interaction.guild_id:
        return Reach.OPEN
    if reply.interaction.client.get_guild(reply.interaction.guild_id) is None:
        return Reach.CLOSED
    return reach_with(reply.interaction.app_permissions, reply.place)


async def fetch_reach(client: discord.Client, channel_id: int) -> Reach:
    """Ask Discord whether a channel is OPEN or CLOSED. The answer may be UNKNOWN."""
    try:
        channel = await limited(client.fetch_channel(channel_id))
    except NETWORK_ERRORS as error:
        return Reach.UNKNOWN if reach_shown_by(error) is Reach.UNKNOWN else Reach.CLOSED
    return Reach.CLOSED if isinstance(channel, discord.Thread) and channel.locked else Reach.OPEN


def _to_post_boards(place: Place) -> tuple[str, ...]:
    send = "send_messages_in_threads" if place.parent_id else "send_messages"
    return "view_channel", send, "attach_files"
