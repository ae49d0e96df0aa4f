"""Changing a tournament that is open, with its entries kept. Each function can raise Refusal.

`for_series` makes the change for every later edition too.
"""

from collections.abc import Callable
from dataclasses import replace

from bot.models.clubs.tournament import Stage, Tournament
from bot.models.errors import Refusal
from bot.models.refusals.tournaments import TournamentRefusal
from bot.services.clubs.tournaments import saving, timing
from bot.services.clubs.tournaments.entries import check_cap, require_unfinished
from bot.services.clubs.tournaments.repeating import check_fits_period
from bot.services.games.changes import changing_games
from bot.services.services import Services


async def move_start(
    services: Services, tournament_id: int, starts: int, *, for_series: bool
) -> Tournament:
    """Move the start, but to no sooner than the entrants can be told of it."""

    def move(old: Tournament, now: int) -> Tournament:
        if starts <= now:
            raise Refusal(TournamentRefusal.QUESTION_EXPIRED)
        if for_series and old.repeat:
            old = replace(old, repeat=replace(old.repeat, first_start=starts, latest_date=starts))
        return timing.moved_with_notice(old, starts, now)

    return await _change(services, tournament_id, move)


async def rename(
    services: Services, tournament_id: int, name: str, *, for_series: bool
) -> Tournament:
    """Give it another name."""

    def named(old: Tournament, _now: int) -> Tournament:
        usual = (old.usual_name or old.name) if old.repeat and not for_series else None
        return replace(old, name=name, usual_name=usual)

    return await _change(services, tournament_id, named)


async def set_cap(
    services: Services, tournament_id: int, cap: int, *, for_series: bool
) -> Tournament:
    """Change how many may enter."""

    def capped(old: Tournament, _now: int) -> Tournament:
        if cap < (least := max(len(old.entrants), 2)):
            raise Refusal(TournamentRefusal.CAP_TOO_LOW, count=least)
        usual = (old.usual_cap or old.cap) if old.repeat and not for_series else None
        new = replace(old, cap=cap, usual_cap=usual)
        check_cap(new)
        if cap > old.cap:
            check_fits_period(new)
        return new

    return await _change(services, tournament_id, capped)


def check_changeable(tournament: Tournament) -> None:
    """Refuse a tournament whose entries have closed."""
    if tournament.is_over:
        raise Refusal(TournamentRefusal.TOURNAMENT_OVER)
    if tournament.stage is Stage.CHECK_IN:
        raise Refusal(TournamentRefusal.CHECKING_IN)
    if tournament.stage is not Stage.OPEN:
        raise Refusal(TournamentRefusal.ENTRIES_CLOSED)


async def _change(
    services: Services, tournament_id: int, changed: Callable[[Tournament, int], Tournament]
) -> Tournament:
    async with changing_games(services) as change:
        old = await require_unfinished(change.tx, tournament_id)
        check_changeable(old)
        return await saving.save(change, old, changed(old, change.now.unix_time))
