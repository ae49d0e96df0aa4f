"""/games, /history, /leaderboard and /stats."""

import discord
from discord import app_commands

from bot.cogs.base import Cog, choices, handles
from bot.delivery.render_pool import render
from bot.delivery.reply import Reply
from bot.delivery.router import Interaction, reply_to
from bot.delivery.throttle import Throttle
from bot.messages import actions, listings
from bot.messages.listings import PAGE_SIZE
from bot.messages.message import Message
from bot.messages.stats import stats_page
from bot.models.player import Player
from bot.storage import games, players, servers, standings
from bot.text.labels import RULES
from bot.text.translations import N_, Translations, public_translations
from engine.rules import Rules


class Listings(Cog):
    """Lists and figures. None of them changes anything."""

    _throttle = Throttle(30)

    @app_commands.command(name="games", description=N_("List your games in progress"))
    async def list_games(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        await reply.private(await self._games_page(reply, 1))

    @handles(actions.GamesPage)
    async def turn_games_page(self, reply: Reply, action: actions.GamesPage) -> None:
        await reply.update(await self._games_page(reply, action.page))

    @app_commands.command(description=N_("List your finished games"))
    async def history(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        await reply.private(await self._history_page(reply, 1))

    @handles(actions.HistoryPage)
    async def turn_history_page(self, reply: Reply, action: actions.HistoryPage) -> None:
        await reply.update(await self._history_page(reply, action.page))

    @app_commands.command(description=N_("Show this server's ratings"))
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.describe(rules=N_("The rule set"))
    @app_commands.choices(rules=choices(RULES))
    async def leaderboard(self, interaction: Interaction, rules: str | None = None) -> None:
        reply = reply_to(interaction)
        shown = Rules(rules or (await servers.settings_of(self.db, reply.server_id)).rules)
        await reply.public(await self._leaderboard_page(reply, shown, 1))

    @handles(actions.LeaderboardPage)
    async def turn_leaderboard_page(self, reply: Reply, action: actions.LeaderboardPage) -> None:
        rules = list(Rules)[action.rules_index % len(Rules)]
        await reply.update(await self._leaderboard_page(reply, rules, action.page))

    @app_commands.command(description=N_("Show a player's record, ratings and dice"))
    @app_commands.describe(player=N_("Whose; leave it out for your own"))
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        reply = reply_to(interaction)
        self._throttle.count_request(reply.user_id)
        whose = (
            Player(player.id, player.display_name) if player and reply.server_id else reply.player
        )
        stats = await standings.stats_of(self.db, whose, reply.server_id, asker_id=reply.user_id)
        theme = (await players.preferences_of(self.db, reply.user_id)).theme
        translations = await self._public_translations(reply)
        await reply.public(await render(stats_page, stats, translations, theme=theme))

    async def _games_page(self, reply: Reply, page: int) -> Message:
        return listings.games_page(
            await games.in_progress(self.db, reply.user_id),
            reply.translations,
            player_id=reply.user_id,
            channel_id=reply.channel_id,
            page=page,
            unix_time_at=self.services.clock.unix_time_at,
        )

    async def _history_page(self, reply: Reply, page: int) -> Message:
        player_id, offset = reply.user_id, (page - 1) * PAGE_SIZE
        finished = await games.finished_by(
            self.db, player_id, reply.server_id, limit=PAGE_SIZE + 1, offset=offset
        )
        return listings.history_page(finished, reply.translations, player_id=player_id, page=page)

    async def _leaderboard_page(self, reply: Reply, rules: Rules, page: int) -> Message:
        leaders = await standings.leaders(
            self.db, reply.server_id, rules, limit=PAGE_SIZE + 1, offset=(page - 1) * PAGE_SIZE
        )
        translations = await self._public_translations(reply)
        return listings.leaderboard_page(leaders, translations, rules=rules, page=page)

    async def _public_translations(self, reply: Reply) -> Translations:
        return public_translations(reply.place, await servers.settings_of(self.db, reply.server_id))
