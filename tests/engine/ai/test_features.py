from itertools import product

import pytest

from engine.ai.boards import board_of
from engine.ai.features import PIN_CHANCE, STUCK, encode
from engine.position import NUMBERS, POINTS, Step, mirror
from tests.engine.ai.samples import rolled_games


def reached(position, numbers):
    """Yield the points that one checker can get to with these numbers in order."""
    for point in POINTS:
        moved = position
        for number in numbers:
            if point <= number or moved.obstacle(point, number):
                break
            moved, point = moved.after(Step(point, number)), point - number
            yield point


@pytest.mark.parametrize("rules", ["express", "classic"])
def test_the_chance_of_a_pin_counts_the_rolls_that_reach_it(rules):
    for game in rolled_games(rules)[::6]:
        position, rolls = game.position, dict.fromkeys(POINTS, 0)
        for first, second in product(NUMBERS, NUMBERS):
            orders = [[first, second], [second, first]]
            if first == second:
                express = game.rules.has_express and first not in game.spent[game.side.seat]
                orders = [[first] * (16 if express else 4)]
            for point in {point for numbers in orders for point in reached(position, numbers)}:
                if position.opposing.counts[mirror(point)] == 1 and not position.own.counts[point]:
                    rolls[point] += 1
        inputs = encode(board_of(game))[:, 0]
        encoded = {point: round(36 * inputs[PIN_CHANCE + point - 1]) for point in POINTS}
        assert encoded == rolls, game


def test_a_number_is_stuck_when_the_engine_has_no_step_for_it():
    for game in rolled_games("express"):
        if game.position.own.highest > 6 or game.position.own.pinned:
            stuck = encode(board_of(game))[STUCK : STUCK + 6, 0]
            assert list(stuck) == [not game.position.steps(number) for number in NUMBERS], game
