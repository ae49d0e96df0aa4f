"""The points and trays, the checkers on them, and the marks on checkers that have moved.

A point's `base` is the middle of the edge where it meets the frame.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from engine.position import Side
from rendering.board.layout import POINT_WIDTH, ROW_HEIGHT, TRAY_WIDTH, y_in_row
from rendering.board.scene import Stack
from rendering.cache import cached
from rendering.canvas import Canvas
from rendering.picture import Picture
from rendering.pieces import CHECKER_SIZE, RINGED_SIZE, checker, ringed_checker
from rendering.shapes import XY, disc, hard_edged, padlock, plus, polygon, ring
from rendering.themes import Colour, Theme
from rendering.tile import Tile

# The middle of every checker lies between these distances from the frame.
_NEAREST = CHECKER_SIZE // 2 + 4
_FURTHEST = ROW_HEIGHT - _NEAREST
_ABOVE_PINNED = 61  # This is less than a checker, so that the pinner is seen to sit on it.
_TRIANGLE_HEIGHT = 258
_COUNT_FROM = 4  # A stack this tall shows its count.
_CHECKER_THICKNESS = 15


@lru_cache(maxsize=512)
def distances(stack: Stack) -> tuple[int, ...]:
    """Return how far from the frame each free checker lies, then the outline of any that left."""
    first = _NEAREST + _ABOVE_PINNED if stack.pinning else _NEAREST
    last = _FURTHEST - (CHECKER_SIZE - 4) if stack.departed else _FURTHEST
    spacing = min(CHECKER_SIZE, (last - first) / max(stack.height - 1, 1))
    found = [round(first + spacing * index) for index in range(stack.height)]
    if stack.departed:
        found.append(min(found[-1] + CHECKER_SIZE, _FURTHEST) if found else first)
    return tuple(found)


class StackShape(NamedTuple):
    """A stack without its marks, which is all that its cached tile depends on."""

    side: Side
    pinning: bool
    distances: tuple[int, ...]

    @classmethod
    def of(cls, stack: Stack) -> "StackShape":
        """Work out where the stack's checkers lie."""
        return cls(stack.side, stack.pinning, distances(stack)[: stack.height])


def paint_triangle(canvas: Canvas, colour: Colour, base: XY, *, top: bool) -> None:
    """Paint an empty point, which hangs down in the top row and stands up in the bottom one."""
    base_y, tip_y = y_in_row(0, top=top), y_in_row(_TRIANGLE_HEIGHT, top=top)
    corners = (2, base_y), (POINT_WIDTH - 2, base_y), (POINT_WIDTH / 2, tip_y)
    triangle = polygon((POINT_WIDTH, ROW_HEIGHT), *corners)
    canvas.paint(triangle, colour, _along(base, ROW_HEIGHT / 2, top=top))


def paint_stack(canvas: Canvas, shape: StackShape, base: XY, *, top: bool) -> None:
    """Paint a point's checkers, with a padlock on the one that they pin."""
    theme = canvas.theme
    if shape.pinning:
        pinned, at = shape.side.other, _along(base, _NEAREST, top=top)
        canvas.paste(ringed_checker(theme, pinned, theme.pin), at)
        canvas.paint(padlock(), theme.checkers[pinned.seat].text, at)
    for height, distance in enumerate(shape.distances, 1):
        at = _along(base, distance, top=top)
        shows_count = height == len(shape.distances) >= _COUNT_FROM
        canvas.paste(checker(theme, shape.side, groove=not shows_count), at)
        if shows_count:
            _paint_count(canvas, shape.side, height, at)


@cached
def point_tile(theme: Theme, colour: Colour, shape: StackShape, *, top: bool) -> Tile:
    """Return a point with its stack, cut off where the empty board shows the rest."""
    length = shape.distances[-1] + CHECKER_SIZE // 2 if colour in theme.points else ROW_HEIGHT
    canvas = Canvas(theme, (POINT_WIDTH, length), theme.surface)
    base = POINT_WIDTH / 2, 0 if top else length
    paint_triangle(canvas, colour, base, top=top)
    paint_stack(canvas, shape, base, top=top)
    return canvas.to_tile()


