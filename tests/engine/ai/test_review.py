import pickle

import pytest

from engine import Game
from engine.ai.review import Review, review
from tests.games import random_game


def turn(text, written):
    game = Game.from_text(text)
    return game, next(play for play in game.legal_plays() if game.play(play) == game.play(written))


def test_a_game_with_no_turns_is_even():
    assert review([]) == Review((0.5,), (0, 0), (0, 0), ())


@pytest.mark.slow
def test_a_whole_game_is_followed_to_its_result():
    turns = [(game, played.play) for game, played in random_game("ladder", 1)]
    assert any(game.takeover for game, _ in turns)
    found = review(turns)
    assert len(found.chances) == len(turns) + 1
    assert all(0 <= chance <= 1 for chance in found.chances)
    winner = Game.play(*turns[-1]).result.winner
    assert found.chances[-1] == pytest.approx({"w": 1, "b": 0}[winner], abs=1e-6)
    assert 3 < len(found.mistakes) < sum(found.decisions) < len(turns)
    for mistake in found.mistakes:
        game, play = turns[mistake.index]
        assert mistake.side is game.side
        assert game.play(mistake.better) != game.play(play)
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_missed_pin_of_the_mother_is_charged_to_whoever_missed_it():
    game, play = turn("express 24,20x4,19x4,17x4,16x2 20x4,18x4,16x4,14x2,7 - - b 42", "20/14")
    found = review([(game, play)])
    assert game.play(found.mistakes[0].better).checkers[0].mother_pinned
    assert (found.cost, found.decisions) == ((0, found.mistakes[0].cost), (0, 1))
    assert found.cost[1] > 0.1
    assert found.luck[0] == 0 < found.luck[1]


def test_a_winning_roll_is_luck_and_no_mistake():
    found = review([turn("classic 5,2 1 - - w 52", "5/off 2/off")])
    assert found.chances == pytest.approx((19 / 36, 1), abs=0.01)
    assert found.luck == pytest.approx((17 / 36, 0), abs=0.01)
    assert found.mistakes == ()
