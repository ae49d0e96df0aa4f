"""What a tournament does by itself. The scheduler runs one pass at a time for each.

A pass works from what is stored alone, so a kill at any point loses nothing. A match is stored in
the same transaction as its pairing's change, and so starts exactly once. A pass starts only a few
matches, so that other games' turns pass in between.
"""

from dataclasses import replace

from bot.models.clubs.announcement import DateSkipped, StartCall
from bot.models.clubs.tournament import Pairing, PairingState, Stage, Tournament, Trouble
from bot.models.games.match import Match
from bot.models.games.presence import Presence
from bot.models.games.stored_game import StoredGame
from bot.models.reach import Reach
from bot.models.terms import DAY, HOUR, MINUTE
from bot.services.clubs.tournaments import progress, saving, timing
from bot.services.clubs.tournaments.repeating import date_to_skip, in_servers_zone
from bot.services.display import Display
from bot.services.games.changes import changing_games
from bot.services.games.clocks import deadlines
from bot.services.games.progress import aborted
from bot.services.games.transaction import GameTransaction
from bot.services.services import Services
from bot.storage.clubs import announcements, tournaments
from bot.storage.games import finished_threads, games, long_stops

_SECONDS_BETWEEN_PASSES = MINUTE
# Each match takes three requests to start, of the 50 a second that all games share.
_STARTS_EACH_PASS = 3


async def run_pass(services: Services, display: Display, tournament_id: int) -> None:
    """Count results, start what comes next, rescue paused matches, and update the message."""
    tournament = await tournaments.get(services.db, tournament_id)
    if tournament is None or not services.clock.knows_date:  # This machine's own may be wrong.
        return
    in_channel = None if tournament.is_over else display.find_trouble(tournament.place)
    if in_channel is Trouble.NO_CHANNEL:
        await _note_trouble(services, tournament, Trouble.NO_CHANNEL)
        return
    playing = [it.match_id or 0 for it in tournament.pairings if it.state is PairingState.PLAYING]
    # The next pass is set first, so that a match which ends from now on brings it forward again.
    await tournaments.set_due(services.db, tournament_id, _next_pass(services, tournament))
    last_games = {it.match.id: it for it in await games.last_of_matches(services.db, playing)}
    for last in last_games.values():
        if last.outcome and last.id in services.unchecked_games:
            await display.show_boards(last.channel_id)  # That may find its dice to have been seen.
    async with changing_games(services) as change:
        if (old := await tournaments.get(change.tx, tournament_id)) is None:
            return
        is_due = _needs_channel_to_start(old, change.now.unix_time)
        new = await _kept_to_time(change, in_servers_zone(old), is_held_up=in_channel is not None)
        tournament = await saving.save(change, old, await _counted(change, new, last_games))
    ready = progress.ready_to_start(tournament)
    going_on = {it.match_id for it in tournament.pairings if it.state is PairingState.PLAYING}
    paused = [
        it
        for it in last_games.values()
        if it.is_refused and it.match.id in going_on and not tournament.is_over
    ]
    trouble: Trouble | None = in_channel if is_due else None
    for pairing in ready[:_STARTS_EACH_PASS]:
        trouble = trouble or await _start_match(services, display, tournament, pairing)
    for stored in [each for each in paused if not each.outcome][:_STARTS_EACH_PASS]:
        trouble = trouble or await _rescue(services, display, tournament, stored)
    if trouble or not (ready or paused):
        await _note_trouble(services, tournament, trouble)
    if trouble or not ready:
        await _show(services, display, tournament_id)


def _next_pass(services: Services, tournament: Tournament) -> float | None:
    now, is_shown = services.clock.now(), tournament.shown_version == tournament.version
    if tournament.stage is Stage.CHECK_IN:
        return min(now + _SECONDS_BETWEEN_PASSES, tournament.check_in_ends or now)
    if tournament.stage is Stage.OPEN and tournament.starts:
        wait = tournament.starts - services.clock.unix_time()
        return now + (wait if 0 < wait < _SECONDS_BETWEEN_PASSES else _SECONDS_BETWEEN_PASSES)
    is_idle = is_shown and tournament.stage is not Stage.RUNNING
    return None if is_idle else now + _SECONDS_BETWEEN_PASSES


