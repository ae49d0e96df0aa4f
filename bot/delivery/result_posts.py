"""Posting the results channel's lines, and editing a line or a last board whose result changed."""

import hashlib
import logging
from dataclasses import replace

import discord

from bot.delivery.boards.forms import BoardForms
from bot.delivery.interactions.visibility import is_seen_by_all_readers
from bot.delivery.sending.channel import Channel
from bot.delivery.sending.requests import (
    NETWORK_ERRORS,
    UNKNOWN_MESSAGE,
    is_about_the_message,
    reach_shown_by,
)
from bot.delivery.sending.threads import THREAD_IS_ARCHIVED, reopen
from bot.messages.clubs.results import ResultLine, award_line, match_line, voided_note
from bot.messages.message import MAX_CONTENT, Message
from bot.models.clubs.result_post import Attempt, AwardLine, LastBoard, MatchLine, ResultPost
from bot.models.errors import UnreadableGame
from bot.models.games.stored_game import StoredGame
from bot.models.place import Place
from bot.models.reach import Reach
from bot.models.terms import DAY
from bot.services.games.progress import RETRY_SECONDS
from bot.services.games.transaction import game_transaction
from bot.services.services import Services
from bot.storage.clubs import result_posts, tournaments
from bot.storage.games import games
from bot.text.translations import public_translations
from rendering.names import shortened

log = logging.getLogger(__name__)


class ResultPoster:
    """Sends one channel what it is owed. A closed channel is tried again daily."""

    def __init__(self, client: discord.Client, services: Services, channel_id: int) -> None:
        self._client, self._services, self._db = client, services, services.db
        self._channel_id = channel_id
        self._channel = Channel(client, channel_id, services.generation)

    async def catch_up(self) -> None:
        """Send all that is due. After a passing fault, the rest are left for a while."""
        now = self._services.clock.now()
        due = await result_posts.take_due(
            self._db, self._channel_id, now, retry_at=now + RETRY_SECONDS
        )
        for post in due:
            try:
                if isinstance(post.subject, LastBoard):
                    await self._update_board(post, post.subject)
                else:
                    await self._update_line(post, post.subject)
            except (*NETWORK_ERRORS, UnreadableGame) as error:
                log.warning("A result in channel %d was not told: %r", self._channel_id, error)
                is_deleted = getattr(error, "code", None) == UNKNOWN_MESSAGE
                is_final = isinstance(error, discord.NotFound | UnreadableGame)
                if not (is_final or is_about_the_message(error)):
                    if reach_shown_by(error) is not Reach.UNKNOWN:
                        await result_posts.postpone(self._db, self._channel_id, now + DAY)
                    return
                await result_posts.settle(self._db, post, None if is_deleted else post.message_id)

    async def _update_board(self, post: ResultPost, board: LastBoard) -> None:
        stored = await games.get(self._db, board.stored_id)
        if stored and stored.is_owed_a_board and not stored.is_refused:
            return  # The board that is on its way may have been drawn before the change.
        if stored and stored.board.message_id and not stored.is_refused:
            message = await self._redrawn(stored)
            try:
                await self._channel.edit(stored.board.message_id, message)
            except discord.HTTPException as error:
                if error.code != THREAD_IS_ARCHIVED:
                    raise
                await self._reopen(stored.match.place)
                await self._channel.edit(stored.board.message_id, message)
        await result_posts.settle(self._db, post, None)

    async def _redrawn(self, stored: StoredGame) -> Message:
        """A last board. One that gives a match's score first names any other game that is void."""
        board, match = await BoardForms(self._services).draw(stored, is_old=True), stored.match
        finished = await games.finished_of_match(self._db, match.id)
        earlier = [each for each in finished if each.id < stored.id]
        note = voided_note(earlier, public_translations(match.place, match.settings))
        return replace(board, content=shortened(f"{note}\n{board.content}".lstrip(), MAX_CONTENT))

    async def _reopen(self, thread: Place) -> None:
        """Open an archived thread, since nothing in one can be edited. It is archived again."""
        async with game_transaction(self._services, channel_id=thread.channel_id) as change:
            if not await games.is_busy(change.tx, thread.channel_id):
                await change.archive_later(thread)
        await reopen(self._client, thread.channel_id)

    async def _update_line(self, post: ResultPost, subject: MatchLine | AwardLine) -> None:
        guild = self._client.get_guild(post.server_id)
        if guild and guild.unavailable:
            return
        message_id = post.message_id or await self._find_unrecorded(post)
        if worded := await self._worded(subject):
            line, played_in = worded
            if message_id:
                await self._channel.edit(message_id, Message(line.text))
            elif (
                line.has_result
                and guild
                and is_seen_by_all_readers(guild, played_in, self._channel_id)
            ):
                message_id = await self._post(post, Message(line.text))
        await result_posts.settle(self._db, post, message_id)

    async def _worded(self, subject: MatchLine | AwardLine) -> tuple[ResultLine, Place] | None:
        """A line, and the place that it tells of. None means that its subject has been erased."""
        if isinstance(subject, AwardLine):
            tournament = await tournaments.get(self._db, subject.tournament_id)
            return (award_line(subject, tournament), tournament.place) if tournament else None
        if (last := await games.get(self._db, subject.stored_id)) is None:
            return None
        match = last.match
        tournament = await tournaments.get(self._db, match.tournament_id or 0)
        finished = await games.finished_of_match(self._db, match.id)
        return match_line(finished or [last], tournament), match.place

    async def _post(self, post: ResultPost, message: Message) -> int:
        attempt = Attempt(int(self._services.clock.unix_time()), _digest(message.content))
        await result_posts.note_attempt(self._db, post, attempt)
        nonce = f"r{post.id}{self._services.generation}"
        message_id = await self._channel.post(message, nonce=nonce)
        if post.attempt:  # A repeated nonce gives back the older message as it was.
            await self._channel.edit(message_id, message)
        return message_id

    async def _find_unrecorded(self, post: ResultPost) -> int | None:
        """The id of the line, if an earlier try posted it."""
        if post.attempt is None:
            return None
        since, digest = post.attempt
        return await self._channel.find_posted(
            lambda it: _digest(it.content) == digest, since=since
        )


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
