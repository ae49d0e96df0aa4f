"""Bringing a paused game to another channel."""

from bot.cogs.base import Cog, handles
from bot.delivery.interactions.permissions import needs_thread, require_membership
from bot.delivery.interactions.reply import Reply
from bot.delivery.interactions.visibility import is_shown_to
from bot.messages import actions
from bot.messages.message import Message
from bot.models.errors import Refusal
from bot.models.refusals.games import GameRefusal
from bot.services.games.clocks import paused_games
from bot.services.games.turns import require_side
from bot.storage.games import games


class PausedGames(Cog):
    """The button on /games that brings a paused game to the asker's channel."""

    @handles(actions.BringGameHere)
    async def bring_here(self, reply: Reply, action: actions.BringGameHere) -> None:
        stored = await paused_games.require_paused(self.db, action.stored_id, reply.server_id)
        opponent = stored.match.players[require_side(stored, reply.user_id).other.seat]
        stored.match.settings.require_games_in(reply.place, reply.category_id)
        await require_membership(reply)
        is_busy = await games.is_busy(self.db, reply.channel_id)
        needs_thread(reply, is_busy=is_busy, is_wanted=False, has_right=False)
        if opponent.is_person and not await _can_play_here(reply, opponent.id):
            raise Refusal(GameRefusal.HIDDEN_FROM_OPPONENT)
        await paused_games.move(self.services, stored.id, reply.user_id, reply.place)
        line = reply.translations.gettext("Game #{number} goes on in this channel.")
        await reply.update(Message(line.format(number=stored.id)))


async def _can_play_here(reply: Reply, player_id: int) -> bool:
    """True if a player can see this channel, so that a game moved here cannot be kept from them."""
    guild, place = reply.interaction.guild, reply.place
    return not place.is_private_thread and bool(await is_shown_to(guild, place, player_id))
