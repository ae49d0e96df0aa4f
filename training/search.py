"""Self-play's choice of play, compiled: the best without looking ahead, with its takeover.

`engine.ai.search` builds arrays of whole batches of plays, which is too slow for millions of games.
So the search is restated here to move one board in place. It takes from `engine.ai` where a checker
may land or bear off, and what each double plays and spends. The tests hold it to the engine.
"""

import numpy as np

from engine.ai.beam import PADDED_STEPS
from engine.ai.boards import COLUMNS, PINNED, Boards, Ints, can_bear_off, can_land
from engine.ai.search import numbers_by_double, spent_by_express
from engine.position import CHECKERS, OFF, START
from engine.rules import Rules
from engine.turn import DOUBLE_STEPS, EXPRESS_STEPS, MOST_STEPS
from training.compiler import Record, compilable, compiled, inlined, new_record
from training.evaluation import evaluate

MAX_BEAM_WIDTH = 100

# In a search the mover has the second row, so every board is ready for `evaluate`: the opponent,
# who plays any takeover and then rolls, has the first.
_OPPONENT, _MOVER = 0, 1

_SEEN_SLOTS = 4096
_POINT_KEYS, _DEPTH_KEYS = np.split(
    np.random.default_rng(0).integers(1 << 56, size=START + MOST_STEPS + 2), [START + 1]
)
_NO_PLAY = -1e9  # This equity is lower than that of any play.
_BOARD = (2, COLUMNS)

# A beam holds the best boards at each depth, or count of steps, best first.
_BEAM = np.dtype(
    [
        ("boards", np.int8, (MOST_STEPS + 1, MAX_BEAM_WIDTH, *_BOARD)),
        ("equities", np.float32, (MOST_STEPS + 1, MAX_BEAM_WIDTH)),
        ("sizes", np.intp, MOST_STEPS + 1),
        ("trial", np.int8, _BOARD),
        ("width", np.intp),
        ("player", np.intp),  # This is the row whose checkers move.
    ]
)
SEARCH = np.dtype(
    [
        ("mover_beam", _BEAM),
        ("takeover_beam", _BEAM),
        ("start", np.int8, _BOARD),
        ("after_one", np.int8, _BOARD),
        ("after_two", np.int8, _BOARD),
        ("best", np.int8, _BOARD),
        ("best_equity", np.float64),
        ("noise", np.float64),  # Each play's equity gains a random amount, up to this.
        ("numbers", np.intp, PADDED_STEPS),
        ("seen", np.intp, _SEEN_SLOTS),  # These are the keys of boards already evaluated.
        ("generation", np.intp),  # This is part of each key, so adding 1 empties `seen`.
        ("numbers_by_double", np.intp, (7, PADDED_STEPS)),
        ("spent_by_express", np.int8, (7, 6)),  # numba cannot read a record's bool array.
        ("has_takeover", np.bool_),
    ],
    align=True,
)

# These come from `engine.ai`, and compiled code can call them once numba knows of them.
inlined(can_land)
inlined(can_bear_off)


def new_search(rules: Rules, *, width: int) -> Record:
    """Return a `SEARCH` record, which only one thread may use."""
    if not 1 <= width <= MAX_BEAM_WIDTH:
        raise ValueError(f"the beam's width must be from 1 to {MAX_BEAM_WIDTH}")
    search = new_record(SEARCH)
    for beam, player in ((search.mover_beam, _MOVER), (search.takeover_beam, _OPPONENT)):
        beam["width"], beam["player"] = width, player
    search.numbers_by_double = numbers_by_double(rules)
    search.spent_by_express = spent_by_express(rules)
    search.has_takeover = rules.has_takeover
    return search


@inlined
def can_step(board: Boards, player: int, source: int, number: int) -> bool:
    """Say whether the player with this row may move a checker from `source` by `number`."""
    if board[player, source] <= 0:
        return False
    target = source - number
    if target > OFF:
        return bool(can_land(board[player, target], board[1 - player, START + 1 - target]))
    return _can_step_off(board[player], source, number)


