"""Boards in a channel that the bot can post in: sent once, however many tries that takes."""

import hashlib
from dataclasses import replace

import discord

from bot.delivery.boards.destinations import (
    AnswerDestination,
    ChannelDestination,
    Destination,
    Posted,
)
from bot.delivery.boards.forms import BoardForms
from bot.delivery.boards.rollback_check import RollbackCheck
from bot.delivery.boards.tidying import Tidier
from bot.delivery.boards.unrecorded import Unrecorded, find_unrecorded
from bot.delivery.interactions.limits import may_answer_publicly
from bot.delivery.interactions.permissions import fetch_reach, reach_of
from bot.delivery.interactions.reply import Reply
from bot.delivery.sending.channel import Channel
from bot.delivery.sending.requests import attempt, reach_shown_by
from bot.messages.message import Message
from bot.models.games.no_shows import must_show_up
from bot.models.games.posted_board import OldBoard
from bot.models.games.stored_game import StoredGame
from bot.models.reach import Reach
from bot.services.games import shown_boards, turns
from bot.services.games.changes import bring_up_to_date
from bot.services.games.clocks import deadlines
from bot.services.locks import lock_on
from bot.services.services import Services
from bot.storage.games import games, old_boards


class ChannelPresenter:
    """The presenter of a server's channels and threads, and of direct messages with the bot."""

    def __init__(
        self, client: discord.Client, services: Services, forms: BoardForms, tidier: Tidier
    ) -> None:
        self._client, self._services, self._forms, self._tidier = client, services, forms, tidier
        self.rollback = RollbackCheck(client, services)
        self.in_doubt: set[int] = set()  # These games may have a message whose id was not stored.

    async def show(self, stored: StoredGame, reply: Reply | None) -> bool:
        if await self.rollback.run_if_due(stored, reply):
            self.in_doubt.discard(stored.id)  # What is there was posted for lost turns.
            checked = await games.get(self._services.db, stored.id)
            if checked is None or checked.awaits_computer:
                return False
            stored = await deadlines.call_if_owed(self._services, checked)
        try:
            await self._send(stored, reply)
        except Exception:
            self.in_doubt.add(stored.id)
            raise
        self.in_doubt.discard(stored.id)
        return True

    async def bring_back(self, stored: StoredGame, reply: Reply) -> bool:
        is_mover = not stored.outcome and stored.mover.id == reply.user_id
        is_here = stored.channel_id == reply.channel_id
        if not (is_here and (stored.is_paused or (is_mover and may_answer_publicly(reply)))):
            return False
        await turns.repost_board(self._services, stored.id, reply.user_id)
        return True

    async def catch_up(self, stored: StoredGame, reply: Reply) -> bool:
        tapped, board_id = reply.interaction.message, stored.board.message_id or 0
        if tapped is None or not reply.place.policy.can_post:
            return False
        if not stored.outcome and await self._shows_lost_turns(stored, reply):
            return True
        if not stored.outcome and must_show_up(stored):  # Even a refused tap shows who has come.
            await turns.note_presence(self._services, stored.id, reply.user_id)
        if tapped.id < board_id and reply.tapped_board:
            self._tidier.remove_controls(reply.channel_id, tapped.id)
        if reply.is_withdrawn_control and stored.match.side_of(reply.user_id):
            await turns.repost_board(self._services, stored.id, reply.user_id)
            return True
        return False

    async def close_panel(self, stored: StoredGame, reply: Reply, note: str = "") -> None:
        await (reply.update(Message(note)) if note else reply.delete_tapped())

    async def edit_in_place_of_post(self, stored_id: int) -> None:
        """Have the old board tell of the pause or the ending, where a new one has been refused."""
        stored = await games.get(self._services.db, stored_id)
        if stored and stored.is_refused and stored.board.message_id:
            channel = Channel(self._client, stored.channel_id, self._services.generation)
            message_id, board = stored.board.message_id, await self._forms.draw(stored)
            if await attempt(channel.edit(message_id, board)) is None:  # It may not attach files.
                await attempt(channel.edit(message_id, board.without_uploads()))

    async def _shows_lost_turns(self, stored: StoredGame, reply: Reply) -> bool:
        async with lock_on(("boards", stored.channel_id)):
            went_back = await self.rollback.judge_tapped(stored.id, reply)
        if went_back and (current := await games.get(self._services.db, stored.id)):
            await bring_up_to_date(self._services, current)
        return went_back

    async def _send(self, stored: StoredGame, reply: Reply | None) -> None:
        channel = Channel(self._client, stored.channel_id, self._services.generation)
        destination: Destination = ChannelDestination(channel)
        if reply:
            destination = AnswerDestination(reply, otherwise=destination)
        found = await self._look_for_unrecorded(stored, channel, reply)
        if not stored.board.is_opening_shown:
            if not found.has_opening:
                await self._show_opening(stored, destination)
            await shown_boards.opening_accepted(self._services, stored)
        if found.current_board_id:
            posted = Posted(found.current_board_id)
        else:
            posted = await self._show_board(stored, destination, reply)
        await shown_boards.board_accepted(
            self._services,
            stored,
            posted.message_id,
            reach=posted.reach,
            replies_to_id=posted.replies_to_id,
        )
        if stored.board.message_id not in (None, posted.message_id):
            self._tidier.start(stored.channel_id)
        if reply and posted.reach is not Reach.OPEN:
            await self._correct_time(stored, reply, posted.message_id)

    async def _correct_time(self, shown: StoredGame, reply: Reply, message_id: int) -> None:
        """Have an answer's board say what a channel that refuses the bot means for its clock."""
        stored = await games.get(self._services.db, shown.id)
        if stored is None or stored.outcome or stored.board.message_id != message_id:
            return
        if stored.is_refused or stored.clock.is_unreminded != shown.clock.is_unreminded:
            await reply.edit_by_token(await self._forms.draw(stored), message_id)

    async def _show_opening(self, stored: StoredGame, destination: Destination) -> None:
        message, challenge_id = self._forms.opening(stored), stored.board.challenge_message_id
        if not (challenge_id and await destination.edit(challenge_id, message)):
            await destination.post(message, nonce=self._nonce(stored, "opening"))

    async def _show_board(
        self, stored: StoredGame, destination: Destination, reply: Reply | None
    ) -> Posted:
        board, as_drawn = stored.board, stored
        if reply and not stored.outcome and await self._is_closed(stored, reply):
            as_drawn = replace(stored, board=replace(board, retry_at=None))  # It is paused.
        message = await self._forms.draw(as_drawn)
        # In mid-turn the board stays under the player's finger, even if the chat has moved on.
        has_turn_passed = stored.play_count != board.shown_play_count
        is_buried = has_turn_passed and reply and reply.last_message_id > (board.message_id or 0)
        edited_id = None if board.needs_new_message or is_buried else board.message_id
        if edited_id and (posted := await destination.edit(edited_id, message)):
            return posted
        nonce = self._nonce(stored, f"{stored.version}:{board.message_id}")
        return await destination.post(message, nonce=nonce)

    async def _is_closed(self, stored: StoredGame, reply: Reply) -> bool:
        """True if the bot cannot see the channel. Of a private thread, it has to ask."""
        if reply.place.is_private_thread and stored.board.paused_at is not None:
            return await fetch_reach(self._client, stored.channel_id) is Reach.CLOSED
        return reach_of(reply) is Reach.CLOSED

    async def _look_for_unrecorded(
        self, stored: StoredGame, channel: Channel, reply: Reply | None
    ) -> Unrecorded:
        """Find what an interrupted try posted, and note any outdated board among it."""
        if stored.id not in self.in_doubt:
            return Unrecorded()
        messages = [reply.interaction.message] if reply and reply.interaction.message else []
        try:
            messages += await channel.own_messages_after(stored.board.message_id or 0)
        except discord.HTTPException as error:
            if reach_shown_by(error) is Reach.UNKNOWN or not reply:
                raise
        found = find_unrecorded(stored, messages, self._services.generation)
        old = OldBoard(message_id=0, stored_id=stored.id, play_count=stored.board.shown_play_count)
        for message_id in found.old_board_ids:
            await old_boards.add(
                self._services.db, stored.channel_id, replace(old, message_id=message_id)
            )
        return found

    def _nonce(self, stored: StoredGame, subject: str) -> str:
        key = f"{stored.dice.seed_hash}:{stored.id}:{self._services.generation}:{subject}"
        return hashlib.sha256(key.encode()).hexdigest()[:25]
