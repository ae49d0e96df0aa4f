"""Who plays whom, in each format. Entrants are numbered from 0 in order of seeding."""

from collections import Counter
from itertools import combinations

import rustworkx

from bot.models.tournament import Pairing, PairingState, Tournament
from bot.models.tournament_ranking import ranking

_POINTS_WEIGHT = 1_000_000  # No sum of distances in rank outweighs half a point.


def rounds_to_halve(count: int) -> int:
    """The base-2 logarithm, rounded up."""
    return (count - 1).bit_length()


def first_knockout_round(count: int) -> list[Pairing]:
    """The best seeds get the byes, and can meet each other only as late as possible."""
    seeds = [0]
    while len(seeds) < count:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    pairs = zip(seeds[::2], seeds[1::2], strict=True)
    return [
        Pairing(1, number, (better, worse if worse < count else None))
        for number, (better, worse) in enumerate(pairs)
    ]


def next_knockout_pairings(tournament: Tournament) -> list[Pairing]:
    """Each pairing that is not yet made, and whose two earlier ones are over."""
    made = {(each.round, each.number): each for each in tournament.pairings}
    found = []
    for (round_, number), upper in made.items():
        lower, key = made.get((round_, number + 1)), (round_ + 1, number // 2)
        if number % 2 == 0 and lower and upper.is_over and lower.is_over and key not in made:
            found.append(Pairing(*key, (upper.winner, lower.winner)))
    return found


def league_pairings(count: int) -> list[Pairing]:
    """Everybody against everybody, in rounds, by turning a circle about its first place."""
    circle, pairings = list(range(count + count % 2)), []
    for round_ in range(1, len(circle)):
        pairs = [(circle[index], circle[-1 - index]) for index in range(len(circle) // 2)]
        real = [pair for pair in pairs if count not in pair]
        pairings += [Pairing(round_, number, pair) for number, pair in enumerate(real)]
        circle.insert(1, circle.pop())
    return pairings


def swiss_round(tournament: Tournament, round_: int) -> list[Pairing]:
    """Pair those with the nearest points, top half against bottom half.

    Nobody meets the same opponent twice, or has a second bye. It is empty if that cannot be done.
    """
    ranked = [it for it in ranking(tournament) if not tournament.entrants[it.entrant].has_withdrawn]
    met = {frozenset(each.entrants) for each in tournament.pairings}
    had_bye = {each.winner for each in tournament.pairings if each.state is PairingState.BYE}
    on_points, nobody = Counter(each.points for each in ranked), len(ranked)
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * (nobody + nobody % 2))
    for (high, upper), (low, lower) in combinations(enumerate(ranked), 2):
        if frozenset((upper.entrant, lower.entrant)) not in met:
            gap = round(2 * (upper.points - lower.points))
            wanted = 1 if gap else on_points[upper.points] // 2
            graph.add_edge(high, low, _POINTS_WEIGHT * gap**2 + (low - high - wanted) ** 2)
    for place, each in enumerate(ranked if nobody % 2 else []):
        if each.entrant not in had_bye:
            gap = round(2 * (each.points - ranked[-1].points))
            graph.add_edge(place, nobody, _POINTS_WEIGHT * gap**2 + 1000 * (nobody - place))
    # The matching has the greatest weight, and the edges hold costs.
    most = max(graph.edges(), default=0) + 1
    pairs = rustworkx.max_weight_matching(graph, True, lambda cost: most - cost)
    if nobody < 2 or 2 * len(pairs) < graph.num_nodes():
        return []
    entrants = [*(each.entrant for each in ranked), None]
    ordered = sorted(map(sorted, pairs), key=lambda pair: (nobody in pair, pair))
    return [
        Pairing(round_, number, (entrants[high], entrants[low]))
        for number, (high, low) in enumerate(ordered)
    ]
