"""Rings on the checkers that arrived, and outlines where they left.

They go over the finished stacks. Drawn into them, nearly every play would need tiles that no cache holds.
"""

from engine.position import Side
from rendering.cache import cached
from rendering.layout import CHECKER
from rendering.palette import Tile
from rendering.pieces import RINGED, ringed_checker
from rendering.points import COUNTED, distances, mark_colour, paint_count
from rendering.scene import Stack
from rendering.shapes import Mask, Spot, disc, plus, ring, solid
from rendering.sheet import Sheet
from rendering.themes import Theme


def draw_moved(board: Tile, theme: Theme, stack: Stack, far: bool, foot: Spot) -> None:
    def put(tile: Tile, distance: int) -> None:
        x, y = round(foot[0]), round(foot[1] + (distance if far else -distance))
        board.paste(tile, (x - tile.width // 2, y - tile.height // 2), _outline(tile.width))

    places = distances(stack)
    if stack.left:
        put(_departure(theme, stack.left, stack.making), places[-1])
    for height in range(stack.height - stack.arrived + 1, stack.height + 1):
        count = height if height == stack.height >= COUNTED else 0
        put(_arrival(theme, stack.side, count, stack.making), places[height - 1])


@cached
def _outline(size: int) -> Mask:
    return solid(disc(size))


@cached
def _arrival(theme: Theme, side: Side, count: int, making: bool) -> Tile:
    """It shows its stack's count, or with none a sign that tells the two kinds of play apart without colour."""
    sheet, middle = Sheet(theme, (RINGED, RINGED), theme.field), (RINGED / 2, RINGED / 2)
    colour = mark_colour(theme, making)
    sheet.stamp(ringed_checker(theme, side, colour), middle)
    if count:
        paint_count(sheet, side, count, middle)
    else:
        halo, sign = (plus(34, 14), plus(30, 10)) if making else (disc(24), disc(20))
        sheet.paint(halo, theme.halo, middle)
        sheet.paint(sign, colour, middle)
    return sheet.tile()


@cached
def _departure(theme: Theme, count: int, making: bool) -> Tile:
    size, colour = CHECKER - 4, mark_colour(theme, making)
    sheet, middle = Sheet(theme, (size, size), theme.field), (size / 2, size / 2)
    sheet.paint(ring(size, 6, dashes=6 if making else 12), colour, middle)
    if count > 1:
        sheet.write(f"−{count}", 28, colour, middle, room=46)
    return sheet.tile()
