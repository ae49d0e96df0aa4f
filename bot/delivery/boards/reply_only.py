"""Boards in reply-only places. No request goes to the channel, and each is tried only once.

A board that fails is still owed, and the next tap on any of the game's messages brings it. A posted
board can be changed only by the token of an interaction that tapped or posted it, for 15 minutes.
"""

from cachetools import TTLCache

from bot.delivery.boards.forms import BoardForms
from bot.delivery.interactions.limits import may_answer_publicly
from bot.delivery.interactions.reply import Reply
from bot.messages.actions import Confirm
from bot.messages.games.game_board import kept_private
from bot.messages.games.old_boards import replaced_board
from bot.messages.message import Message
from bot.models.games.stored_game import StoredGame
from bot.services.games import shown_boards, turns
from bot.services.games.changes import bring_up_to_date
from bot.services.services import Services
from bot.storage.games import games

_DOUBLE_TAP_SECONDS = 5
_TOKEN_SECONDS = 14 * 60


class ReplyOnlyPresenter:
    """The presenter of places where the bot can post only in reply to a command or a tap."""

    def __init__(self, services: Services, forms: BoardForms) -> None:
        self._services, self._forms, self._draw = services, forms, forms.draw
        self._just_replaced: TTLCache[int, None] = TTLCache(10_000, _DOUBLE_TAP_SECONDS)
        self._tokens: TTLCache[int, Reply] = TTLCache(10_000, _TOKEN_SECONDS)  # by message id

    def keep_token(self, reply: Reply) -> None:
        """Remember a tap on a board, so that the board can be changed from elsewhere."""
        if reply.has_token and not reply.place.policy.can_post and reply.tapped_board:
            self._tokens[reply.tapped_message_id or 0] = reply

    async def show(self, stored: StoredGame, reply: Reply | None) -> bool:
        if reply is None:
            return await self._show_in_place(stored)
        is_opened = stored.board.is_opening_shown or await self._show_opening(stored, reply)
        message_id = await self._show_board(stored, reply) if is_opened else None
        if message_id:
            await shown_boards.board_accepted(self._services, stored, message_id)
        elif reply.was_made_private:
            await reply.private(kept_private(stored, reply.translations))
        else:
            self._forms.note_failure(stored)
        return message_id is not None

    async def show_if_erased(self, ended: StoredGame, reply: Reply | None) -> None:
        """Show the end of a game that has lost its channel, since one of its players was erased."""
        stored = await games.get(self._services.db, ended.id)
        if stored and stored.policy.has_channel:
            return
        in_place = await self._draw(stored) if stored else replaced_board(ended)
        if stored and reply and await reply.public(in_place):
            in_place = replaced_board(ended)
        await self._edit(ended.board.message_id, in_place)

    async def bring_back(self, stored: StoredGame, reply: Reply) -> bool:
        if stored.channel_id != reply.channel_id:
            return False
        if stored.is_owed_a_board:
            await bring_up_to_date(self._services, stored)
        elif stored.match.side_of(reply.user_id) and may_answer_publicly(reply):
            await turns.repost_board(self._services, stored.id, reply.user_id)
        else:
            return False
        return True

    async def catch_up(self, stored: StoredGame, reply: Reply) -> bool:
        if not (
            stored.match.side_of(reply.user_id) and (reply.action or reply.is_withdrawn_control)
        ):
            return False
        tapped, tapped_id = reply.tapped_board, reply.tapped_message_id
        if stored.is_owed_a_board:
            await bring_up_to_date(self._services, stored)
        elif tapped_id in self._just_replaced:
            pass
        elif reply.is_on_private_message or tapped == Confirm(stored.id, stored.version):
            return False
        elif tapped:
            await reply.edit_by_token(await self._draw(stored))
        elif stored.outcome:
            return False
        else:
            await turns.repost_board(self._services, stored.id, reply.user_id)
        return True

    async def close_panel(self, stored: StoredGame, reply: Reply, note: str = "") -> None:
        """Take the panel away last, so that the first answer is kept for the board."""
        if note and stored.channel_id != reply.channel_id:
            await reply.update(Message(note))
        else:
            reply.delete_tapped_last()

    async def _show_in_place(self, stored: StoredGame) -> bool:
        """Show a change that was made from elsewhere, if a token lasts and nobody needs calling."""
        board_id = stored.board.message_id
        if not board_id or (stored.board.needs_new_message and not stored.outcome):
            return False
        if is_shown := await self._edit(board_id, await self._draw(stored)):
            await shown_boards.board_accepted(self._services, stored, board_id)
        return is_shown

    async def _show_opening(self, stored: StoredGame, reply: Reply) -> bool:
        message, challenge_id = self._forms.opening(stored), stored.board.challenge_message_id
        if challenge_id and challenge_id == reply.tapped_message_id:
            is_shown = await reply.edit_by_token(message)
        else:
            is_shown = bool(await reply.public(message))
        if is_shown:
            await shown_boards.opening_accepted(self._services, stored)
        return is_shown

    async def _show_board(self, stored: StoredGame, reply: Reply) -> int | None:
        message, tapped = await self._draw(stored), reply.tapped_board
        tapped_id = reply.tapped_message_id if tapped and tapped.stored_id == stored.id else None
        board = stored.board
        # The tapped board may be the very one that was owed, with only its id lost to a kill.
        is_new = not board.needs_new_message or (tapped_id or 0) > (board.message_id or 0)
        if tapped_id and tapped and is_new and tapped.version >= board.repost_version:
            return tapped_id if await reply.edit_by_token(message) else None
        if message_id := await reply.public(message):
            self._tokens[message_id] = reply
            if tapped_id:
                self._just_replaced[tapped_id] = None
                await reply.edit_by_token(replaced_board(stored))
            if board.message_id != tapped_id:
                await self._edit(board.message_id, replaced_board(stored))
            return message_id
        # An edit lets the game go on. It pings nobody, so it starts no clock but the tapper's own.
        is_edited = tapped_id and not reply.is_unsure and await reply.edit_by_token(message)
        is_uncalled = stored.game.side in board.pings and stored.mover.id != reply.user_id
        return tapped_id if is_edited and (stored.outcome or not is_uncalled) else None

    async def _edit(self, message_id: int | None, message: Message) -> bool:
        """Replace a board by a token that was kept. Returns False if there is none that works."""
        if message_id is None or (holder := self._tokens.get(message_id)) is None:
            return False
        return await holder.edit_by_token(message, message_id)
