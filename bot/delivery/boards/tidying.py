"""Cosmetic work: old boards, expired challenges, dead buttons, and threads' titles and archiving.

No board ever waits for it. An old board is stored until it has been tidied away, so a kill leaves
none behind.
"""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord
from cachetools import TTLCache

from bot.delivery.sending.channel import Channel
from bot.delivery.sending.render_pool import render_in_loop
from bot.delivery.sending.requests import NETWORK_ERRORS, UNKNOWN_MESSAGE, reach_shown_by
from bot.delivery.sending.threads import THREAD_IS_ARCHIVED, archive_if_own, reopen
from bot.delivery.thread_titles import retitle
from bot.messages.games.challenge import expired
from bot.messages.games.old_boards import kept_board, shrunk_board
from bot.messages.message import Message
from bot.models.errors import UnreadableGame
from bot.models.games.challenge import Challenge
from bot.models.games.play_log import LoggedPlay
from bot.models.games.posted_board import OldBoard
from bot.models.games.stored_game import StoredGame
from bot.models.reach import Reach
from bot.models.terms import DAY
from bot.services.services import Services
from bot.services.tasks import BackgroundTasks
from bot.storage import stale_titles
from bot.storage.games import challenges, finished_threads, games, old_boards

log = logging.getLogger(__name__)

REST_SECONDS = 10.0  # A channel is left alone this long after Discord has failed there.


class Tidier:
    """Works through each channel by itself, one request at a time."""

    def __init__(self, client: discord.Client, services: Services, tasks: BackgroundTasks) -> None:
        self._client, self._services, self._tasks = client, services, tasks
        self._resting: TTLCache[int, None] = TTLCache(100_000, REST_SECONDS)

    def start(self, channel_id: int) -> bool:
        """Begin on a channel. Returns False if it is being tidied already, or is resting."""
        if channel_id in self._resting:
            return False
        return self._tasks.start_once(("tidy", channel_id), partial(self._tidy, channel_id))

    def remove_controls(self, channel_id: int, message_id: int) -> None:
        """Take dead controls off a message that is staying, if Discord allows it."""

        async def remove() -> None:
            with suppress(*NETWORK_ERRORS):
                await self._channel(channel_id).remove_controls(message_id)

        self._tasks.start_once(("controls", message_id), remove)

    async def _tidy(self, channel_id: int) -> None:
        try:
            while await self._tidy_old_board(channel_id) or await self._tidy_challenge(channel_id):
                pass
            await self._retitle_if_stale(channel_id)
            await self._archive_if_due(channel_id)
        except Exception as error:
            self._resting[channel_id] = None
            if not isinstance(error, NETWORK_ERRORS):
                raise
            log.warning("Tidying channel %d will go on later: %r", channel_id, error)

    async def _tidy_old_board(self, channel_id: int) -> bool:
        """Deal with one old board. Returns False if there was none."""
        db = self._services.db
        if (old := await old_boards.oldest_in(db, channel_id)) is None:
            return False
        if await _tried(self._retire(self._channel(channel_id), old)) is Reach.CLOSED:
            await old_boards.set_postponed(db, channel_id, is_postponed=True)
        else:
            await old_boards.remove(db, channel_id, old.message_id)
        return True

    async def _tidy_challenge(self, channel_id: int) -> bool:
        """Mark one challenge as expired. Returns False if there was none."""
        db, now = self._services.db, self._services.clock.now()
        if (challenge := await challenges.expired_in(db, channel_id, now)) is None:
            return False
        message_id = challenge.message_id if challenge.place.policy.can_post else None
        if message_id and await _is_shut(self._show_expired(challenge, message_id)):
            await challenges.postpone_expired(db, challenge.id, now + DAY)
        else:
            await challenges.remove_expired(db, challenge)
        return True

    async def _show_expired(self, challenge: Challenge, message_id: int) -> None:
        channel = self._channel(challenge.place.channel_id)
        try:
            await channel.edit(message_id, expired(challenge))
        except discord.HTTPException as error:
            if error.code != THREAD_IS_ARCHIVED:
                raise
            await finished_threads.archive_again(self._services.db, challenge.place)
            await reopen(self._client, challenge.place.channel_id)
            await channel.edit(message_id, expired(challenge))

    async def _retitle_if_stale(self, channel_id: int) -> None:
        db, now = self._services.db, self._services.clock.now()
        if (stale := await stale_titles.get(db, channel_id, now)) is None:
            return
        if await _is_shut(retitle(self._client, db, stale.stored_id)):
            await stale_titles.postpone(db, stale, now + DAY)
        else:
            await stale_titles.remove(db, stale)

    async def _archive_if_due(self, channel_id: int) -> None:
        db = self._services.db
        if await finished_threads.is_due(db, channel_id, self._services.clock.now()):
            if not await games.is_busy(db, channel_id):
                await _tried(archive_if_own(self._client, channel_id))
            await finished_threads.remove(db, channel_id)

    async def _retire(self, channel: Channel, old: OldBoard) -> None:
        """Delete an old board, or keep it as a record, or else shrink it to a line."""
        db = self._services.db
        settings = await old_boards.settings_for(db, old)
        if settings is None:
            return None

        async def rewrite(make: Callable[[StoredGame, list[LoggedPlay], int], Message]) -> None:
            if stored := await games.get(db, old.stored_id):
                plays = await games.log_of(db, stored.id)
                message = await render_in_loop(make, stored, plays, old.play_count)
                await channel.edit(old.message_id, message)

        try:
            if not settings.remove_old_boards:
                return await rewrite(kept_board)
            if not old.is_replied_to:
                return await channel.delete(old.message_id)
        except discord.HTTPException as error:
            if reach_shown_by(error) is not Reach.ANSWERS_ONLY:
                raise
        return await rewrite(shrunk_board)

    def _channel(self, channel_id: int) -> Channel:
        return Channel(self._client, channel_id, self._services.generation)


async def _is_shut(edit: Awaitable[object]) -> bool:
    """Make an edit. True if its channel is locked or hidden, and so may take it another day."""
    try:
        await edit
    except (discord.NotFound, UnreadableGame):
        pass
    except discord.HTTPException as error:
        if reach_shown_by(error) is Reach.UNKNOWN:
            raise
        return True
    return False


async def _tried(request: Awaitable[object]) -> Reach:
    """Do a piece of work, and return what it showed of the channel. A passing fault is raised."""
    try:
        await request
    except UnreadableGame:
        pass
    except discord.HTTPException as error:
        if error.code != UNKNOWN_MESSAGE and reach_shown_by(error) is Reach.UNKNOWN:
            raise
        return reach_shown_by(error)
    return Reach.OPEN
