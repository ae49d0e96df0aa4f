"""One point with its stack, and the trays."""

from rendering.cache import cached
from rendering.layout import CHECKER, COLUMN, REACH, TRAY, from_edge
from rendering.palette import Tile
from rendering.pieces import RINGED, checker, ringed_checker
from rendering.scene import Stack
from rendering.shapes import Spot, disc, padlock, plus, polygon, ring
from rendering.sheet import Sheet
from rendering.themes import Colour, Theme

_FIRST, _LAST = CHECKER // 2 + 4, REACH - CHECKER // 2 - 4  # how near the frame and how far a checker's middle lies
_ON_PINNED = 61  # less than a checker, so that the pinner is seen to sit on it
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


def paint_point(sheet: Sheet, colour: Colour, stack: Stack, far: bool, foot: Spot) -> None:
    """`foot` is the middle of the edge where the point meets the frame."""

    def spot(distance: float) -> Spot:
        return foot[0], foot[1] + (distance if far else -distance)

    theme = sheet.theme
    base, tip = from_edge(0, far), from_edge(_TIP, far)
    sheet.paint(polygon((COLUMN, REACH), (2, base), (COLUMN - 2, base), (COLUMN / 2, tip)), colour, spot(REACH / 2))
    places = [spot(distance) for distance in distances(stack)]
    if stack.left:
        _paint_departure(sheet, stack.left, stack.making, places.pop())
    if stack.pinning:
        sheet.stamp(ringed_checker(theme, stack.side.other, theme.pin), spot(_FIRST))
        sheet.paint(padlock(), theme.sides[stack.side.other.seat].ink, spot(_FIRST))
    for height, place in enumerate(places, 1):
        counted = height == stack.height >= _COUNTED
        if height <= stack.height - stack.arrived:
            sheet.stamp(checker(theme, stack.side, not counted), place)
        else:
            sheet.stamp(ringed_checker(theme, stack.side, mark_colour(theme, stack.making)), place)
            if not counted:
                _paint_arrival(sheet, stack.making, place)
        if counted:
            sheet.write(str(height), 38 if height < 10 else 34, theme.sides[stack.side.seat].ink, place)


def _paint_arrival(sheet: Sheet, making: bool, at: Spot) -> None:
    halo, sign = (plus(34, 14), plus(30, 10)) if making else (disc(24), disc(20))
    sheet.paint(halo, sheet.theme.halo, at)
    sheet.paint(sign, mark_colour(sheet.theme, making), at)


def _paint_departure(sheet: Sheet, count: int, making: bool, at: Spot) -> None:
    mark = mark_colour(sheet.theme, making)
    sheet.paint(disc(CHECKER - 2), sheet.theme.field, at)
    sheet.paint(ring(CHECKER - 2, 6, dashes=6 if making else 12), mark, at)
    if count > 1:
        sheet.write(f"−{count}", 30, mark, at, room=54)


@cached
def point_tile(theme: Theme, colour: Colour, stack: Stack, far: bool) -> Tile:
    """Only as long as the stack, where the empty table shows the rest: more then fit the cache."""
    length = distances(stack)[-1] + RINGED // 2 if colour in theme.points else REACH
    sheet = Sheet(theme, (COLUMN, length), theme.field)
    paint_point(sheet, colour, stack, far, (COLUMN / 2, 0 if far else length))
    return sheet.tile()


@cached
def tray_tile(theme: Theme, stack: Stack, far: bool) -> Tile:
    sheet = Sheet(theme, (TRAY, REACH), theme.frame)
    sheet.fill((0, 0, TRAY, REACH), theme.tray, 10)
    finish = theme.sides[stack.side.seat]
    for height in range(1, stack.height + 1):
        y = round(from_edge(height * _SLAB - 2, far))
        arrived = height > stack.height - stack.arrived
        # One that has just come off is longer as well as coloured.
        inset, ends, rim = (2, 6, mark_colour(theme, stack.making)) if arrived else (14, 1, finish.rim)
        sheet.fill((inset, y - 7, TRAY - inset, y + 7), rim, 5)
        sheet.fill((inset + ends, y - 6, TRAY - inset - ends, y + 6), finish.face, 4)
    if stack.height:
        sheet.write(str(stack.height), 38, theme.text, (TRAY / 2, from_edge(REACH - 24, far)))
    return sheet.tile()
