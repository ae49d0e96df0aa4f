"""/moderate and /season."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.cogs.base import Cog, handles
from bot.cogs.clubs.corrections import ask_to_correct
from bot.cogs.command_options import servers_group, servers_only
from bot.delivery.autocomplete import Suggestions, containing, suggest
from bot.delivery.interactions.reply import Reply
from bot.delivery.interactions.rights import is_moderator, require_manager
from bot.delivery.interactions.visibility import can_see_game
from bot.delivery.router import Interaction, reply_to
from bot.messages import actions
from bot.messages.clubs import moderation as messages
from bot.messages.clubs.corrections import barred
from bot.messages.clubs.leaderboard import ask_to_close_season, asked_again
from bot.messages.clubs.results import result_label
from bot.messages.games.challenge import cancelled_by_moderator
from bot.messages.games.finished_game import label
from bot.messages.message import Message
from bot.models.clubs.correction import Voiding
from bot.models.clubs.tournament import MAX_REASON_LENGTH
from bot.models.errors import Refusal
from bot.models.games.challenge import Challenge
from bot.models.refusals.games import GameRefusal
from bot.models.refusals.moderation import ModerationRefusal
from bot.models.refusals.tournaments import TournamentRefusal
from bot.models.translatable import N_
from bot.services.clubs import moderation
from bot.services.clubs.leaderboard import barred_ids, podiums
from bot.services.clubs.tournaments.entries import entered_by
from bot.services.games import resigning
from bot.services.games.clocks import paused_games
from bot.storage.clubs import ratings
from bot.storage.clubs.moderation import recorded_in
from bot.storage.games import games
from bot.text.numbers import read_id
from bot.text.translations import translations_for

_Reason = Range[str, 0, MAX_REASON_LENGTH]


async def _complete_paused_game(interaction: Interaction, text: str) -> Suggestions:
    async def find_labels() -> dict[str, str]:
        db, translations = (
            interaction.client.services.db,
            translations_for(interaction.locale.value),
        )
        paused = await games.paused_in(db, interaction.guild_id or 0)
        labels = {str(it.id): label(it, translations) for it in paused if not it.outcome}
        return containing(text, labels)

    return await suggest(interaction, find_labels()) if is_moderator(interaction) else []


async def _complete_result(interaction: Interaction, text: str) -> Suggestions:
    """Suggest the server's recent results that the moderator can see, and may void."""

    async def find_labels() -> dict[str, str]:
        it, translations = interaction, translations_for(interaction.locale.value)
        found = await games.results_in_server(it.client.services.db, it.guild_id or 0, limit=100)
        labels = {
            str(stored.id): result_label(stored, translations)
            for stored in found
            if can_see_game(it, stored)
            and not (stored.changes_ratings and stored.match.side_of(it.user.id))
        }
        return containing(text, labels)

    return await suggest(interaction, find_labels()) if is_moderator(interaction) else []


