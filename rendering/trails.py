"""Dotted arrows from where checkers were to where they are."""

from cmath import phase, rect
from functools import lru_cache
from math import pi

from engine.play import Part
from engine.position import OFF
from engine.turn import DOUBLE_STEPS
from rendering import layout
from rendering.palette import Tile, colour_of
from rendering.points import distances, mark_colour, tray_distance
from rendering.scene import EMPTY, Scene, Stack
from rendering.shapes import Mask, disc, polygon, solid
from rendering.sheet import Sheet
from rendering.themes import Colour, Theme

# Places on the board are complex numbers here: x + yj.
_MOST_FOR_LONG_PLAYS = 2  # beyond this, the rings and outlines on the points tell it better
_SPACING, _HEADINGS = 19, 48
_CLEARANCE = layout.CHECKER // 2 + 6


def draw_trails(board: Tile, theme: Theme, scene: Scene, stacks: dict[int, Stack]) -> None:
    parts = sorted(set(scene.parts))
    if len(parts) > (_MOST_FOR_LONG_PLAYS if len(scene.steps) > DOUBLE_STEPS else DOUBLE_STEPS):
        return
    colour = mark_colour(theme, scene.making)
    for part in parts:
        *dots, head, beyond = _path(*_ends(scene, stacks, part))
        for dot in dots:
            _stamp(board, theme, colour, dot, None)
        _stamp(board, theme, colour, head, round(phase(beyond - head) / (2 * pi) * _HEADINGS))


def _ends(scene: Scene, stacks: dict[int, Stack], part: Part) -> tuple[complex, complex]:
    def top_of(point: int) -> complex:
        point = scene.numbered(scene.mover, point)
        distance = max(distances(stacks.get(point, EMPTY)), default=0)
        return _place(layout.point_left(point) + layout.COLUMN / 2, distance, layout.is_far(point))

    if part.target != OFF:
        return top_of(part.source), top_of(part.target)
    distance = tray_distance(scene.tray(scene.mover).height) + 20
    return top_of(part.source), _place(layout.TRAY_LEFT + layout.TRAY / 2, distance, scene.mover is not scene.side)


def _place(x: float, distance: float, far: bool) -> complex:
    return complex(x, layout.row_top(far) + layout.from_edge(distance, far))


def _path(start: complex, end: complex) -> list[complex]:
    """Evenly spaced places on a hop from one checker's edge to the other's, and last the end itself."""
    middle = (start + end) / 2
    pull = middle
    if (start.imag < layout.MIDDLE_Y) == (end.imag < layout.MIDDLE_Y):
        inmost = min(start.imag, end.imag, key=lambda y: abs(y - layout.MIDDLE_Y))
        pull = complex(middle.real, inmost + (130 if inmost < layout.MIDDLE_Y else -130))
    places: list[complex] = []
    share, gap = 1.0, _CLEARANCE + 8
    while True:  # backwards from the arrowhead, along a quadratic Bézier curve
        for _ in range(2):
            share -= gap / 2 / max(abs(2 * ((1 - share) * (pull - start) + share * (end - pull))), _SPACING)
        place = (1 - share) ** 2 * start + 2 * share * (1 - share) * pull + share**2 * end
        if places and (share <= 0 or abs(place - start) < _CLEARANCE):
            return [*reversed(places), end]
        gap = _SPACING if places else _SPACING + 4
        places.append(place)


def _stamp(board: Tile, theme: Theme, colour: Colour, at: complex, heading: int | None) -> None:
    x, y = round(at.real), round(at.imag)
    tile, outline = _sprite(theme, colour, board.getpixel((x, y)), heading)
    board.paste(tile, (x - tile.width // 2, y - tile.height // 2), outline)


@lru_cache(maxsize=512)
def _sprite(theme: Theme, colour: Colour, under: int, heading: int | None) -> tuple[Tile, Mask]:
    """A dot, or an arrowhead. Its edge fades into the one colour under its middle, which is nearly always right."""
    halo, shape = (disc(16), disc(12)) if heading is None else (_arrowhead(heading, 22), _arrowhead(heading, 17))
    sheet = Sheet(theme, halo.size, colour_of(under, theme))
    middle = halo.width / 2, halo.height / 2
    sheet.paint(halo, theme.halo, middle)
    sheet.paint(shape, colour, middle)
    return sheet.tile(), solid(halo)


def _arrowhead(heading: int, radius: int) -> Mask:
    corners = (22 + 22j + rect(radius, 2 * pi * heading / _HEADINGS + turn) for turn in (0, 2.25, -2.25))
    return polygon((44, 44), *((corner.real, corner.imag) for corner in corners))
