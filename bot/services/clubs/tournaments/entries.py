"""What organisers and players ask of a tournament. Each function can raise Refusal."""

from dataclasses import replace

from bot.models.clubs.moderation import Act
from bot.models.clubs.tournament import Entrant, Format, Stage, Tournament
from bot.models.errors import Refusal
from bot.models.player import Player
from bot.models.refusals.tournaments import TournamentRefusal
from bot.services.clubs.moderation import check_not_barred
from bot.services.clubs.tournaments import saving, timing
from bot.services.clubs.tournaments.repeating import check_fits_period, next_of_series
from bot.services.games.changes import changing_games
from bot.services.games.moderators_log import record_act
from bot.services.games.transaction import GameTransaction
from bot.services.services import Services
from bot.storage import players, servers
from bot.storage.clubs import tournaments
from bot.storage.database import Reader

MOST_TOURNAMENTS = 5  # A server can have this many that are not over.


async def create(services: Services, tournament: Tournament) -> Tournament:
    """Store a tournament. The scheduler posts its message."""
    check_cap(tournament)
    if tournament.rounds and tournament.format is not Format.SWISS:
        raise Refusal(TournamentRefusal.ROUNDS_FOR_SWISS)
    check_fits_period(tournament)
    async with changing_games(services) as change:
        return await _add(change, tournament)


async def stop_repeating(services: Services, tournament_id: int, by: Player) -> None:
    """Let a tournament be the last of its series."""
    async with changing_games(services) as change:
        old = await require_unfinished(change.tx, tournament_id)
        if old.repeat:
            await record_act(change, old.place.server_id, by, Act.END_SERIES, subject=old.id)
        await saving.save(change, old, replace(old, repeat=None))


async def resume_repeating(services: Services, tournament_id: int) -> None:
    """Open the next tournament of a series that has paused itself."""
    async with changing_games(services) as change:
        old = await tournaments.get(change.tx, tournament_id)
        if not (old and old.repeat and old.repeat.is_paused):
            raise Refusal(TournamentRefusal.NOT_A_PAUSED_SERIES)
        repeat = replace(old.repeat, unentered=0)
        await _add(change, next_of_series(old, repeat, change.now.unix_time))
        await saving.save(change, old, replace(old, repeat=None))


async def join(services: Services, tournament_id: int, player: Player) -> None:
    """Enter a player. During a check-in, this also says that they are present."""
    async with changing_games(services) as change:
        old = await require_unfinished(change.tx, tournament_id)
        new, number = old, old.number_of(player.id)
        if old.stage is Stage.RUNNING and not old.takes_latecomers:
            raise Refusal(TournamentRefusal.ENTRIES_CLOSED)
        if number is not None and old.entrants[number].has_withdrawn:
            raise Refusal(TournamentRefusal.NO_REJOINING)
        if number is None:
            await check_not_barred(services, old.place.server_id, player.id)
            if len(old.entrants) >= old.cap:
                raise Refusal(TournamentRefusal.TOURNAMENT_FULL, count=old.cap)
            await players.add_member(change.tx, old.place.server_id, player)
            new, number = replace(old, entrants=(*old.entrants, Entrant(player))), len(old.entrants)
        is_present = old.stage is Stage.CHECK_IN
        await saving.save(change, old, new.with_entrant(number, is_present=is_present))


async def leave(services: Services, tournament_id: int, player_id: int) -> Tournament:
    """Take a player out, at their own wish."""
    async with changing_games(services) as change:
        tournament = await require_unfinished(change.tx, tournament_id)
        number = tournament.number_of(player_id)
        if number is None or tournament.entrants[number].has_withdrawn:
            raise Refusal(TournamentRefusal.YOU_ARE_NOT_ENTERED)
        return await saving.withdraw(change, tournament, number)


async def entered_by(db: Reader, server_id: int, player_id: int) -> list[Tournament]:
    """A server's unfinished tournaments in which a player still has a part."""
    found = [
        await tournaments.get(db, it) for it in await tournaments.unfinished_ids_of(db, player_id)
    ]
    return [
        it
        for it in filter(None, found)
        if it.place.server_id == server_id and it.has_in_play(player_id)
    ]


async def start(services: Services, tournament_id: int) -> Tournament:
    """Close the entries, or first call them if they need notice. This also ends a check-in."""
    async with changing_games(services) as change:
        old, now = await require_unfinished(change.tx, tournament_id), change.now.unix_time
        check_startable(old)
        if timing.needs_notice(old, now):
            return await saving.save(change, old, timing.moved_with_notice(old, now, now))
        return await saving.save(change, old, await saving.begun(change, old))


async def cancel(services: Services, tournament_id: int, by: Player) -> None:
    """Call a tournament off. Matches in progress go on as ordinary ones, so no game is lost."""
    async with changing_games(services) as change:
        old = await require_unfinished(change.tx, tournament_id)
        await record_act(change, old.place.server_id, by, Act.CANCEL_TOURNAMENT, subject=old.id)
        await saving.save(change, old, replace(old, stage=Stage.CANCELLED, repeat=None))


async def require_unfinished(db: Reader, tournament_id: int) -> Tournament:
    """Return a tournament that is not over."""
    tournament = await tournaments.get(db, tournament_id)
    if tournament is None:
        raise Refusal(TournamentRefusal.NO_TOURNAMENT)
    if tournament.is_over:
        raise Refusal(TournamentRefusal.TOURNAMENT_OVER)
    return tournament


def check_startable(tournament: Tournament) -> None:
    """Refuse a tournament that has started, or that would have fewer than two players."""
    if tournament.is_over:
        raise Refusal(TournamentRefusal.TOURNAMENT_OVER)
    if tournament.stage is Stage.RUNNING:
        raise Refusal(TournamentRefusal.ENTRIES_CLOSED)
    if len(tournament.field) < 2 <= len(tournament.entrants):
        raise Refusal(TournamentRefusal.TOO_FEW_PRESENT)
    if len(tournament.field) < 2:
        raise Refusal(TournamentRefusal.TOO_FEW_ENTRANTS)


def check_cap(tournament: Tournament) -> None:
    """Refuse more places than its format has."""
    if tournament.cap > tournament.format.most_entrants:
        raise Refusal(TournamentRefusal.CAP_TOO_HIGH, count=tournament.format.most_entrants)


async def _add(change: GameTransaction, tournament: Tournament) -> Tournament:
    tx, place = change.tx, tournament.place
    unfinished = await tournaments.unfinished_in(tx, place.server_id)
    if any(each.channel_id == place.channel_id for each in unfinished):
        raise Refusal(TournamentRefusal.CHANNEL_HAS_TOURNAMENT)
    if len(unfinished) >= MOST_TOURNAMENTS:
        raise Refusal(TournamentRefusal.TOO_MANY_TOURNAMENTS, count=MOST_TOURNAMENTS)
    await servers.add(tx, place.server_id)
    await players.add_member(tx, place.server_id, tournament.organiser)
    return await saving.open_entries(change, tournament)
