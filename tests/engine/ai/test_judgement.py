import pickle

import pytest

from engine.ai import choose_play
from engine.ai.advice import rank_plays
from engine.ai.review import review
from tests.engine.ai.samples import rolled_games


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "needs"),
    [
        ("express", None),
        ("rising", (3, 1)),
        ("ladder", None),
        ("classic", None),
        ("classic", (2, 5)),
    ],
)
def test_expert_hints_and_reviews_agree(rules, needs):
    for game in rolled_games(rules)[3::50]:
        play, advice = choose_play(game, "expert", needs=needs), rank_plays(game, 8, needs=needs)
        assert advice[0].play == play, game
        assert review([(game, play)], needs=needs).cost == (0, 0), game
        found = review([(game, advice[-1].play)], needs=needs)
        assert all(mistake.better == play for mistake in found.mistakes), game
        assert pickle.loads(pickle.dumps((advice, found))) == (advice, found)
