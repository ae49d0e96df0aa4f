"""Showing each channel what has been committed, in order, however many tries it takes."""

import logging
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial

import discord

from bot import metrics
from bot.delivery.boards.forms import BoardForms
from bot.delivery.boards.in_channel import ChannelPresenter
from bot.delivery.boards.practice import PracticePresenter
from bot.delivery.boards.presenter import Presenter
from bot.delivery.boards.reply_only import ReplyOnlyPresenter
from bot.delivery.boards.tidying import Tidier
from bot.delivery.interactions.reply import Reply
from bot.delivery.interactions.visibility import sides_shut_out
from bot.delivery.sending.requests import NETWORK_ERRORS, is_about_the_message, reach_shown_by
from bot.models.errors import GameChanged, Refusal, StorageError, UnreadableGame
from bot.models.games.stored_game import StoredGame
from bot.models.place import PlaceKind
from bot.models.reach import Reach
from bot.services.games import shown_boards
from bot.services.games.agreed_finish import is_worth_judging, judge
from bot.services.games.clocks import deadlines, hidden_games, time_away
from bot.services.games.meant_game import Asker, game_meant
from bot.services.locks import lock_on
from bot.services.services import Services
from bot.services.tasks import BackgroundTasks
from bot.storage import schedule
from bot.storage.games import games

log = logging.getLogger(__name__)


@dataclass
class HeldBoard:
    """The changes that a handler has made, whose boards wait so that one can be its answer."""

    reply: Reply
    is_owed: bool = False
    in_channel: StoredGame | None = None  # This is its last change in its own channel.
    private: StoredGame | None = None  # This is its last change to a game with no channel.


_held: ContextVar[HeldBoard | None] = ContextVar("held", default=None)


