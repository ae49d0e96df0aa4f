"""/hint."""

from discord import app_commands

from bot.cogs.base import Cog, Interaction, reply_to
from bot.cogs.throttle import Throttle
from bot.language import N_
from bot.tables import turns
from bot.tables.refusals import Refusal, Why
from bot.ui import coaching
from bot.ui.board import Viewpoint
from bot.ui.studio import draw

_PLAYS = 4


class Coach(Cog):
    throttle = Throttle(per_minute=30)

    @app_commands.command(description=N_("Show the best plays, for you alone"))
    async def hint(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        table = await turns.own_turn(self.club, reply.channel, reply.user)
        if not (table.terms.hints or table.terms.level):
            raise Refusal(Why.NO_HINTS)
        self.throttle.admit(reply.user)
        advice = await self.club.computer.advise(table.game, _PLAYS)
        await reply.private(await draw(coaching.hint, Viewpoint.public(table, reply.words), advice))