@compilable
def _can_step_off(row: Boards, source: int, number: int) -> bool:
    rearmost, any_pinned = OFF, False
    for point in range(1, START + 1):
        rearmost = point if row[point] else rearmost
        any_pinned |= row[point] == PINNED
    return not any_pinned and can_bear_off(source, number, rearmost)


@compilable
def _has_step(board: Boards, player: int, number: int) -> bool:
    source = START
    while source > OFF and not can_step(board, player, source, number):
        source -= 1
    return source > OFF


@inlined
def _step(board: Boards, player: int, source: int, number: int) -> int:
    """Move a checker in place, pinning and freeing, and return where it lands."""
    target = max(source - number, OFF)
    board[player, source] -= 1
    board[player, target] += 1
    if not board[player, source] and board[1 - player, START + 1 - source]:
        board[1 - player, START + 1 - source] = 1
    if target != OFF and board[1 - player, START + 1 - target]:
        board[1 - player, START + 1 - target] = PINNED
    return target


@inlined
def copy_board(board: Boards, onto: Boards) -> None:
    """Copy with a plain loop, which numba compiles and runs faster than a slice assignment."""
    for player in range(2):
        for column in range(COLUMNS):
            onto[player, column] = board[player, column]


@compiled
def play_roll(model: Record, search: Record, board: Boards, high: int, low: int) -> None:
    """Play the first player's roll and any takeover in place, leaving the next roller first."""
    for column in range(COLUMNS):
        search.start[_MOVER, column] = board[0, column]
        search.start[_OPPONENT, column] = board[1, column]
    search.best_equity = _NO_PLAY
    if high == low:
        _try_double(model, search, high)
    else:
        _try_pair(model, search, high, low)
    copy_board(search.best[:], board)


@compilable
def _try_double(model: Record, search: Record, double: int) -> None:
    numbers = search.numbers_by_double[double]
    _try_in_order(model, search, numbers[: np.count_nonzero(numbers)])
    if search.start[_MOVER, START + double] and _has_fifth_step(search, double):
        for index in range(6):
            if search.spent_by_express[double, index]:
                search.start[_MOVER, START + 1 + index] = 0
        for index in range(EXPRESS_STEPS):
            search.numbers[index] = double
        _try_in_order(model, search, search.numbers[:EXPRESS_STEPS])


@compilable
def _has_fifth_step(search: Record, number: int) -> bool:
    board, steps = search.after_one[:], 0
    copy_board(search.start[:], board)
    for source in range(START, OFF, -1):
        while can_step(board, _MOVER, source, number):
            _step(board, _MOVER, source, number)
            steps += 1
    return steps > DOUBLE_STEPS


@compilable
def _try_pair(model: Record, search: Record, high: int, low: int) -> None:
    start, after_one, after_two = search.start[:], search.after_one[:], search.after_two[:]
    no_numbers = search.numbers[:0]
    search.generation += 1
    for first, second in ((high, low), (low, high)):
        for source in range(START, OFF, -1):
            if not can_step(start, _MOVER, source, first):
                continue
            copy_board(start, after_one)
            _step(after_one, _MOVER, source, first)
            if after_one[_MOVER, OFF] == CHECKERS:
                _keep_if_best(model, search, after_one, no_numbers)
            # The rear checker can always go first, so the second step need not start behind it.
            for other in range(source, OFF, -1):
                if can_step(after_one, _MOVER, other, second):
                    copy_board(after_one, after_two)
                    _step(after_two, _MOVER, other, second)
                    if _is_new(search, after_two[_MOVER], 2):
                        _keep_if_best(model, search, after_two, no_numbers)
    # A player who cannot play both numbers plays the larger, or else the smaller, or passes.
    if search.best_equity == _NO_PLAY:
        only_low = not _has_step(start, _MOVER, high) and _has_step(start, _MOVER, low)
        search.numbers[0], search.numbers[1] = (low, high) if only_low else (high, low)
        _try_in_order(model, search, search.numbers[:2])


