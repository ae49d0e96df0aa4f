"""Posting a channel's announcements, in order. One that the channel refuses is dropped."""

import logging

import discord

from bot.delivery.channel import Channel
from bot.delivery.direct_messages import send_direct_message
from bot.delivery.permissions import is_seen_by_all_readers
from bot.delivery.render_pool import render_long_job
from bot.delivery.requests import NETWORK_ERRORS, reach_shown_by
from bot.messages import club
from bot.messages.message import Message
from bot.messages.tournament import announcement
from bot.models.announcement import Announcement, AnnouncementKind
from bot.models.reach import Reach
from bot.services.progress import RETRY_SECONDS
from bot.services.services import Services
from bot.storage import announcements, games, ratings, servers, tournaments
from bot.text.translations import public_translations
from engine.rules import Rules

log = logging.getLogger(__name__)


async def post_announcements(client: discord.Client, services: Services, channel_id: int) -> None:
    """Post all that wait for this channel. After a passing fault, the rest are left for a while."""
    db, channel = services.db, Channel(client, channel_id, services.generation)
    await announcements.postpone(db, channel_id, services.clock.now() + RETRY_SECONDS)
    while found := await announcements.oldest_in(db, channel_id):
        guild = client.get_guild(found.place.server_id)
        if guild and guild.unavailable:
            return
        if message := await _worded(services, guild, found):
            try:
                await channel.post(message, nonce=f"a{found.id}{services.generation}")
            except NETWORK_ERRORS as error:
                log.warning("No announcement in channel %d: %r", channel_id, error)
                if reach_shown_by(error) is Reach.UNKNOWN:
                    return
                if found.kind is AnnouncementKind.TROUBLE and message.pings:
                    await send_direct_message(client, services, message.pings[0], message)
        await announcements.remove(db, found.id)


async def _worded(
    services: Services, guild: discord.Guild | None, found: Announcement
) -> Message | None:
    """None if its subject has been erased, or is not for this channel's readers."""
    db, place = services.db, found.place
    if found.kind is AnnouncementKind.MATCH:
        last = await games.get(db, found.subject)
        if last and guild and is_seen_by_all_readers(guild, last.match.place, place.channel_id):
            return club.result_line(last)
        return None
    if found.kind is AnnouncementKind.SEASON:
        season, limit = found.subject, len(club.MEDALS)
        leaders = {
            rules: await ratings.leaders(
                db, place.server_id, rules, past_season=season, limit=limit
            )
            for rules in Rules
        }
        settings = await servers.settings_of(db, place.server_id)
        return club.season_closed(season, leaders, public_translations(place, settings))
    if (tournament := await tournaments.get(db, found.subject)) is None:
        return None
    ends = services.clock.unix_time_at(tournament.check_in_ends or 0)
    return await render_long_job(announcement, found, tournament, check_in_ends=ends)
