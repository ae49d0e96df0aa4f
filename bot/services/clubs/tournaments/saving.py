"""Storing a tournament's change, with the announcements and the games' endings that follow."""

from collections.abc import Iterator
from dataclasses import replace

from bot.models.clubs import announcement
from bot.models.clubs.announcement import MOST_PINGED, TournamentNews
from bot.models.clubs.standings import Skill
from bot.models.clubs.tournament import CHECK_IN_SECONDS, PairingState, Stage, Tournament
from bot.services.clubs.tournaments import progress
from bot.services.clubs.tournaments.repeating import handed_on
from bot.services.games import progress as game_progress
from bot.services.games.transaction import GameTransaction
from bot.storage.clubs import announcements, ratings, tournaments
from bot.storage.games import games, long_stops


async def open_entries(change: GameTransaction, tournament: Tournament) -> Tournament:
    """Store a new tournament, and return it with its id. The scheduler posts its message."""
    added = await tournaments.add(change.tx, replace(tournament, opened=change.now.unix_time))
    if added.settings.players_role:
        await announcements.add(change.tx, added.place, announcement.EntriesOpened(added.id))
    return added


async def save(change: GameTransaction, old: Tournament, new: Tournament) -> Tournament:
    """Store a change, and queue what the channel is to be told of it."""
    now = change.now.unix_time
    playing = [each for each in new.pairings if each.state is PairingState.PLAYING]
    latest = max((each.round for each in (*playing, *progress.ready_to_start(new))), default=0)
    if not new.is_over:
        new = replace(new, announced_round=max(latest, new.announced_round))
    elif not (old.is_over and new.ended):
        new = replace(new, ended=now)
    for news in (*_news(old, new), *_calls(old, new, now)):
        await announcements.add(change.tx, new.place, news)
    if new.stage is Stage.CANCELLED and not old.is_over:
        await _release_matches(change, new)
    if old.is_over and not new.is_over:  # Its players have gone home.
        await long_stops.note_stopped(change.tx, new.id)
    if new.is_over and not old.is_over and new.repeat:
        new, following = handed_on(new, now)
        if following:
            await open_entries(change, following)
    return await tournaments.save(change.tx, old, new)


async def begun(change: GameTransaction, tournament: Tournament) -> Tournament:
    """Close the entries and seed the players. A live league first asks who is present."""
    now = change.now
    if tournament.stage is Stage.CHECK_IN:
        tournament = replace(tournament, entrants=tournament.field)
    else:
        tournament = replace(tournament, starts=now.unix_time)
        if tournament.has_check_in and len(tournament.entrants) > 1:
            ends = now.clock_time + CHECK_IN_SECONDS
            return replace(tournament, stage=Stage.CHECK_IN, check_in_ends=ends)
    server_id, rules = tournament.place.server_id, tournament.terms.rules
    leaders = await ratings.of_entrants(change.tx, tournament.id, server_id, rules)
    seeding = {it.player.id: leaders.get(it.player.id, Skill().mu) for it in tournament.entrants}
    return progress.started(tournament, seeding)


async def withdraw(change: GameTransaction, tournament: Tournament, number: int) -> Tournament:
    """Take an entrant out. They resign any match that they are playing."""
    player_id = tournament.entrants[number].player.id
    for stored in await games.in_progress(change.tx, player_id):
        if stored.match.tournament_id == tournament.id and (
            side := stored.match.side_of(player_id)
        ):
            lost = game_progress.resigned(stored, side, change.now, whole_match=True)
            await change.save(stored, lost)
    return await save(change, tournament, progress.withdrawn(tournament, number))


def _news(old: Tournament, new: Tournament) -> Iterator[TournamentNews]:
    for pairing in set(new.pairings) - set(old.pairings):
        if pairing.reason and pairing.is_over:
            yield announcement.PairingDecided(new.id, pairing.round, pairing.number)
    if old.is_over and not new.is_over:
        yield announcement.TournamentReopened(new.id)
    if new.announced_round > old.announced_round:
        yield announcement.RoundsBegun(new.id, old.announced_round + 1, new.announced_round)
    if new.trouble and new.trouble is not old.trouble:
        yield announcement.TroubleFound(new.id, new.trouble)
    if new.stage is Stage.FINISHED and not (old.is_over and old.champion == new.champion):
        yield announcement.TournamentEnded(new.id)


def _calls(old: Tournament, new: Tournament, unix_time: int) -> Iterator[announcement.Call]:
    """The news that pings every entrant, in as many parts as that takes."""
    for first in range(0, len(new.entrants) or 1, MOST_PINGED):
        if new.stage is Stage.CHECK_IN and old.stage is not Stage.CHECK_IN:
            yield announcement.CheckInOpened(new.id, first)
        elif new.stage is Stage.CANCELLED and not old.is_over:
            yield announcement.TournamentEnded(new.id, first)
        elif new.stage is not Stage.OPEN:
            return
        elif new.starts != old.starts:
            was_missed = old.starts is not None and old.starts <= unix_time
            was_called = old.starts is not None and old.called_for == old.starts
            # Whoever comes to a live start at the old time would have lost by then.
            is_sooner = new.is_live and (new.starts or 0) < (old.starts or 0)
            is_again = was_called and not is_sooner
            moved = announcement.StartMovedAgain if is_again else announcement.StartMoved
            kind = announcement.StartMissed if was_missed else moved
            yield kind(new.id, first, new.starts or 0)
        elif new.called_for != old.called_for and new.entrants:
            yield announcement.StartIsNear(new.id, first, new.starts or 0)


async def _release_matches(change: GameTransaction, cancelled: Tournament) -> None:
    """Make the matches in progress ordinary ones."""
    released = await tournaments.release_matches(change.tx, cancelled.id)
    for stored in await games.last_of_matches(change.tx, released):
        if stored.is_refused:  # Only from now on is there a limit to its pause.
            await change.save(stored, replace(stored, board=replace(stored.board, paused_at=None)))
        else:
            await change.save(stored, game_progress.redrawn(stored, change.now))
