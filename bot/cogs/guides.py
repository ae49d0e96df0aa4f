"""/rules and /help."""

from discord import app_commands

from bot.cogs.base import Cog, Interaction, reply_to
from bot.language import N_
from bot.storage import people
from bot.ui import guides
from bot.ui.studio import draw


class Guides(Cog):
    @app_commands.command(description=N_("Learn Plakoto Express in a minute"))
    async def rules(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        theme = (await people.preferences_of(self.club.db, reply.user)).theme
        await reply.private(await draw(guides.rules, theme, reply.words))

    @app_commands.command(description=N_("What each command does"))
    async def help(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        await reply.private(guides.help_page(reply.words))
