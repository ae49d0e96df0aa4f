"""Who plays whom in a round of a Swiss tournament."""

from collections import Counter
from itertools import combinations
from random import Random

import rustworkx

from bot.models.clubs.tournament import Pairing, Tournament
from bot.models.clubs.tournament_ranking import Ranked, ranking

Pair = tuple[int, int]  # These are places in the ranking. The place after the last is the bye.

_POINTS_WEIGHT = 1_000_000  # No sum of distances in rank outweighs half a point.
_REPEAT_WEIGHT = 10**11  # No sum of gaps in points outweighs a second meeting, or a second bye.
_TRIES = 30


def swiss_round(tournament: Tournament, round_: int) -> list[Pairing]:
    """Pair those with the nearest points, top half against bottom half.

    Two meet again, or one has a second bye, only if withdrawals leave no other way. It is empty if
    fewer than two are left.
    """
    ranked = [it for it in ranking(tournament) if tournament.entrants[it.entrant].can_play]
    if len(ranked) < 2:
        return []
    entrants = [*(each.entrant for each in ranked), None]
    met, costs = Counter(frozenset(each.entrants) for each in tournament.pairings), _costs(ranked)
    repeats = {pair: met[frozenset(entrants[place] for place in pair)] for pair in costs}
    costs = {pair: cost + _REPEAT_WEIGHT * repeats[pair] for pair, cost in costs.items()}
    fresh = {pair for pair, count in repeats.items() if not count}
    pairs = _leaving_room(costs, fresh, rounds_after=(tournament.rounds or 0) - round_)
    ordered = sorted(pairs, key=lambda pair: (len(ranked) in pair, pair))
    return [
        Pairing(round_, number, (entrants[high], entrants[low]))
        for number, (high, low) in enumerate(ordered)
    ]


def _costs(ranked: list[Ranked]) -> dict[Pair, int]:
    on_points, nobody, costs = Counter(each.points for each in ranked), len(ranked), {}
    for (high, upper), (low, lower) in combinations(enumerate(ranked), 2):
        gap = round(2 * (upper.points - lower.points))
        wanted = 1 if gap else on_points[upper.points] // 2
        costs[high, low] = _POINTS_WEIGHT * gap**2 + (low - high - wanted) ** 2
    for place, each in enumerate(ranked if nobody % 2 else []):
        gap = round(2 * (each.points - ranked[-1].points))
        costs[place, nobody] = _POINTS_WEIGHT * gap**2 + 1000 * (nobody - place)
    return costs


def _leaving_room(costs: dict[Pair, int], fresh: set[Pair], *, rounds_after: int) -> set[Pair]:
    """The cheapest round that is found to leave enough fresh pairs for all the later ones."""
    best, random = _cheapest(costs), Random(0)
    fewest = min(Counter(place for pair in fresh for place in pair).values(), default=0)
    # By Dirac's theorem a round can be made while each may still meet half of the field.
    if fewest - rounds_after >= len(best) or fewest <= rounds_after:
        return best
    for attempt in range(_TRIES):
        noise = attempt * _POINTS_WEIGHT
        pairs = _cheapest({pair: cost + random.randint(0, noise) for pair, cost in costs.items()})
        if any(
            _makes_rounds(fresh - pairs, rounds_after, len(best), random) for _ in range(_TRIES)
        ):
            return pairs
    return best


def _makes_rounds(pairs: set[Pair], count: int, size: int, random: Random) -> bool:
    """True if one random try makes this many whole rounds out of these pairs."""
    for _ in range(count):
        found = _cheapest({pair: random.randrange(100) for pair in sorted(pairs)})
        if len(found) < size:
            return False
        pairs = pairs - found
    return True


def _cheapest(costs: dict[Pair, int]) -> set[Pair]:
    """As many pairs as can play at once, at the least cost."""
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(*pair, cost) for pair, cost in costs.items()])
    most = max(costs.values(), default=0) + 1  # The matching has the greatest weight.
    found = rustworkx.max_weight_matching(graph, True, lambda cost: most - cost)
    return {(min(pair), max(pair)) for pair in found}
