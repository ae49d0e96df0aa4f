"""Games of the network against itself, turned into examples to learn from."""

from typing import NamedTuple

import numpy as np

from engine.ai.boards import COLUMNS, UNSPENT, Boards, Floats, board_of
from engine.ai.network import LOSE_TWO, MARGIN, OUTPUTS, Network
from engine.game import Game
from engine.rules import Rules
from training.compiler import Record, compilable, compiled, new_record
from training.evaluation import evaluate, new_model
from training.search import copy_board, new_search, play_roll

BEAM_WIDTH = 4
MOST_TURNS = 400

# People reach positions that the network would not, so some games have noise added to some turns,
# and some start with doubles already spent.
NOISY_GAME_SHARE, NOISY_TURN_SHARE, MEAN_NOISE = 0.3, 0.2, 0.3
HANDICAP_GAME_SHARE, HANDICAP_UNSPENT_SHARE = 0.15, 0.6

# A game log has a row for each turn. Its boards are before the roll, with the roller first.
_GAME_LOG = np.dtype(
    [
        ("dice", np.intp, (MOST_TURNS, 2)),
        ("noise", np.float64, MOST_TURNS),
        ("outputs", np.float32, (MOST_TURNS, OUTPUTS)),
        ("boards", np.int8, (MOST_TURNS, 2, COLUMNS)),
    ]
)


class Examples(NamedTuple):
    """Each board is paired with the outputs that the network should learn to give for it."""

    boards: Boards
    targets: Floats

    @classmethod
    def concatenate(cls, parts: list["Examples"]) -> "Examples":
        """Copy several sets of examples into one, in order."""
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


def play_games(
    network: Network, rules: Rules, *, games: int, td_lambda: float, random: np.random.Generator
) -> Examples:
    """Play whole games, and return an example with a TD(λ) target for each turn without noise."""
    model, search = new_model(network, rules), new_search(rules, width=BEAM_WIDTH)
    starts = _starting_boards(rules, games, random)
    dice = np.sort(random.integers(1, 7, (games, MOST_TURNS, 2)))
    noise = _noise_by_turn(games, random)
    _seed_compiled_code(int(random.integers(1 << 32)))
    log, examples = new_record(_GAME_LOG), []
    for game in range(games):
        log.boards[0], log.dice, log.noise = starts[game], dice[game], noise[game]
        turns = _play_game(model, search, log)
        _outputs_to_targets(log, turns, td_lambda)
        without_noise = np.flatnonzero(noise[game, :turns] == 0)
        examples.append(Examples(log.boards[without_noise], log.outputs[without_noise]))
    return Examples.concatenate(examples)


def _starting_boards(rules: Rules, games: int, random: np.random.Generator) -> Boards:
    boards = np.repeat(board_of(Game(rules)), games, axis=0)
    unspent = random.random((games, 2, 6)) < HANDICAP_UNSPENT_SHARE
    if rules is Rules.RISING:
        unspent.sort()  # In these rules, the spent doubles are always the lowest.
    handicapped = random.random((games, 1, 1)) <= HANDICAP_GAME_SHARE
    boards[:, :, UNSPENT][handicapped & ~unspent] = 0
    return boards


def _noise_by_turn(games: int, random: np.random.Generator) -> Floats:
    noisy_players = random.random((games, 2)) < NOISY_GAME_SHARE / 2
    noisy_turns = random.random((games, MOST_TURNS)) < NOISY_TURN_SHARE
    noisy_turns &= np.tile(noisy_players, MOST_TURNS // 2)
    return np.where(noisy_turns, random.exponential(MEAN_NOISE, (games, 1)), 0)


@compiled
def _seed_compiled_code(seed: int) -> None:
    """Seed the random generator that numba keeps for this thread."""
    np.random.seed(seed)


@compiled
def _play_game(model: Record, search: Record, log: Record) -> int:
    """Play from the log's first board, fill in its boards and outputs, and count the turns."""
    for turn in range(MOST_TURNS):
        over = evaluate(model, log.boards[turn])[1]
        for output in range(OUTPUTS):
            log.outputs[turn, output] = model.outputs[output]
        if over or turn == MOST_TURNS - 1:
            break
        search.noise = log.noise[turn]
        copy_board(log.boards[turn], log.boards[turn + 1])
        play_roll(model, search, log.boards[turn + 1], log.dice[turn, 1], log.dice[turn, 0])
    return turn


@compiled
def _outputs_to_targets(log: Record, turns: int, td_lambda: float) -> None:
    """Replace each turn's outputs with the λ-return of the position that it led to."""
    outputs = log.outputs
    for turn in range(turns - 1, -1, -1):
        # What follows a play with noise says nothing about the position before it.
        if not log.noise[turn]:
            for output in range(OUTPUTS):
                later = _for_other_player(outputs[turn + 1], output)
                outputs[turn, output] += td_lambda * (later - outputs[turn, output])
    for turn in range(turns):
        for output in range(OUTPUTS):
            outputs[turn, output] = _for_other_player(outputs[turn + 1], output)


@compilable
def _for_other_player(outputs: Floats, output: int) -> float:
    return float(-outputs[MARGIN] if output == MARGIN else outputs[LOSE_TWO - output])