@compilable
def _try_in_order(model: Record, search: Record, numbers: Ints) -> None:
    beam = search.mover_beam
    _beam_search(model, search, beam, search.start[:], numbers)
    for depth in range(len(numbers) + 1):
        for place in range(beam.sizes[depth]):
            board = beam.boards[depth, place]
            if depth == len(numbers) or not _has_step(board, _MOVER, numbers[depth]):
                _keep_if_best(model, search, board, numbers[depth:])


@compilable
def _keep_if_best(model: Record, search: Record, board: Boards, leftover: Ints) -> None:
    """Keep a whole play if it is the best so far, after the best takeover of its leftovers."""
    opposing_equity, over = evaluate(model, board)
    if len(leftover) and not over and search.has_takeover:
        beam = search.takeover_beam
        _beam_search(model, search, beam, board, leftover)
        for depth in range(1, len(leftover) + 1):
            if beam.sizes[depth] and beam.equities[depth, 0] > opposing_equity:
                opposing_equity, board = beam.equities[depth, 0], beam.boards[depth, 0]
    equity = -opposing_equity
    if search.noise:
        equity += search.noise * np.random.random()
    if equity > search.best_equity:
        search.best_equity = equity
        copy_board(board, search.best[:])


@compilable
def _beam_search(model: Record, search: Record, beam: Record, board: Boards, numbers: Ints) -> None:
    """Fill the beam with the best boards after each count of these numbers, played in order."""
    search.generation += 1
    for depth in range(len(numbers) + 1):
        beam.sizes[depth] = 1 if depth == 0 else 0
    copy_board(board, beam.boards[0, 0])
    trial, player = beam.trial[:], beam.player
    for depth in range(len(numbers)):
        for place in range(beam.sizes[depth]):
            parent = beam.boards[depth, place]
            for source in range(START, OFF, -1):
                if not can_step(parent, player, source, numbers[depth]):
                    continue
                # The checker also runs on to a pin or to its own side's point. The beam alone
                # would drop such a run, because the checker is exposed on the way.
                copy_board(parent, trial)
                point = source
                for steps in range(depth + 1, len(numbers) + 1):
                    point = _step(trial, player, point, numbers[steps - 1])
                    joins = point == OFF or trial[player, point] > 1
                    stops = joins or steps == depth + 1 or trial[1 - player, START + 1 - point] != 0
                    if stops and _is_new(search, trial[player], steps):
                        equity = evaluate(model, trial)[0]
                        _insert_trial(beam, steps, equity if player == _OPPONENT else -equity)
                    if joins or steps == len(numbers):
                        break
                    if not can_step(trial, player, point, numbers[steps]):
                        break


@compilable
def _insert_trial(beam: Record, depth: int, equity: float) -> None:
    """Put the beam's trial board in its place at this depth, dropping the worst if it is full."""
    place = beam.sizes[depth]
    beam.sizes[depth] = min(place + 1, beam.width)
    while place and equity > beam.equities[depth, place - 1]:
        if place < beam.width:
            beam.equities[depth, place] = beam.equities[depth, place - 1]
            copy_board(beam.boards[depth, place - 1], beam.boards[depth, place])
        place -= 1
    if place < beam.width:
        beam.equities[depth, place] = equity
        copy_board(beam.trial[:], beam.boards[depth, place])


@inlined
def _is_new(search: Record, row: Boards, depth: int) -> bool:
    """Note a row as seen at this depth, and say whether it had not been."""
    key = search.generation + _DEPTH_KEYS[depth]
    for point in range(START + 1):
        key += _POINT_KEYS[point] * row[point]
    new = search.seen[key % _SEEN_SLOTS] != key
    search.seen[key % _SEEN_SLOTS] = key
    return bool(new)