@cached
def tray_tile(theme: Theme, stack: Stack, *, top: bool) -> Tile:
    """Return a tray with the checkers borne off, seen edge on, and their count."""
    canvas = Canvas(theme, (TRAY_WIDTH, ROW_HEIGHT), theme.frame)
    canvas.fill((0, 0, TRAY_WIDTH, ROW_HEIGHT), theme.tray, radius=10)
    style = theme.checkers[stack.side.seat]
    for height in range(1, stack.height + 1):
        y = round(y_in_row(height * _CHECKER_THICKNESS - 2, top=top))
        if height > stack.height - stack.arrived:
            # One that has just come off is longer as well as coloured.
            outer, inner, rim = 2, 8, theme.mark_colour(draft=stack.draft)
        else:
            outer, inner, rim = 14, 15, style.rim
        canvas.fill((outer, y - 7, TRAY_WIDTH - outer, y + 7), rim, radius=5)
        canvas.fill((inner, y - 6, TRAY_WIDTH - inner, y + 6), style.face, radius=4)
    if stack.height:
        at = TRAY_WIDTH / 2, y_in_row(ROW_HEIGHT - 24, top=top)
        canvas.write(str(stack.height), theme.text, at, size=38)
    return canvas.to_tile()


def draw_move_marks(board: Picture, theme: Theme, stack: Stack, base: XY, *, top: bool) -> None:
    """Ring the checkers that arrived on a point, and outline the place of those that left.

    The marks go over the finished tile. Drawn into it, nearly every play would miss the cache.
    """

    def paste(tile: Tile, distance: int) -> None:
        x, y = map(round, _along(base, distance, top=top))
        board.paste_centred(tile, _round_mask(tile.width), x, y)

    from_frame = distances(stack)
    if stack.departed:
        paste(_departure_tile(theme, stack.departed, draft=stack.draft), from_frame[-1])
    for height in range(stack.height - stack.arrived + 1, stack.height + 1):
        count = height if height == stack.height >= _COUNT_FROM else 0
        paste(_arrival_tile(theme, stack.side, count, draft=stack.draft), from_frame[height - 1])


def _along(base: XY, distance: float, *, top: bool) -> XY:
    return base[0], base[1] + (distance if top else -distance)


def _paint_count(canvas: Canvas, side: Side, count: int, at: XY) -> None:
    colour = canvas.theme.checkers[side.seat].text
    canvas.write(str(count), colour, at, size=38 if count < 10 else 34)


@cache
def _round_mask(size: int) -> Tile:
    return hard_edged(disc(size))


@cached
def _arrival_tile(theme: Theme, side: Side, count: int, *, draft: bool) -> Tile:
    canvas = Canvas(theme, (RINGED_SIZE, RINGED_SIZE), theme.surface)
    colour = theme.mark_colour(draft=draft)
    canvas.paste(ringed_checker(theme, side, colour), canvas.middle)
    if count:
        _paint_count(canvas, side, count, canvas.middle)
    else:
        # The sign tells a draft from the last play without relying on colour.
        border, sign = (plus(34, width=14), plus(30, width=10)) if draft else (disc(24), disc(20))
        canvas.paint(border, theme.mark_border, canvas.middle)
        canvas.paint(sign, colour, canvas.middle)
    return canvas.to_tile()


@cached
def _departure_tile(theme: Theme, count: int, *, draft: bool) -> Tile:
    size, colour = CHECKER_SIZE - 4, theme.mark_colour(draft=draft)
    canvas = Canvas(theme, (size, size), theme.surface)
    canvas.paint(ring(size, width=6, dashes=6 if draft else 12), colour, canvas.middle)
    if count > 1:
        canvas.write(f"−{count}", colour, canvas.middle, size=28, max_width=46)
    return canvas.to_tile()
