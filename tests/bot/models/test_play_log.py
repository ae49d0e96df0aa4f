import pytest

from bot.models.play_log import ChosenBy, LoggedPlay
from engine.play import join
from engine.reading import read
from tests.games import RULE_SETS, random_game


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_remembered_play_is_shown_as_one_that_was_read_from_the_log(rules):
    def shown(turn):
        return turn.kind, turn.position, len(turn.steps), turn.play.pins, join(turn.steps)

    for seed in range(5):
        for game, turn in random_game(rules, seed):
            logged = LoggedPlay.of(game, turn, ChosenBy.PLAYER)
            parsed = read(game.turn, logged.notation, game.dice).turn.finish()
            assert shown(logged.turn) == shown(parsed)
