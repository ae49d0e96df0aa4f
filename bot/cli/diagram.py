"""A board in characters, for a terminal's fixed-width font."""

from engine.position import Position, Side, mirror

_ROWS = 5


def diagram(position: Position, side: Side) -> str:
    """Draw the position as `side` sees it. W and B are checkers, in brackets if pinned."""
    far, near = range(13, 25), range(12, 0, -1)
    stacks = {point: _stack(position, side, point) for point in (*far, *near)}

    def line(cells: list[str]) -> str:
        padded = [cell.center(4) for cell in cells]
        return f"|{''.join(padded[:6])}|{''.join(padded[6:])}|"

    def rows(points: range) -> list[str]:
        numbers = line([str(point) for point in points])
        return [numbers, *(line([stacks[point][row] for point in points]) for row in range(_ROWS))]

    own, opposing = (f"{checkers.pips} pips, {checkers.off} off" for checkers in position)
    edge = f"+{'-' * 24}+{'-' * 24}+"
    top = f"{edge} {side.other.name.title()}: {opposing}"
    bottom = f"{edge} {side.name.title()}: {own}"
    return "\n".join([top, *rows(far), line([""] * 12), *reversed(rows(near)), bottom])


def _stack(position: Position, side: Side, point: int) -> list[str]:
    cells: list[str] = []
    height = 0
    for checkers, letter, own_point in (
        (position.own, side, point),
        (position.opposing, side.other, mirror(point)),
    ):
        if own_point in checkers.pinned:
            cells.insert(0, f"({letter.upper()})")
        elif checkers.counts[own_point]:
            height = checkers.counts[own_point]
            cells += [letter.upper()] * height
    return (
        [*cells[: _ROWS - 1], f"x{height}"]
        if len(cells) > _ROWS
        else cells + [""] * (_ROWS - len(cells))
    )
