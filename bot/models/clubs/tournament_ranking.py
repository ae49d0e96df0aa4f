"""The order of a league's or a Swiss tournament's entrants. docs/clubs.md states the tie-breaks."""

from itertools import groupby
from typing import NamedTuple

from bot.models.clubs.tournament import Format, Pairing, PairingState, Stage, Tournament


class Ranked(NamedTuple):
    """One entrant's points and tie-breaks."""

    entrant: int
    points: float
    first_tie_break: float
    second_tie_break: float


def may_win(tournament: Tournament, entrant: int) -> bool:
    """False for somebody who has withdrawn with no points but those of byes and walkovers."""
    earned = (PairingState.PLAYED, PairingState.DECIDED)
    return not tournament.entrants[entrant].has_withdrawn or any(
        it.state in earned and it.points_of(entrant) for it in tournament.pairings_of(entrant)
    )


def ranking(tournament: Tournament) -> list[Ranked]:
    """Every entrant, best first. Those who have withdrawn keep their points."""
    numbers = range(len(tournament.entrants))
    results = [[it for it in tournament.pairings_of(each) if it.is_over] for each in numbers]
    points = [sum(it.points_of(each) for it in results[each]) for each in numbers]

    def opposing_points(entrant: int, pairing: Pairing) -> float:
        opponent = pairing.opponent_of(entrant)
        return 0 if opponent is None else points[opponent]

    def ranked(entrant: int) -> Ranked:
        met = [(it.points_of(entrant), opposing_points(entrant, it)) for it in results[entrant]]
        if tournament.format is Format.LEAGUE:
            first = sum(gained for gained, theirs in met if theirs == points[entrant])
        else:
            first = sum(theirs for _, theirs in met)
        return Ranked(entrant, points[entrant], first, sum(gained * it for gained, it in met))

    def order(it: Ranked) -> tuple[float, ...]:
        entrant = tournament.entrants[it.entrant]
        # A title that has been given stands, until a correction takes it away.
        scores = entrant.is_champion, it.points, it.first_tie_break, it.second_tie_break
        return tuple(-score for score in scores)

    return sorted(map(ranked, numbers), key=order)


def tied_by_all_but_seeding(tournament: Tournament) -> list[list[int]]:
    """Each group of entrants whose places only their seeding tells apart, best first."""
    if tournament.format is Format.KNOCKOUT or tournament.stage is not Stage.FINISHED:
        return []
    in_running = (it for it in ranking(tournament) if may_win(tournament, it.entrant))
    tied = groupby(in_running, lambda it: it[1:])
    groups = ([each.entrant for each in group] for _, group in tied)
    return [group for group in groups if len(group) > 1]
