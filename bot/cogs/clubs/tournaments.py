"""/tournament, and the buttons of a tournament's messages."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.cogs.base import Cog, handles
from bot.cogs.clubs.corrections import ask_to_correct
from bot.cogs.clubs.meant_tournament import (
    Test,
    act_on_meant,
    act_on_picked,
    organiser,
    require_visible,
    throttle,
    tournament_option,
)
from bot.cogs.command_options import choices, describe_terms, servers_group
from bot.delivery.autocomplete import Suggestions, suggest
from bot.delivery.interactions.permissions import require_membership, require_tournament_channel
from bot.delivery.interactions.reply import Reply
from bot.delivery.interactions.rights import require_manager
from bot.delivery.router import Interaction, reply_to
from bot.delivery.sending.render_pool import render_private_page
from bot.messages import actions
from bot.messages.clubs import tournament as messages
from bot.messages.clubs import tournament_export
from bot.messages.clubs import tournament_questions as questions
from bot.messages.message import Message
from bot.models.clubs.correction import Decision, Removal
from bot.models.clubs.repeat import Every, Repeat
from bot.models.clubs.tournament import (
    MAX_NAME_LENGTH,
    MAX_REASON_LENGTH,
    MAX_START_LENGTH,
    MOST_ENTRANTS,
    MOST_ROUNDS,
    Format,
    Stage,
    Tournament,
)
from bot.models.errors import Refusal
from bot.models.games.match import Verdict
from bot.models.refusals.tournaments import TournamentRefusal
from bot.models.server import Settings
from bot.models.terms import Pace, Terms
from bot.models.translatable import N_
from bot.services.clubs.tournaments import entries, timing
from bot.services.clubs.tournaments.deciding import is_open_to_correction
from bot.services.clubs.tournaments.repeating import most_that_fit
from bot.services.services import Services
from bot.storage import servers
from bot.text.clubs.times import moment_in_words, read_start
from bot.text.errors import explain
from bot.text.labels import FORMATS, REPEATS
from bot.text.translations import translations_for
from engine.rules import Rules
from rendering.names import tidy

_OUTCOMES = {"win": N_("This player wins"), "draw": N_("A draw"), "forfeit": N_("Both forfeit")}
_VERDICTS = {"win": Verdict.WHITE, "draw": Verdict.DRAW, "forfeit": Verdict.FORFEIT}


async def _complete_start(interaction: Interaction, text: str) -> Suggestions:
    """Show the moment that is understood, or why none is."""

    async def find_labels() -> dict[str, str]:
        services, translations = (
            interaction.client.services,
            translations_for(interaction.locale.value),
        )
        settings = await servers.settings_of(services.db, interaction.guild_id or 0)
        try:
            starts = await _read_start(services, text, settings)
        except Refusal as refusal:
            return {text: (explain(refusal, translations) or "").replace("`", "")}
        return {f"<t:{starts}>": moment_in_words(starts, settings.zone, translations)}

    return (
        await suggest(interaction, find_labels())
        if 0 < len(text.strip()) <= len(text) <= MAX_START_LENGTH
        else []
    )


async def _read_start(services: Services, text: str, settings: Settings) -> int:
    return await asyncio.to_thread(read_start, text, services.clock.unix_time(), settings.zone)


class Tournaments(Cog):
    """The tournament commands. They store what is asked, and the scheduler does the rest."""

    group = servers_group("tournament", N_("Run a tournament, or follow one"))

    @group.command(description=N_("Organisers: open a tournament for entries in this channel"))
    @app_commands.describe(
        name=N_("What it is called"),
        format=N_("Who plays whom"),
        rounds=N_("How many rounds a Swiss tournament has"),
        cap=N_("The most players that may enter"),
        start=N_("When it starts by itself, such as: tomorrow 7pm, or in 2 hours"),
        repeat=N_("Hold it again by itself, at the same hour; this needs Manage Server"),
    )
    @describe_terms
    @app_commands.choices(format=choices(FORMATS), repeat=choices(REPEATS))
    @app_commands.autocomplete(start=_complete_start)
    async def create(
        self,
        interaction: Interaction,
        *,
        name: Range[str, 1, MAX_NAME_LENGTH],
        format: str,  # noqa: A002
        rules: str | None = None,
        pace: str | None = None,
        length: int = 1,
        rounds: Range[int, 1, MOST_ROUNDS] | None = None,
        cap: Range[int, 2, MOST_ENTRANTS] | None = None,
        start: Range[str, 1, MAX_START_LENGTH] | None = None,
        repeat: str | None = None,
    ) -> None:
        reply = organiser(reply_to(interaction))
        _ = reply.translations.gettext
        settings = await servers.settings_of(self.db, reply.server_id)
        await require_membership(reply)
        require_tournament_channel(reply)
        settings.require_games_in(reply.place, reply.category_id)
        tournament = Tournament(
            place=reply.place,
            settings=settings,
            name=tidy(name) or _("Tournament"),
            format=Format(format),
            terms=Terms(
                Rules(rules or settings.rules), Pace(pace or settings.tournament_pace), length
            ),
            organiser=reply.player,
            cap=cap or Format(format).most_entrants,
            rounds=rounds,
            starts=await _read_start(self.services, start, settings) if start else None,
        )
        if repeat:
            require_manager(interaction)
            tournament = _repeating(tournament, Every(repeat), may_quicken=pace is None)
        tournament = await entries.create(self.services, tournament)
        await reply.private(questions.opened(tournament, reply.translations))

    @group.command(description=N_("Organisers: close the entries and start the tournament"))
    @tournament_option
    async def start(self, interaction: Interaction, tournament: str | None = None) -> None:
        reply = organiser(reply_to(interaction))

        async def begin(reply: Reply, found: Tournament) -> None:
            if found.repeat and found.stage is Stage.OPEN:  # This would use up its next date.
                await self.ask_to_start(reply, actions.StartTournament(found.id))
            else:
                await self._start(reply, found)

        prefer: list[Test] = [lambda it: it.is_yet_to_start]
        await act_on_meant(self.db, reply, tournament, begin, prefer=prefer)

    @group.command(description=N_("Show the bracket or the table"))
    @tournament_option
    async def standings(self, interaction: Interaction, tournament: str | None = None) -> None:
        now = int(self.services.clock.unix_time())
        prefer: list[Test] = [
            lambda it: it.stage is Stage.RUNNING,
            lambda it: is_open_to_correction(it, now),
            lambda it: it.is_yet_to_start,
        ]
        await act_on_meant(self.db, reply_to(interaction), tournament, _show_page, prefer=prefer)

    @group.command(description=N_("Leave a tournament, or as an organiser take a player out"))
    @app_commands.describe(player=N_("Who; leave it out for yourself"))
    @tournament_option
    async def withdraw(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        tournament: str | None = None,
    ) -> None:
        player_id = (player or interaction.user).id

        async def take_out(reply: Reply, found: Tournament) -> None:
            if player_id == reply.user_id:
                await self._leave(reply, found)
            else:
                await ask_to_correct(self.services, organiser(reply), Removal(found.id, player_id))

        prefer: list[Test] = [lambda it: not it.is_over and it.has_in_play(player_id)]
        await act_on_meant(self.db, reply_to(interaction), tournament, take_out, prefer=prefer)

    @group.command(description=N_("Organisers: call a tournament off"))
    @tournament_option
    async def cancel(self, interaction: Interaction, tournament: str | None = None) -> None:
        reply = organiser(reply_to(interaction))
        prefer: list[Test] = [lambda it: not it.is_over]
        await act_on_meant(self.db, reply, tournament, _ask_to_cancel, prefer=prefer)

    @group.command(description=N_("Organisers: decide or correct a match, and say why"))
    @app_commands.describe(
        player=N_("One of the match's players"),
        reason=N_("Why; everybody sees this"),
        outcome=N_("The result; by default, this player wins"),
        opponent=N_("The other player, if there are several matches or it is already over"),
    )
    @app_commands.choices(outcome=choices(_OUTCOMES))
    @tournament_option
    async def result(
        self,
        interaction: Interaction,
        *,
        player: discord.User,
        reason: Range[str, 1, MAX_REASON_LENGTH],
        outcome: str = "win",
        opponent: discord.User | None = None,
        tournament: str | None = None,
    ) -> None:
        async def decide(reply: Reply, found: Tournament) -> None:
            decision = Decision(
                found.id,
                player.id,
                opponent_id=opponent.id if opponent else None,
                channel_id=reply.channel_id,
                verdict=_VERDICTS[outcome],
                reason=" ".join(reason.split()) or "–",
            )
            await ask_to_correct(self.services, organiser(reply), decision)

        now, named = int(self.services.clock.unix_time()), {player.id, (opponent or player).id}
        prefer: list[Test] = [
            lambda it: is_open_to_correction(it, now) and it.has_match_with(named),
            lambda it: is_open_to_correction(it, now),
        ]
        reply = organiser(reply_to(interaction))
        await act_on_meant(self.db, reply, tournament, decide, prefer=prefer)

    @handles(actions.PickTournament)
    async def pick(self, reply: Reply, action: actions.PickTournament) -> None:
        await act_on_picked(self.db, reply, action)

    @handles(actions.JoinTournament)
    async def join(self, reply: Reply, action: actions.JoinTournament) -> None:
        throttle.count_request(reply.user_id)
        await entries.join(self.services, action.tournament_id, reply.player)
        found = await entries.require_unfinished(self.db, action.tournament_id)
        entrant = found.entrants[found.number_of(reply.user_id) or 0]
        await reply.private(questions.joined(found, entrant.player, reply.translations))

    @handles(actions.LeaveTournament)
    async def leave(self, reply: Reply, action: actions.LeaveTournament) -> None:
        await self._leave(reply, await self._require(reply, action))

    @handles(actions.Withdraw)
    async def confirm_withdrawal(self, reply: Reply, action: actions.Withdraw) -> None:
        left = await entries.leave(self.services, action.tournament_id, reply.user_id)
        line = reply.translations.gettext("You have left {title}.")
        await reply.private_page(Message(line.format(title=messages.title_of(left))))

    @handles(actions.StartTournament)
    async def ask_to_start(self, reply: Reply, action: actions.StartTournament) -> None:
        found = await self._require(organiser(reply), action)
        entries.check_startable(found)
        calls_first = timing.needs_notice(found, int(self.services.clock.unix_time()))
        await reply.private(
            questions.ask_to_start(found, reply.translations, calls_first=calls_first)
        )

    @handles(actions.ConfirmStart)
    async def confirm_start(self, reply: Reply, action: actions.ConfirmStart) -> None:
        await self._start(reply, await self._require(reply, action))

    @handles(actions.AskToCancel)
    async def ask_to_cancel(self, reply: Reply, action: actions.AskToCancel) -> None:
        await _ask_to_cancel(reply, await self._require(organiser(reply), action))

    @handles(actions.CancelTournament)
    async def confirm_cancellation(self, reply: Reply, action: actions.CancelTournament) -> None:
        await entries.cancel(self.services, action.tournament_id, organiser(reply).player)
        await reply.update(Message(reply.translations.gettext("It is cancelled.")))

    @handles(actions.StopRepeating)
    async def stop_repeating(self, reply: Reply, action: actions.StopRepeating) -> None:
        found = await self._require(organiser(reply), action)
        await entries.stop_repeating(self.services, found.id, reply.player)
        await reply.update(Message(reply.translations.gettext("This one is the last.")))

    @handles(actions.ResumeRepeating)
    async def resume_repeating(self, reply: Reply, action: actions.ResumeRepeating) -> None:
        require_manager(reply.interaction)
        found = await self._require(reply, action)
        await entries.resume_repeating(self.services, found.id)
        await reply.private(reply.translations.gettext("The next one is open."))

    @handles(actions.StandingsPage)
    async def show_standings(self, reply: Reply, action: actions.StandingsPage) -> None:
        page = action.page - 1 if action.page else None
        await _show_page(reply, await self._require(reply, action), page)

    @handles(actions.ExportTournament)
    async def export(self, reply: Reply, action: actions.ExportTournament) -> None:
        found = await self._require(reply, action)
        files = await render_private_page(tournament_export.export, found, reply.translations)
        await reply.private(files)

    async def _start(self, reply: Reply, found: Tournament) -> None:
        organiser(reply)
        started = await entries.start(self.services, found.id)
        await reply.private_page(questions.as_it_stands(started, reply.translations))

    async def _leave(self, reply: Reply, found: Tournament) -> None:
        if found.stage is Stage.RUNNING and found.has_in_play(reply.user_id):
            await reply.private(questions.ask_to_withdraw(found, reply.translations))
        else:
            await self.confirm_withdrawal(reply, actions.Withdraw(found.id))

    async def _require(self, reply: Reply, action: actions.TournamentAction) -> Tournament:
        return await require_visible(self.db, reply, action.tournament_id)


def _repeating(tournament: Tournament, every: Every, *, may_quicken: bool) -> Tournament:
    """Make a tournament the first of a series. It is live if the default pace would not fit."""
    if not (starts := tournament.starts):
        raise Refusal(TournamentRefusal.REPEAT_NEEDS_START)
    repeat = Repeat(every, starts, tournament.settings.time_zone, starts, tournament.rounds)
    series = replace(tournament, repeat=repeat)
    if may_quicken and most_that_fit(series) < series.cap:
        return replace(series, terms=replace(series.terms, pace=Pace.LIVE))
    return series


async def _show_page(reply: Reply, found: Tournament, page: int | None = None) -> None:
    await reply.private_page(
        await render_private_page(
            messages.standings, found, reply.translations, player_id=reply.user_id, page=page
        )
    )


async def _ask_to_cancel(reply: Reply, found: Tournament) -> None:
    if found.is_over:
        raise Refusal(TournamentRefusal.TOURNAMENT_OVER)
    await reply.private_page(questions.ask_to_cancel(found, reply.translations))
