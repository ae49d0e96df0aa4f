"""The More button under a board, the panel that it opens, and /hint."""

from discord import app_commands

from bot.cogs.base import handles
from bot.cogs.games.play_base import PlayingCog
from bot.delivery.interactions.reply import Reply
from bot.delivery.interactions.throttle import Throttle
from bot.delivery.router import Interaction, reply_to
from bot.delivery.sending.render_pool import render_private_page
from bot.messages import actions
from bot.messages.games.confirmations import ask_to_claim_win
from bot.messages.games.game_views import own_view
from bot.messages.games.private_board import more_panel, play_form
from bot.messages.learning import coaching
from bot.messages.markdown import board_link, countdown
from bot.messages.message import Message
from bot.models.errors import Refusal
from bot.models.games.clock_reading import ClockState, read_clock
from bot.models.games.draft import DraftMove
from bot.models.refusals.games import GameRefusal
from bot.models.translatable import N_
from bot.services.games import turns
from bot.services.games.clocks import deadlines
from bot.services.games.meant_game import Asker
from bot.storage.games import games

_PLAYS_HINTED = 4


class More(PlayingCog):
    """What a player can do in a game beside making a play."""

    _hint_throttle = Throttle(30)

    @handles(actions.ShowMore)
    async def show_more(self, reply: Reply, action: actions.ShowMore) -> None:
        stored = await games.get(self.db, action.stored_id)
        if not (stored and stored.outcome and stored.policy.is_reply_only):
            stored = await turns.note_presence(self.services, action.stored_id, reply.user_id)
        if stored.agreement.is_made and not stored.outcome:
            raise Refusal(GameRefusal.COMPUTER_IS_PLAYING)
        await reply.private_page(more_panel(stored, reply.user_id, reply.translations))

    @handles(actions.ShowUp)
    async def show_up(self, reply: Reply, action: actions.ShowUp) -> None:
        stored = await turns.note_presence(self.services, action.stored_id, reply.user_id)
        turns.require_side(stored, reply.user_id)
        noted = reply.translations.gettext("Noted. Good luck!")
        await reply.private(f"{noted} {board_link(stored)}")

    @app_commands.command(description=N_("Show the best plays, for you alone"))
    async def hint(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        async with self.asking_in_doubt(
            reply, lambda it: actions.ShowHint(it.id), lambda it: actions.AskToGiveUp(it.id)
        ) as asker:
            await reply.private(await self._hint(reply, asker))

    @handles(actions.ShowHint)
    async def show_hint(self, reply: Reply, action: actions.ShowHint) -> None:
        await reply.update(await self._hint(reply, self.asker(reply, action)))

    @handles(actions.PlayHint)
    async def play_hint(self, reply: Reply, action: actions.PlayHint) -> None:
        asker = self.asker(reply, action)
        move = DraftMove.from_text(action.move)
        stored = await turns.play_whole(self.services, asker, move, takebacks=action.takebacks)
        self.lead_on(reply, stored)
        await self.close_panel(reply, stored)

    @handles(actions.TakeBack)
    async def take_back(self, reply: Reply, action: actions.TakeBack) -> None:
        asker = self.asker(reply, action)
        await self.close_panel(reply, await turns.take_back(self.services, asker))

    @handles(actions.OpenPlayForm)
    async def open_play_form(self, reply: Reply, action: actions.OpenPlayForm) -> None:
        stored = await turns.require_own_turn(self.db, self.asker(reply, action))
        form = play_form(actions.SubmitPlay(stored.id, stored.play_count), reply.translations)
        await reply.ask(form)

    @handles(actions.GiveTime)
    async def give_time(self, reply: Reply, action: actions.GiveTime) -> None:
        _, clock = reply.translations.gettext, self.services.clock
        stored = await deadlines.give_more_time(self.services, action.stored_id, reply.user_id)
        deadline = read_clock(stored, clock.moment()).deadline
        if deadline and stored.board.paused_at is None:
            note = _("Their time now runs out {when}.").format(when=countdown(deadline))
        else:
            note = _("They have the extra time. The board says whether their clock stands still.")
        await self.close_panel(reply, stored, note)

    @handles(actions.AskToClaimWin)
    async def ask_before_claiming(self, reply: Reply, action: actions.AskToClaimWin) -> None:
        stored = turns.require_in_progress(await games.get(self.db, action.stored_id))
        reading = read_clock(stored, self.services.clock.moment())
        if reading.state is ClockState.RUNNING and reading.left and not stored.is_owed_a_board:
            line = reply.translations.gettext("Not yet: their time runs out {when}.")
            await reply.private(line.format(when=countdown(reading.deadline or 0)))
            return
        deadlines.require_claim(self.services, stored, reply.user_id)
        await reply.update(ask_to_claim_win(stored, reply.translations))

    @handles(actions.ClaimWin)
    async def claim_win(self, reply: Reply, action: actions.ClaimWin) -> None:
        stored = await deadlines.claim_win(self.services, action.stored_id, reply.user_id)
        await self.close_panel(reply, stored)

    async def _hint(self, reply: Reply, asker: Asker) -> Message:
        stored = await turns.require_own_turn(self.db, asker)
        if not stored.match.terms.allows_hints:
            raise Refusal(GameRefusal.NO_HINTS)
        self._hint_throttle.count_request(reply.user_id)
        await turns.note_presence(self.services, stored.id, reply.user_id)
        advice = await self.services.computer.rank_ideas(
            reply.user_id, stored.game, _PLAYS_HINTED, needs=stored.needs
        )
        view = own_view(stored, reply.translations, stored.mover)
        return await render_private_page(coaching.hint, stored, view, advice)
