"""The single step, compiled. A board is laid out as in `engine.ai.boards`, but `side` says whose row acts."""

from engine.ai.boards import COLUMNS, PINNED, Boards
from engine.position import HOME, OFF, START
from training.compiler import compiled


@compiled
def can_step(board: Boards, side: int, source: int, number: int) -> bool:
    if board[side, source] <= 0:
        return False
    target = source - number
    if target > OFF:
        return bool(board[side, target] != PINNED and board[1 - side, START + 1 - target] < 2)
    highest_allowed = HOME if target == OFF else source
    for point in range(START, OFF, -1):
        if board[side, point] == PINNED or (board[side, point] and point > highest_allowed):
            return False
    return True


@compiled
def has_step(board: Boards, side: int, number: int) -> bool:
    source = START
    while source > OFF and not can_step(board, side, source, number):
        source -= 1
    return source > OFF


@compiled
def step(board: Boards, side: int, source: int, number: int) -> int:
    """Move a checker in place, and return where it lands."""
    target = max(source - number, OFF)
    board[side, source] -= 1
    board[side, target] += 1
    if not board[side, source] and board[1 - side, START + 1 - source]:
        board[1 - side, START + 1 - source] = 1
    if target != OFF and board[1 - side, START + 1 - target]:
        board[1 - side, START + 1 - target] = PINNED
    return target


@compiled
def copy(board: Boards, onto: Boards) -> None:
    for side in range(2):
        for column in range(COLUMNS):
            onto[side, column] = board[side, column]