class Moderation(Cog):
    """The moderators' and managers' commands. Each checks the asker's permissions itself."""

    group = servers_group("moderate", N_("For moderators: results, bars and challenges"))
    group.default_permissions = discord.Permissions(manage_messages=True)

    @group.command(description=N_("Take a finished game out of the ratings, totals and standings"))
    @app_commands.describe(game=N_("An older game; leave it out for the last one in this channel"))
    @app_commands.autocomplete(game=_complete_result)
    @app_commands.describe(reason=N_("Why; everybody sees this"))
    async def void(
        self, interaction: Interaction, game: str | None = None, reason: _Reason = ""
    ) -> None:
        reply, reason = _moderator(reply_to(interaction)), " ".join(reason.split())
        last = await games.finished_in(self.db, reply.channel_id, limit=1)
        if game is None and not last:
            raise Refusal(GameRefusal.NO_FINISHED_GAME)
        named = await self.require_finished(reply, read_id(game) if game else last[0].id)
        await ask_to_correct(self.services, reply, Voiding(named.id, reason))

    @group.command(description=N_("End a paused game with no result, from outside its channel"))
    @app_commands.describe(game=N_("Which paused game"))
    @app_commands.autocomplete(game=_complete_paused_game)
    async def abort(self, interaction: Interaction, game: str) -> None:
        reply = _moderator(reply_to(interaction))
        stored = await paused_games.require_paused(self.db, read_id(game), reply.server_id)
        await resigning.abort(self.services, stored.channel_id, reply.player, is_moderator=True)
        await reply.private(reply.translations.gettext("The game was aborted, with no result."))

    @group.command(
        description=N_("Keep a member from starting games in this server, and off its table")
    )
    @app_commands.describe(member=N_("Which member"))
    @app_commands.describe(reason=N_("Why; only moderators see this"))
    async def bar(
        self, interaction: Interaction, member: discord.User, reason: _Reason = ""
    ) -> None:
        reply, services = _moderator(reply_to(interaction)), self.services
        if member.bot:
            raise Refusal(TournamentRefusal.BOT_BARRED)
        cancelled = await moderation.set_barred(
            services,
            reply.server_id,
            member.id,
            reply.player,
            is_barred=True,
            reason=" ".join(reason.split()),
        )
        entered = await entered_by(self.db, reply.server_id, member.id)
        await reply.private(barred(member.id, entered, reply.translations))
        await self._show_cancelled(cancelled)

    @group.command(description=N_("Let a barred member play again"))
    @app_commands.describe(member=N_("Which member"))
    async def unbar(self, interaction: Interaction, member: discord.User) -> None:
        reply = _moderator(reply_to(interaction))
        await moderation.set_barred(
            self.services, reply.server_id, member.id, reply.player, is_barred=False, reason=""
        )
        await reply.private(reply.translations.gettext("They may play again."))

    @group.command(description=N_("Cancel a member's challenges"))
    @app_commands.describe(member=N_("Which member"))
    async def cancel(self, interaction: Interaction, member: discord.User) -> None:
        reply = _moderator(reply_to(interaction))
        cancelled = await moderation.cancel_challenges(
            self.services, reply.server_id, member.id, reply.player
        )
        await reply.private(reply.translations.gettext("Their challenges are cancelled."))
        await self._show_cancelled(cancelled)

    @group.command(description=N_("See what moderators and organisers have done"))
    async def log(self, interaction: Interaction) -> None:
        await self.show_log(reply_to(interaction), actions.ModerationPage(1))

    @handles(actions.ModerationPage)
    async def show_log(self, reply: Reply, action: actions.ModerationPage) -> None:
        size, server_id = messages.LOG_PAGE_SIZE, _moderator(reply).server_id
        acts = await recorded_in(
            self.db, server_id, limit=size + 1, offset=(action.page - 1) * size
        )
        await reply.private_page(messages.log_page(acts, reply.translations, page=action.page))

    @app_commands.command(description=N_("Close the season: keep its table, and start afresh"))
    @servers_only
    @app_commands.default_permissions(manage_guild=True)
    async def season(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        require_manager(interaction)
        season = await ratings.season_of(self.db, reply.server_id)
        await reply.private(await self._season_question(reply, season))

    @handles(actions.CloseSeason)
    async def close_season(self, reply: Reply, action: actions.CloseSeason) -> None:
        require_manager(reply.interaction)
        _, shown = reply.translations.gettext, reply.interaction.message
        question = await self._season_question(reply, action.season)
        is_open = action.season == await ratings.season_of(self.db, reply.server_id)
        if is_open and shown and not shown.content.endswith(question.content):
            await reply.update(asked_again(question, reply.translations))
            return
        await moderation.close_season(self.services, reply.place, action.season, reply.player)
        await reply.update(Message(_("The season is closed.")))

    async def _season_question(self, reply: Reply, season: int) -> Message:
        best = await podiums(self.services, reply.server_id)
        left_out = await barred_ids(self.services, self.db, reply.server_id)
        return ask_to_close_season(season, best, left_out, reply.translations)

    async def _show_cancelled(self, challenges: list[Challenge]) -> None:
        for each in challenges:
            await self.rewrite_challenge(each, cancelled_by_moderator(each))


def _moderator(reply: Reply) -> Reply:
    if not is_moderator(reply.interaction):
        raise Refusal(ModerationRefusal.MODERATORS_ONLY)
    return reply