class BoardDelivery:
    """The listener that hands each committed change to its presenter, so that no handler has to."""

    def __init__(self, client: discord.Client, services: Services, tasks: BackgroundTasks) -> None:
        self._services, self._tasks = services, tasks
        self.tidier, self._forms = Tidier(client, services, tasks), BoardForms(services)
        self._in_channel = ChannelPresenter(client, services, self._forms, self.tidier)
        self._reply_only = ReplyOnlyPresenter(services, self._forms)
        self._ask_who_is_shut_out = partial(sides_shut_out, client)
        self._committed: dict[int, StoredGame] = {}  # By channel, these need not be read back.
        self._presenters: dict[PlaceKind, Presenter] = {
            PlaceKind.SERVER: self._in_channel,
            PlaceKind.DIRECT_MESSAGE: self._in_channel,
            PlaceKind.REPLY_ONLY: self._reply_only,
            PlaceKind.ERASED: self._reply_only,
            PlaceKind.PRACTICE: PracticePresenter(services),
        }

    async def start(self) -> None:
        """Begin to listen for changes. A board that is owed already may have been posted."""
        await time_away.bring_back_lost_periods(self._services)
        await self._in_channel.rollback.list_games_if_reopened()
        self._in_channel.in_doubt = await shown_boards.retry_interrupted(self._services)
        self._services.change_listeners.append(self._on_change)

    def presenter_of(self, stored: StoredGame) -> Presenter:
        """The presenter of the place where this game is played."""
        return self._presenters[stored.match.place.kind]

    def hold_board_for(self, reply: Reply) -> HeldBoard:
        """Hold back the board of any change that this task makes in the reply's channel."""
        # Where nothing is retried, any tap is a chance to show a board that is owed.
        is_chance = reply.tapped_message_id is not None and not reply.place.policy.can_post
        _held.set(held := HeldBoard(reply, is_owed=is_chance))
        return held

    async def release(self, held: HeldBoard) -> None:
        """Show what a handler has changed, now that it has finished, and close its reply."""
        try:
            # Where the bot cannot read the channel, a tapped board is all that it has to go by.
            if not held.reply.place.policy.can_post and (tapped := held.reply.tapped_board):
                await self._in_channel.rollback.judge_tapped(tapped.stored_id, held.reply)
            if held.is_owed:
                await self._show_change(held.reply.channel_id, held.in_channel, held.reply)
            if held.private:
                await self.presenter_of(held.private).show(held.private, held.reply)
                self._start_judging(held.private)
        finally:
            await held.reply.close()
        self._reply_only.keep_token(held.reply)

    async def show_boards(self, channel_id: int, reply: Reply | None = None) -> None:
        """Show all that the channel has not seen, as the answer to `reply` if it can be."""
        async with lock_on(("boards", channel_id)):
            since, stored, db = self._services.clock.now(), None, self._services.db
            committed = self._committed.pop(channel_id, None)
            try:
                while stored := committed or await games.oldest_owed_a_board(db, channel_id):
                    committed = None
                    if stored.awaits_computer or (stored.is_refused and not stored.outcome):
                        return
                    stored = await deadlines.call_if_owed(self._services, stored)
                    if not await self.presenter_of(stored).show(stored, reply):
                        return
                    self._start_judging(stored)
                    self._start_checking_if_hidden(stored)
                    # Only an ending has a next game behind it, and only a board with no time left
                    # causes one. Any other change has its own turn at the lock.
                    if not stored.outcome and stored.clock.left_at(since):
                        return
            except Exception as error:
                await self._note_failure(channel_id, error, reply, tried=stored, since=since)

    async def catch_up(self, reply: Reply, stored_id: int | None) -> bool:
        """Answer a refused tap with its game's current board, if the tapper lacks that."""
        asker = Asker(reply.user_id, reply.place, stored_id=stored_id or 0)
        try:
            stored = await game_meant(self._services.db, asker)
        except Refusal:
            return False
        return await self.presenter_of(stored).catch_up(stored, reply)

    def _on_change(self, stored: StoredGame) -> None:
        held = _held.get()
        self._committed.pop(stored.channel_id, None)
        if not stored.policy.has_channel:
            if held:
                held.private = stored
        elif held and held.reply.channel_id == stored.channel_id:
            held.is_owed, held.in_channel = True, stored
            if _is_next_to_show(stored):
                self._committed[stored.channel_id] = stored
        else:
            self._tasks.start(self._show_change(stored.channel_id, stored, None))

    def _start_judging(self, shown: StoredGame) -> None:
        """Ask whether the game is decided. This follows the board, so that it cannot delay it."""
        if is_worth_judging(shown):
            self._tasks.start_once(("judge", shown.id), partial(judge, self._services, shown))

    def _start_checking_if_hidden(self, shown: StoredGame) -> None:
        """Ask who cannot see a new game, and again if the change may have come from that player."""
        is_new = shown.board.message_id is None and shown.policy.has_server
        if is_new or shown.board.hidden_from:
            check = hidden_games.check(self._services, shown.id, self._ask_who_is_shut_out)
            self._tasks.start(check)

    async def _show_change(
        self, channel_id: int, changed: StoredGame | None, reply: Reply | None
    ) -> None:
        await self.show_boards(channel_id, reply)
        if changed and changed.outcome and not changed.policy.can_post:
            await self._reply_only.show_if_erased(changed, reply)

    async def _note_failure(
        self,
        channel_id: int,
        error: Exception,
        reply: Reply | None,
        *,
        tried: StoredGame | None,
        since: float,
    ) -> None:
        metrics.UNDELIVERED.inc()
        is_bug = not isinstance(error, (*NETWORK_ERRORS, StorageError, GameChanged))
        reach = Reach.ANSWERS_ONLY if is_bug else reach_shown_by(error)
        is_rejected = is_about_the_message(error)
        is_passing = reach is Reach.UNKNOWN and not isinstance(error, StorageError)
        if tried and (is_rejected or is_passing):
            has_plainer = self._forms.note_failure(tried, is_certain=is_rejected)
            reach = Reach.UNKNOWN if has_plainer else reach
        plan = "will try again" if reach is Reach.UNKNOWN else "its game is paused"
        log.warning("No board for channel %d (%r): %s", channel_id, error, plan, exc_info=is_bug)
        with suppress(StorageError):  # The board is then still owed, which is what matters.
            if isinstance(error, UnreadableGame):
                await schedule.drop_unreadable(self._services.db, error.stored_id)
            await shown_boards.board_failed(
                self._services, channel_id, reach, tried=tried, since=since
            )
            if tried and reach is Reach.ANSWERS_ONLY and not (is_bug or is_rejected):
                await self._in_channel.edit_in_place_of_post(tried.id)
        if reply and not isinstance(error, StorageError):
            _ = reply.translations.gettext
            await reply.private(
                _("That is saved. The board is delayed, and will follow.")
                if reach is Reach.UNKNOWN
                else _(
                    "That is saved, but I cannot post in the game's channel. "
                    "Once I can, /board there brings it back."
                )
            )


def _is_next_to_show(committed: StoredGame) -> bool:
    """True if reading the channel's oldest owed game would give just what was committed.

    It may not if a board is on its way, an earlier game's last board is owed, the computer has
    played since, or an ending has erased a player.
    """
    return (
        committed.is_owed_a_board
        and committed.policy.can_post
        and committed.board.message_id is not None
        and not (committed.outcome or committed.awaits_computer)
        and not lock_on(("boards", committed.channel_id)).locked()
    )
