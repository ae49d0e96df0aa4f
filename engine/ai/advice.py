"""Winning chances, and the best plays by them. A draw counts as half a win."""

from typing import NamedTuple

import numpy as np

from engine.ai.appraisal import EQUITY, chance
from engine.ai.boards import board_of
from engine.ai.player import EXPERT_WIDTH
from engine.ai.search import ODDS, after_each_roll, options
from engine.game import Game
from engine.play import Play

_SHORTLIST = 8
_DIGITS = 3  # finer differences of chance are noise, so the points to expect decide


class Advice(NamedTuple):
    play: Play
    chance: float  # the mover's, after the play


def rank_plays(game: Game, count: int) -> list[Advice]:
    """Up to `count` plays, best first. Raises ValueError if there is nothing to play."""
    found = options(game, EXPERT_WIDTH)
    rows = np.arange(len(found.plays.task))[: max(count, _SHORTLIST)]
    values = found.looking_ahead(rows)
    chances = chance(values).astype(float).round(_DIGITS)
    order = np.lexsort((-values[:, EQUITY], -chances))
    return [Advice(found.play(row), float(chances[row])) for row in order[: max(count, 0)]]


def winning_chance(game: Game) -> float:
    """For the side to act, rolled or not, who is taken to play well."""
    if game.dice:
        return rank_plays(game, 1)[0].chance
    return round(float(chance(ODDS @ after_each_roll(game.rules, board_of(game))[0])), _DIGITS)
