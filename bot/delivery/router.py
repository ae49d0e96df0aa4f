"""Where every command and tap comes in, gets a `Reply`, and finds its handler."""

import asyncio
import logging
import re
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot import metrics
from bot.delivery.boards.board_delivery import BoardDelivery, HeldBoard
from bot.delivery.display import DiscordDisplay
from bot.delivery.interactions.admission import Admission
from bot.delivery.interactions.double_taps import DoubleTaps, Handling
from bot.delivery.interactions.lost_subjects import is_for_a_lost_subject
from bot.delivery.interactions.reply import Reply
from bot.messages.actions import Action
from bot.models.errors import GameChanged, Refusal, StorageError, UnreadableGame
from bot.models.refusals.challenges import ChallengeRefusal
from bot.models.refusals.games import GameRefusal
from bot.services.games.meant_game import Asker, point_elsewhere
from bot.services.services import Services
from bot.services.tasks import BackgroundTasks
from bot.storage import players
from bot.storage.games import games
from bot.text.errors import apology, explain
from bot.text.translations import Translations
from engine import IllegalPlay

log = logging.getLogger(__name__)

Interaction: TypeAlias = discord.Interaction[Any]
Handler: TypeAlias = Callable[[Reply, Any], Awaitable[None]]

_SIGNS_OF_AN_OLD_MESSAGE = (
    GameRefusal.OUT_OF_DATE,
    GameRefusal.NOT_YOUR_TURN,
    GameRefusal.NOT_PLAYING,
    GameRefusal.COMPUTER_IS_PLAYING,
    GameRefusal.GAME_OVER,
    GameRefusal.MATCH_GOES_ON,
    GameRefusal.NO_GAME,
    ChallengeRefusal.CHALLENGE_CLOSED,
    ChallengeRefusal.NEWER_GAME,
)
_NOTHING_CHANGED = (Refusal, IllegalPlay, GameChanged)
_COMMAND = re.compile(r"\s/\w")


class InteractionRouter(app_commands.CommandTree[Any]):
    """The tree of commands, which also routes each tap to the handler of its action."""

    # discord.py makes the tree itself, so the client sets these afterwards.
    services: Services
    boards: BoardDelivery
    display: DiscordDisplay
    tasks: BackgroundTasks

    def __init__(self, client: discord.Client, **options: Any) -> None:  # noqa: ANN401
        super().__init__(client, **options)
        self.handlers: dict[type[Action], Handler] = {}
        self.is_closing, self._admission = False, Admission()
        self._taps = DoubleTaps()

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """Run before every handler, in its task. Returns False while the bot shuts down."""
        metrics.INTERACTIONS.labels(interaction.type.name).inc()
        if interaction.type is discord.InteractionType.autocomplete:
            return not self.is_closing
        reply = interaction.extras["reply"] = Reply(interaction, self.services.generation)
        interaction.extras["handling"] = self._taps.note_arrival(reply, self.services.clock.now())
        handler_task = asyncio.current_task()
        assert handler_task is not None
        leave = self.services.arrivals.note(
            reply.channel_id,
            reply.user_id,
            self.services.clock.now(),
            on_leaving=partial(self._admission.leave, reply),
        )
        finishing = self._finish_after(handler_task, self.boards.hold_board_for(reply))
        self.tasks.start(finishing).add_done_callback(lambda _: leave())
        await self._admission.enter(reply)
        if self.is_closing:
            _ = reply.translations.gettext
            await reply.private(_("I am restarting, so nothing changed. Try again in a moment."))
            return False
        # Names arrive only with interactions. One that cannot be stored now can wait for the next.
        with suppress(StorageError):
            await players.rename(self.services.db, reply.server_id, reply.player)
        return True

    async def on_error(self, interaction: Interaction, error: Exception, /) -> None:
        """Tell the user, privately, what went wrong."""
        reply = reply_to(interaction)
        _ = reply.translations.gettext
        if isinstance(error, app_commands.CommandInvokeError):
            error = error.original
        elif isinstance(error, app_commands.AppCommandError):
            # The user's app still has the list of commands from before a sync.
            log.warning("A command did not match its definition: %s", type(error).__name__)
            await reply.private(_("That command has changed. Reload Discord, and try again."))
            return
        said = report_error(error, reply.translations)
        if reply.may_lack_commands and _COMMAND.search(said):
            said += " " + _("To use my commands here, add me to your apps from my profile.")
        await reply.private(said)

    async def handle_tap(self, interaction: Interaction) -> None:
        """Run a control's handler. Anybody can tap what they can see, so each checks who asks."""
        if not await self.interaction_check(interaction):
            return
        reply, handling = reply_to(interaction), interaction.extras["handling"]
        if handling is Handling.IGNORED:
            return
        try:
            await self._run_handler(reply, reply.action, is_repeat=handling is Handling.QUIET)
            self._taps.note_success(reply, self.services.clock.now())
        except Exception as error:
            if not (handling is Handling.QUIET and isinstance(error, _NOTHING_CHANGED)):
                self._taps.note_failure(reply)
                await self.on_error(interaction, error)

    async def _run_handler(self, reply: Reply, action: Action | None, *, is_repeat: bool) -> None:
        try:
            if action is None or await is_for_a_lost_subject(self.services.db, reply, action):
                raise Refusal(GameRefusal.OUT_OF_DATE)
            await self.handlers[type(action)](reply, action)
        except Refusal as refusal:
            stored_id = getattr(action, "stored_id", None)
            may_be_behind = refusal.reason in _SIGNS_OF_AN_OLD_MESSAGE and not is_repeat
            if may_be_behind and await self.boards.catch_up(reply, stored_id):
                return
            # After a restore, the board's game may be back in another channel.
            if action is None and not await games.is_busy(self.services.db, reply.channel_id):
                await point_elsewhere(self.services.db, Asker(reply.user_id, reply.place))
            raise

    async def _finish_after(self, handler_task: asyncio.Task[Any], held: HeldBoard) -> None:
        await asyncio.wait([handler_task])
        await self.boards.release(held)
        if held.reply.afterwards:
            await held.reply.afterwards()


def reply_to(interaction: Interaction) -> Reply:
    """The `Reply` that the router made for a command."""
    reply: Reply = interaction.extras["reply"]
    return reply


def report_error(error: Exception, translations: Translations) -> str:
    """Log what the host needs to know of an error, and return what to tell the player."""
    if isinstance(error, (StorageError, UnreadableGame)):
        metrics.ERRORS.inc()
        log.error("%s", error)
    if explanation := explain(error, translations):
        return explanation
    metrics.ERRORS.inc()
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return apology(reference, translations)
