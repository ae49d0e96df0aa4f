from functools import cache
from random import Random

import pytest

from engine import Game
from engine.ai import choose_play
from engine.ai.advice import rank_plays, winning_chance
from engine.ai.boards import board_of
from engine.ai.evaluation import predict
from engine.ai.match import DOUBLE_WIN_SHARE
from engine.ai.network import LOSE_TWO, WIN_TWO
from engine.ai.review import review
from engine.rules import Rules
from tests.engine.ai.exact import Race
from tests.engine.ai.samples import rolled_games


@cache
def match_chance(white, black):
    if min(white, black) < 1:
        return float(white < 1)
    return sum(
        share * (match_chance(white - points, black) + match_chance(white, black - points)) / 2
        for points, share in ((1, 1 - DOUBLE_WIN_SHARE), (2, DOUBLE_WIN_SHARE))
    )


def test_the_share_of_double_wins_is_the_networks():
    outputs = predict(Rules.CLASSIC, board_of(Game(Rules.CLASSIC)))[0]
    assert outputs[WIN_TWO] + outputs[LOSE_TWO] == pytest.approx(DOUBLE_WIN_SHARE, abs=0.02)


@pytest.mark.parametrize(
    ("text", "needs", "chance"),
    [
        ("express - 6x15 - - b -", (2, 1), 0.5),
        ("express - 6x15 - - b -", (3, 1), 0.75),
        ("classic - 6x15 - - b -", (2, 1), 0),
        ("classic - 6x14 - - b -", (2, 1), 0.5),
        ("express 24p,10x13,1 24p,12x13,1 - - b -", (1, 2), 0.25),
        ("express 5,2 1 - - w -", (1, 2), 20 / 36 + 16 / 72),
        ("express 1 5,2 - - b -", (1, 2), 20 / 72),
        ("classic 1 1 - - w 21", (1, 1000), 1),
    ],
)
def test_with_a_score_the_chance_is_of_the_match(text, needs, chance):
    assert winning_chance(Game.from_text(text), needs=needs) == pytest.approx(chance, abs=0.001)


@pytest.mark.parametrize("needs", [(3, 2), (1, 4)])
def test_a_race_with_a_double_at_stake_is_played_and_valued_for_the_match(needs):
    white, black = needs
    scores = [(white - 2, black), (white - 1, black), (white, black - 1), (white, black - 2)]
    start, random = Game.from_text("classic 11,7,1x13 4,3,2,1 - - w -"), Random(1)
    race = Race.of(start, payoffs=[match_chance(*score) for score in scores])
    assert winning_chance(start, needs=needs) == pytest.approx(race.value(start), abs=0.002)
    for game in (race.sample(random) for _ in range(8)):
        assert race.given_up(game, choose_play(game, "expert", needs=needs)) < 0.001, game


@pytest.mark.slow
def test_it_plays_for_a_double_win_only_when_that_counts():
    gained = []
    for game in rolled_games("classic")[::5]:
        wanted = (2, 1) if game.side == "w" else (1, 2)
        plays = [choose_play(game, "expert", needs=needs) for needs in (wanted, (1, 1))]
        if plays[0] != plays[1]:
            afters = [predict(game.rules, board_of(game.play(play)))[0] for play in plays]
            gained.append(afters[0][LOSE_TWO] - afters[1][LOSE_TWO])
    assert len(gained) >= 3
    assert sum(gained) > 0.01 * len(gained)


@pytest.mark.slow
def test_a_double_loss_is_a_mistake_only_when_it_counts():
    game = Game.from_text("classic 19,5,4x3,3x4,2x4,1x2 4,3,2,1x2 - - w 21")
    wasteful = game.play("19/17 3/2")
    turns = [(game, next(play for play in game.legal_plays() if game.play(play) == wasteful))]
    for_points = review(turns)
    assert str(for_points.mistakes[0].better) == "19/16"
    # The double loss would lose the match, and a single one would leave it even.
    assert review(turns, needs=(1, 2)).cost == pytest.approx(for_points.cost, abs=1e-4)
    assert review(turns, needs=(2, 1)).mistakes == ()


@pytest.mark.parametrize("needs", [(0, 1), (3, -1)])
def test_a_match_that_is_over_is_refused(needs):
    game = Game().roll(6, 3)
    for ask in (
        lambda: choose_play(game, "easy", needs=needs),
        lambda: rank_plays(game, 1, needs=needs),
        lambda: winning_chance(Game(), needs=needs),
        lambda: review([(game, choose_play(game, "easy"))], needs=needs),
    ):
        with pytest.raises(ValueError, match="at least one point"):
            ask()
