"""How a tournament moves on. Each function returns the next `Tournament`, and stores nothing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.models.clubs.tournament import (
    MATCHES_AT_ONCE,
    Format,
    Pairing,
    PairingState,
    Stage,
    Tournament,
)
from bot.models.clubs.tournament_ranking import may_win, ranking
from bot.models.games.no_shows import absent_sides
from bot.models.games.stored_game import Ending, StoredGame
from bot.services.clubs.tournaments import pairing
from bot.services.clubs.tournaments.swiss import swiss_round


def started(tournament: Tournament, ratings: Mapping[int, float]) -> Tournament:
    """Seed the entrants by rating, and then by order of joining. One entrant is too few."""
    entrants = sorted(tournament.entrants, key=lambda each: -ratings[each.player.id])
    tournament, count = replace(tournament, entrants=tuple(entrants)), len(entrants)
    if count < 2:
        return replace(tournament, stage=Stage.CANCELLED, had_too_few=True)
    rounds = tournament.rounds_for(count)
    match tournament.format:
        case Format.KNOCKOUT:
            pairings = pairing.first_knockout_round(count)
        case Format.LEAGUE:
            pairings = pairing.league_pairings(count)
        case Format.SWISS:
            pairings = []
    with_byes = tuple(_unopposed(tournament, each) for each in pairings)
    return replace(tournament, stage=Stage.RUNNING, rounds=rounds, pairings=with_byes)


def withdrawn(tournament: Tournament, number: int) -> Tournament:
    """Before the start, the entrant leaves no trace. After it, their opponents get walkovers."""
    if tournament.stage is Stage.RUNNING:
        return tournament.with_entrant(number, has_withdrawn=True)
    entrants = tournament.entrants
    return replace(tournament, entrants=entrants[:number] + entrants[number + 1 :])


def as_played(tournament: Tournament, playing: Pairing, last: StoredGame | None) -> Pairing:
    """A pairing whose match is over. It is played again if that gave no result that can be used."""
    if last is None:
        return replayed(playing)
    absent, winner = absent_sides(last), last.match.winner
    if not (absent or winner or (last.result and tournament.format is not Format.KNOCKOUT)):
        return replayed(playing)
    return replace(
        playing,
        state=PairingState.WALKOVER if absent else PairingState.PLAYED,
        winner=playing.entrants[winner.seat] if winner else None,
        score=(0, 0) if absent else last.match.score,
    )


def replayed(old: Pairing) -> Pairing:
    """A pairing that waits for a new match, in the thread that it had."""
    return Pairing(old.round, old.number, old.entrants, thread_id=old.thread_id)


def no_shows(pairing_: Pairing, last: StoredGame | None) -> list[int]:
    """The entrants who let their time run out without coming to this match."""
    if not (last and last.outcome and last.outcome.ending is Ending.TIME):
        return []
    return [pairing_.entrants[side.seat] or 0 for side in absent_sides(last)]


def after_match(tournament: Tournament, playing: Pairing, last: StoredGame | None) -> Tournament:
    """Count a match that is over."""
    tournament = tournament.with_pairing(as_played(tournament, playing, last))
    # Otherwise every later round would wait a whole turn's time for them.
    for number in [] if tournament.is_slow_league else no_shows(playing, last):
        tournament = withdrawn(tournament, number)
    return tournament


def resting_on(tournament: Tournament, earlier: Pairing) -> list[Pairing]:
    """The later pairings of a knockout that this one's winner leads to."""
    if tournament.format is not Format.KNOCKOUT:
        return []
    return [
        each
        for each in tournament.pairings
        if each.round > earlier.round
        and each.number == earlier.number >> (each.round - earlier.round)
    ]


def corrected(tournament: Tournament, new: Pairing, dropped: Sequence[Pairing]) -> Tournament:
    """Put in a new result, and work out afresh what follows from it, the title included."""
    pairings = tuple(it for it in tournament.with_pairing(new).pairings if it not in dropped)
    entrants = tuple(replace(each, is_champion=False) for each in tournament.entrants)
    return advanced(replace(tournament, stage=Stage.RUNNING, pairings=pairings, entrants=entrants))


def advanced(tournament: Tournament) -> Tournament:
    """Give byes and walkovers, make every pairing that can be made, and finish if none is left."""
    while tournament.stage is Stage.RUNNING:
        pairings = tuple(_unopposed(tournament, each) for each in tournament.pairings)
        tournament = replace(tournament, pairings=pairings)
        if new := _new_pairings(tournament):
            ordered = sorted((*pairings, *new), key=lambda each: (each.round, each.number))
            tournament = replace(tournament, pairings=tuple(ordered))
        elif all(each.is_over for each in pairings):
            return _finished(tournament)
        else:
            break
    return tournament


def ready_to_start(tournament: Tournament) -> list[Pairing]:
    """The waiting pairings whose players both have room for a match, earliest round first."""
    if tournament.stage is not Stage.RUNNING:
        return []
    most, ready = MATCHES_AT_ONCE if tournament.is_slow_league else 1, []
    playing = [each for each in tournament.pairings if each.state is PairingState.PLAYING]
    matches_of = Counter(number for each in playing for number in each.entrants)
    for each in tournament.pairings:
        has_room = all(matches_of[number] < most for number in each.entrants)
        if each.state is PairingState.WAITING and has_room and _unopposed(tournament, each) is each:
            matches_of.update(each.entrants)
            ready.append(each)
    return ready


def _unopposed(tournament: Tournament, waiting: Pairing) -> Pairing:
    """End a waiting pairing that lacks a player. Any other is returned as it is."""
    entered = [number for number in waiting.entrants if number is not None]
    left = [number for number in entered if tournament.entrants[number].can_play]
    if waiting.state is not PairingState.WAITING or len(left) == 2:
        return waiting
    state = PairingState.BYE if left and left == entered else PairingState.WALKOVER
    return replace(waiting, state=state, winner=left[0] if left else None)


def _new_pairings(tournament: Tournament) -> list[Pairing]:
    if tournament.format is Format.KNOCKOUT:
        return pairing.next_knockout_pairings(tournament)
    next_round = tournament.latest_round + 1
    is_due = next_round <= (tournament.rounds or 0) and all(
        each.is_over for each in tournament.pairings
    )
    is_swiss = tournament.format is Format.SWISS
    return swiss_round(tournament, next_round) if is_swiss and is_due else []


def _finished(tournament: Tournament) -> Tournament:
    if tournament.format is Format.KNOCKOUT:
        first = tournament.pairings[-1].winner
    else:
        scorers = (it.entrant for it in ranking(tournament) if it.points)
        first = next((number for number in scorers if may_win(tournament, number)), None)
    if first is not None:
        tournament = tournament.with_entrant(first, is_champion=True)
    return replace(tournament, stage=Stage.FINISHED)
