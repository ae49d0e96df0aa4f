"""One point with its stack, and the trays."""

from functools import lru_cache

from rendering.layout import CHECKER, COLUMN, REACH, TRAY, from_edge
from rendering.palette import Tile
from rendering.pieces import paint_checker, paint_pinned, paint_ringed
from rendering.scene import Stack
from rendering.shapes import Spot, disc, polygon, ring
from rendering.sheet import Sheet
from rendering.themes import Colour, Theme

_FIRST, _LAST = CHECKER // 2 + 4, REACH - CHECKER // 2 - 4  # how near the frame and how far a checker's middle lies
_ON_PINNED = 58  # less than a checker, so that the pinner is seen to sit on it
_TIP = 258
_COUNTED = 4  # a stack this tall shows its count
_SLAB = 15  # a checker seen edge on, in the tray


def mark_colour(theme: Theme, making: bool) -> Colour:
    return theme.making if making else theme.played


def distances(stack: Stack) -> list[int]:
    """How far from the frame each free checker lies, and then the outline of those that left, if any did."""
    first = _FIRST + _ON_PINNED * stack.pinning
    last = _LAST - (CHECKER - 4) * bool(stack.left)
    pitch = min(CHECKER, (last - first) / max(stack.height - 1, 1))
    places = [round(first + pitch * place) for place in range(stack.height)]
    if stack.left:
        places.append(min(places[-1] + CHECKER, _LAST) if places else first)
    return places


def paint_point(sheet: Sheet, colour: Colour, stack: Stack, far: bool, corner: Spot) -> None:
    def spot(distance: float) -> Spot:
        return corner[0] + COLUMN / 2, corner[1] + from_edge(distance, far)

    base, tip = from_edge(0, far), from_edge(_TIP, far)
    sheet.paint(polygon((COLUMN, REACH), (2, base), (COLUMN - 2, base), (COLUMN / 2, tip)), colour, spot(REACH / 2))
    places = [spot(distance) for distance in distances(stack)]
    mark = mark_colour(sheet.theme, stack.making)
    if stack.left:
        _paint_departure(sheet, stack.left, mark, places.pop())
    if stack.pinning:
        paint_pinned(sheet, stack.side.other, spot(_FIRST))
    for height, place in enumerate(places, 1):
        counted = height == stack.height >= _COUNTED
        if height <= stack.height - stack.arrived:
            paint_checker(sheet, stack.side, place, groove=not counted)
        else:
            paint_ringed(sheet, stack.side, place, mark)
            if not counted:
                sheet.paint(disc(20), mark, place)
        if counted:
            sheet.write(str(height), 38 if height < 10 else 34, sheet.theme.sides[stack.side.seat].ink, place)


def _paint_departure(sheet: Sheet, count: int, mark: Colour, at: Spot) -> None:
    sheet.paint(disc(CHECKER - 6), sheet.theme.field, at)
    sheet.paint(ring(CHECKER - 6, 6, dashes=10), mark, at)
    if count > 1:
        sheet.write(f"−{count}", 28, mark, at, room=48)


@lru_cache(maxsize=384)
def point_tile(theme: Theme, colour: Colour, stack: Stack, far: bool) -> Tile:
    sheet = Sheet(theme, (COLUMN, REACH), theme.field)
    paint_point(sheet, colour, stack, far, (0, 0))
    return sheet.tile()


def tray_distance(height: int) -> int:
    """How far from the frame the middle of a tray's top checker lies."""
    return height * _SLAB


@lru_cache(maxsize=48)
def tray_tile(theme: Theme, stack: Stack, far: bool) -> Tile:
    sheet = Sheet(theme, (TRAY, REACH), theme.frame)
    sheet.fill((0, 0, TRAY, REACH), theme.tray, 10)
    finish = theme.sides[stack.side.seat]
    for height in range(1, stack.height + 1):
        y = round(from_edge(tray_distance(height) - 2, far))
        arrived = height > stack.height - stack.arrived
        edge = 4 if arrived else 2
        sheet.fill((8, y - 7, TRAY - 8, y + 7), mark_colour(theme, stack.making) if arrived else theme.muted, 5)
        sheet.fill((8 + edge, y - 7 + edge, TRAY - 8 - edge, y + 7 - edge), finish.face, 3)
    if stack.height:
        sheet.write(str(stack.height), 36, theme.text, (TRAY / 2, from_edge(REACH - 24, far)))
    return sheet.tile()
