"""Boards valued by playing on from them many times, with the same dice for each."""

import numpy as np

from engine.ai.boards import Boards, Floats, Ints
from engine.ai.network import DRAW, WIN, WIN_TWO, Network
from engine.rules import Rules
from training.compiler import Record, compiled
from training.evaluation import evaluate, new_model
from training.search import copy_board, new_search, play_roll

_BEAM_WIDTH = 2
_WAYS = 36  # Two dice can fall in this many ways.


def balanced_dice(random: np.random.Generator, *, trials: int, turns: int) -> Ints:
    """Return rolls as (trial, turn, die), larger die first.

    Each turn has every way for the dice to fall equally often, if `trials` is a multiple of 36.
    """
    ways = random.permuted(np.tile(np.arange(trials)[:, None] % _WAYS, turns), axis=0)
    first, second = np.divmod(ways, 6)
    dice: Ints = 1 + np.stack([np.maximum(first, second), np.minimum(first, second)], axis=2)
    return dice


def roll_out(network: Network, rules: Rules, boards: Boards, dice: Ints) -> Floats:
    """Return the winning chance of each board's first player after each trial, as (board, trial).

    Where a trial's dice run out before the game ends, the network gives the chance.
    """
    model, search = new_model(network, rules), new_search(rules, width=_BEAM_WIDTH)
    chances = np.empty((len(boards), len(dice)), np.float32)
    for start, row in zip(np.ascontiguousarray(boards), chances, strict=True):
        _play_trials(model, search, start, dice, row)
    return chances


@compiled
def _play_trials(model: Record, search: Record, start: Boards, dice: Ints, chances: Floats) -> None:
    board = start.copy()
    for trial in range(len(dice)):
        copy_board(start, board)
        turn = 0
        while not evaluate(model, board)[1] and turn < dice.shape[1]:
            play_roll(model, search, board, dice[trial, turn, 0], dice[trial, turn, 1])
            turn += 1
        chance = model.outputs[WIN_TWO] + model.outputs[WIN] + model.outputs[DRAW] / 2
        chances[trial] = 1 - chance if turn % 2 else chance
