"""Checkers and dice."""

from engine.position import Side
from rendering.layout import CHECKER
from rendering.shapes import Spot, disc, padlock, ring
from rendering.sheet import Sheet
from rendering.themes import Colour, Finish

DIE = 66
_PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}


def paint_checker(sheet: Sheet, side: Side, at: Spot, size: int = CHECKER, *, groove: bool = True) -> None:
    finish = sheet.theme.sides[side.seat]
    sheet.paint(disc(size), finish.rim, at)
    sheet.paint(disc(size - 6), finish.face, at)
    if groove:
        sheet.paint(ring(2 * round(size / 3), 3), finish.groove, at)


def paint_ringed(sheet: Sheet, side: Side, at: Spot, colour: Colour) -> None:
    """A checker picked out from the others."""
    sheet.paint(disc(CHECKER + 8), sheet.theme.halo, at)
    sheet.paint(disc(CHECKER + 4), colour, at)
    sheet.paint(disc(CHECKER - 12), sheet.theme.sides[side.seat].face, at)


def paint_pinned(sheet: Sheet, side: Side, at: Spot) -> None:
    paint_ringed(sheet, side, at, sheet.theme.pin)
    sheet.paint(padlock(), sheet.theme.sides[side.seat].ink, at)


def paint_die(sheet: Sheet, number: int, finish: Finish, at: tuple[int, int], size: int = DIE) -> None:
    x, y = at
    for half, colour in ((size // 2, finish.rim), (size // 2 - 2, finish.face)):
        sheet.fill((x - half, y - half, x + half, y + half), colour, half * 2 // 5)
    for across, down in _PIPS[number]:
        sheet.paint(disc(2 * round(size / 9.5)), finish.ink, (x + size // 4 * across, y + (size // 4 + 1) * down))
