import asyncio

import pytest

from bot.models.errors import Refusal
from bot.services.computer import MOST_WAITING, Computer
from engine import Game
from engine.ai.review import review
from tests.games import random_game


@pytest.fixture
def computer():
    computer = Computer()
    yield computer
    computer.close()


@pytest.fixture
def turns():
    return [(game, played.play) for game, played in random_game("ladder", 1)][:20]


@pytest.mark.slow
async def test_a_review_in_parts_is_the_review_of_the_whole(computer, turns):
    found, whole = await computer.review(turns), review(turns)
    assert found.chances + found.luck + found.cost == pytest.approx(
        whole.chances + whole.luck + whole.cost
    )
    assert (found.mistakes, found.decisions) == (whole.mistakes, whole.decisions)
    assert len(found.mistakes) > 3


@pytest.mark.slow
async def test_plays_do_not_wait_for_a_review_to_end(computer, turns):
    reviewing = asyncio.create_task(computer.review(turns))
    for _ in range(2):  # the second is surely asked after the review has begun
        await computer.choose_play(Game().roll(6, 3), "easy")
    assert not reviewing.done()
    await reviewing


@pytest.mark.slow
async def test_a_play_goes_ahead_of_waiting_analyses_and_their_queue_has_a_limit(computer):
    game = Game().roll(6, 3)
    analyses = [asyncio.create_task(computer.analyse(game, 1)) for _ in range(MOST_WAITING)]
    await asyncio.sleep(0)
    with pytest.raises(Refusal):
        await computer.analyse(game, 1)
    await computer.choose_play(game, "easy")
    assert sum(analysis.done() for analysis in analyses) == 1
    await asyncio.gather(*analyses)