def _needs_channel_to_start(tournament: Tournament, unix_time: int) -> bool:
    """True for a live tournament that is due to call its entrants, and so needs its channel."""
    due = timing.call_time(tournament) or tournament.starts
    is_due = due is not None and due <= unix_time
    return tournament.is_live and tournament.is_yet_to_start and is_due


async def _kept_to_time(
    change: GameTransaction, tournament: Tournament, *, is_held_up: bool
) -> Tournament:
    """Do what the date asks for: call, start, end a check-in, or skip a date of the series."""
    now, unsent = change.now, await announcements.oldest_in(change.tx, tournament.place.channel_id)
    is_missed = timing.is_start_missed(tournament, now.unix_time)
    must_wait = is_held_up and tournament.is_live and not is_missed
    if tournament.stage is Stage.CHECK_IN:
        stuck_since = unsent.tried if unsent else None
        if is_held_up or timing.was_check_in_stopped(tournament, now, stuck_since=stuck_since):
            return timing.check_in_dropped(tournament)
        are_all_here = all(each.is_present for each in tournament.entrants)
        if are_all_here or (tournament.check_in_ends or 0) <= now.clock_time:
            return await saving.begun(change, tournament)
    elif tournament.stage is Stage.OPEN and not must_wait:
        is_unsent = unsent is not None and isinstance(unsent.news, StartCall)
        tournament = timing.kept_to_time(tournament, now.unix_time, is_call_unsent=is_unsent)
        if tournament.starts and tournament.starts <= now.unix_time:
            return await saving.begun(change, tournament)
    if tournament.repeat and (date := date_to_skip(tournament, now.unix_time)):
        if date != tournament.starts:  # This edition may have been moved to that very date.
            await announcements.add(change.tx, tournament.place, DateSkipped(tournament.id, date))
        return replace(tournament, repeat=replace(tournament.repeat, latest_date=date))
    return tournament


async def _counted(
    change: GameTransaction, tournament: Tournament, last_games: dict[int, StoredGame]
) -> Tournament:
    """Count the matches that are over, and make the pairings that follow."""
    restored = await games.restored_among(change.tx, list(last_games))
    for pairing in tournament.pairings if tournament.stage is Stage.RUNNING else ():
        match_id = pairing.match_id or 0
        last, is_playing = last_games.get(match_id), pairing.state is PairingState.PLAYING
        if is_playing and match_id in restored:
            await _call_off(change, match_id)
            tournament = progress.after_match(tournament, pairing, None)
        elif is_playing and (last is None or last.match.is_over):
            tournament = progress.after_match(tournament, pairing, last)
    return progress.advanced(tournament)


async def _call_off(change: GameTransaction, match_id: int) -> None:
    """End a match whose dice may have been seen, so that its pairing is played on new ones."""
    for stored in await games.last_of_matches(change.tx, [match_id]):
        if not stored.outcome:
            seen = replace(stored, is_restored=True)
            await change.save(stored, aborted(seen, None, change.now))


