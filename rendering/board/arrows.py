"""Dotted arrows from where checkers were to where they are.

Coordinates are complex numbers here, x + yj, so that they add and scale as vectors.
"""

from cmath import phase, rect
from collections.abc import Sequence
from functools import cache, lru_cache
from math import pi
from typing import NamedTuple

from engine.position import OFF
from rendering.board import layout
from rendering.board.layout import MIDDLE_Y, POINT_WIDTH
from rendering.board.points import distances
from rendering.board.scene import EMPTY, Scene, Stack
from rendering.canvas import Canvas
from rendering.palette import colour_at_index
from rendering.picture import Picture
from rendering.pieces import CHECKER_SIZE
from rendering.shapes import Mask, disc, hard_edged, polygon
from rendering.themes import Colour, Theme
from rendering.tile import Tile

_MOST_ARROWS = 10  # The longest journeys get them. The marks on the points tell the rest.
_DOT_SPACING = 23
_HEADINGS = 36  # An arrowhead points in one of this many directions, so that it can be cached.
_CLEARANCE = CHECKER_SIZE // 2 + 6
_BEND = 150  # An arrow within one row bends this far towards the middle.
_MIN_FROM_MIDDLE = 30  # Any nearer, and it would run under the banner.


class Curve(NamedTuple):
    """A quadratic Bézier curve between the middles of two checkers."""

    start: complex
    control: complex
    end: complex

    @lru_cache(maxsize=1024)  # noqa: B019 (A curve is a small value, and is safe to keep.)
    def dots(self) -> tuple[complex, ...]:
        """Return evenly spaced places on the curve, from one checker's edge to the other's."""
        start, control, end = self
        dots: list[complex] = []
        t, gap = 1.0, _CLEARANCE + 14
        while True:  # Going backwards keeps every arrowhead equally far from its checker.
            for _ in range(2):
                speed = abs(2 * ((1 - t) * (control - start) + t * (end - control)))
                t -= gap / 2 / max(speed, _DOT_SPACING)
            dot = (1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end
            if dots and (t <= 0 or abs(dot - start) < _CLEARANCE):
                return tuple(reversed(dots))
            gap = _DOT_SPACING
            dots.append(dot)


def draw_arrows(board: Picture, theme: Theme, scene: Scene, stacks: dict[int, Stack]) -> None:
    """Draw an arrow for each leg of a journey. Checkers that went the same way share one."""
    colour = theme.mark_colour(draft=scene.draft)
    ends = {point: _stack_end(point, stack) for point, stack in stacks.items()}
    # The tray marks its own arrivals, and an arrow to it would cross all of home.
    journeys = [
        (part.source - part.target, *(scene.renumber(side, point) for point in part))
        for side, part in scene.legs
        if part.target != OFF
    ]
    for _, source, target in sorted(journeys)[-_MOST_ARROWS:]:
        start, end = (_stack_end(point, stacks.get(point, EMPTY)) for point in (source, target))
        *dots, head = Curve(start, _control_point(start, end), end).dots()
        # An arrow passes behind the stacks on its way, so that it hides no count or padlock.
        visible = [dot for dot in dots if not _is_on_a_stack(dot, ends)]
        draw_arrow(board, theme, [*visible, head], colour=colour, target=end)


def draw_arrow(
    board: Picture, theme: Theme, path: Sequence[complex], *, colour: Colour, target: complex
) -> None:
    """Draw a dot at each place on the path but the last, where the head points at `target`."""

    def paste(at: complex, heading: int | None) -> None:
        x, y = round(at.real), round(at.imag)
        # Arrowheads are many and have a broad border, so only a dot is blended with what is below.
        background = theme.surface
        if heading is None:
            background = colour_at_index(board.index_at(x, y), theme)
        tile = _mark_tile(theme, heading, colour=colour, background=background)
        board.paste_centred(tile, _mark_mask(heading), x, y)

    *dots, head = path
    for dot in dots:
        paste(dot, heading=None)
    paste(head, heading=round(phase(target - head) / (2 * pi) * _HEADINGS))


@lru_cache(maxsize=1024)
def _stack_end(point: int, stack: Stack) -> complex:
    top = layout.in_top_row(point)
    distance = max(distances(stack), default=0)
    y = layout.row_y(top=top) + layout.y_in_row(distance, top=top)
    return complex(layout.point_left(point) + POINT_WIDTH / 2, y)


def _control_point(start: complex, end: complex) -> complex:
    middle = (start + end) / 2
    if (start.imag < MIDDLE_Y) != (end.imag < MIDDLE_Y):
        return middle
    nearer = min(abs(start.imag - MIDDLE_Y), abs(end.imag - MIDDLE_Y))
    offset = max(nearer - _BEND, _MIN_FROM_MIDDLE)
    return complex(middle.real, MIDDLE_Y - offset if start.imag < MIDDLE_Y else MIDDLE_Y + offset)


def _is_on_a_stack(dot: complex, ends: dict[int, complex]) -> bool:
    end = ends.get(layout.point_at(dot.real, top=dot.imag < MIDDLE_Y))
    if end is None:
        return False
    past_the_end = abs(dot.imag - MIDDLE_Y) < abs(end.imag - MIDDLE_Y)
    return abs(dot - end if past_the_end else dot.real - end.real) < _CLEARANCE - 2


@lru_cache(maxsize=512)
def _mark_tile(theme: Theme, heading: int | None, *, colour: Colour, background: Colour) -> Tile:
    border = _mark_shape(heading, margin=2)
    canvas = Canvas(theme, border.size, background)
    canvas.paint(border, theme.mark_border, canvas.middle)
    canvas.paint(_mark_shape(heading, margin=0), colour, canvas.middle)
    return canvas.to_tile()


@cache
def _mark_mask(heading: int | None) -> Tile:
    return hard_edged(_mark_shape(heading, margin=2))


def _mark_shape(heading: int | None, *, margin: int) -> Mask:
    """Return an arrowhead, or a dot if there is no heading."""
    if heading is None:
        return disc(12 + 2 * margin)
    angles = (2 * pi * heading / _HEADINGS + offset for offset in (0, 2.3, -2.3))
    corners = (22 + 22j + rect(17 + 2.5 * margin, angle) for angle in angles)
    return polygon((44, 44), *((corner.real, corner.imag) for corner in corners))