async def _start_match(
    services: Services, display: Display, tournament: Tournament, pairing: Pairing
) -> Trouble | None:
    place = tournament.place.thread(pairing.thread_id) if pairing.thread_id else None
    if place is None or await games.is_busy(services.db, place.channel_id):
        opened = await display.open_match_thread(tournament, pairing)
        if opened is None or isinstance(opened, Trouble):
            return opened
        place = opened
    async with changing_games(services) as change:
        old = await tournaments.get(change.tx, tournament.id)
        if old is None or pairing not in progress.ready_to_start(old):
            return None  # Somebody withdrew, or an organiser acted, while its thread was opened.
        white, black = (old.entrants[number or 0].player for number in pairing.entrants)
        match = Match(
            place=place,
            settings=old.settings,
            players=(white, black),
            terms=old.terms,
            tournament_id=old.id,
        )
        if old.trouble:
            await long_stops.note_stopped(change.tx, old.id)
        # Whoever came to a check-in or an earlier attempt has come, but may not be watching.
        presence = (await _presence_so_far(change, old, pairing)).earlier_by(HOUR)
        match_id = (await change.start_match(match, presence=presence, calls_both=True)).match.id
        playing = replace(
            pairing, state=PairingState.PLAYING, thread_id=place.channel_id, match_id=match_id
        )
        await saving.save(change, old, replace(old.with_pairing(playing), trouble=None))
    return None


async def _presence_so_far(
    change: GameTransaction, tournament: Tournament, pairing: Pairing
) -> Presence:
    if tournament.has_check_in and pairing.round == 1:
        return Presence((change.now.clock_time, change.now.clock_time))
    earlier = await games.latest(change.tx, pairing.thread_id) if pairing.thread_id else None
    is_theirs = earlier and earlier.match.tournament_id == tournament.id
    return earlier.presence if earlier and is_theirs else Presence()


async def _rescue(
    services: Services, display: Display, tournament: Tournament, paused: StoredGame
) -> Trouble | None:
    """Go on with a paused match, in a new thread if its own is deleted or locked."""
    if trouble := display.find_trouble(tournament.place):
        return trouble
    reach = await display.check_channel(paused.match.place)
    if reach is Reach.CLOSED:
        pairing = next(each for each in tournament.pairings if each.match_id == paused.match.id)
        opened = await display.open_match_thread(tournament, pairing)
        if opened is None or isinstance(opened, Trouble):
            return opened
        async with changing_games(services) as change:
            old = await tournaments.get(change.tx, tournament.id)
            if old is None or not await games.move_if_paused(change.tx, paused, opened):
                return None
            moved = replace(old.pairing_like(pairing), thread_id=opened.channel_id)
            await saving.save(change, old, old.with_pairing(moved))
    if reach is not Reach.UNKNOWN:
        await deadlines.resume(services, paused.id)
    return None


async def _note_trouble(services: Services, seen: Tournament, trouble: Trouble | None) -> None:
    """Tell the organiser of a new trouble, once. Without its channel, the tournament is over."""
    if trouble is seen.trouble:
        return
    async with changing_games(services) as change:
        if (old := await tournaments.get(change.tx, seen.id)) is None:
            return
        new = replace(old, trouble=trouble)
        if trouble is Trouble.NO_CHANNEL:
            new = replace(new, stage=Stage.CANCELLED, repeat=None)
        await saving.save(change, old, new)
        if trouble is Trouble.TOO_MANY_THREADS:
            for pairing in old.pairings:
                if pairing.is_over and pairing.thread_id:
                    await finished_threads.hasten(change.tx, pairing.thread_id)


async def _show(services: Services, display: Display, tournament_id: int) -> None:
    tournament = await tournaments.get(services.db, tournament_id)
    if tournament is None or tournament.shown_version == tournament.version:
        return
    channel_id = tournament.place.channel_id
    if tournament.message_id is None and await announcements.oldest_in(services.db, channel_id):
        # The last edition's winner comes before this one's entries.
        if not display.find_trouble(tournament.place):
            await tournaments.set_due(services.db, tournament_id, 0)
        return
    reach, message_id = await display.show_tournament(tournament)
    is_refused = reach in (Reach.CLOSED, Reach.ANSWERS_ONLY) and tournament.is_over
    if is_refused and display.find_trouble(tournament.place) is Trouble.PERMISSIONS:
        await tournaments.set_due(services.db, tournament_id, services.clock.now() + DAY)
    elif reach is Reach.OPEN or is_refused:
        await tournaments.set_shown(services.db, tournament, message_id)
