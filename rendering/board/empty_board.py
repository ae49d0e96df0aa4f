"""The board without checkers: its frame, its points, their numbers and the direction of play."""

from functools import cache
from gettext import NullTranslations
from math import cos, pi, sin

from engine.position import HOME, POINTS, START, Side, mirror
from rendering.board import layout
from rendering.board.layout import (
    BAR_WIDTH,
    MARGIN,
    MIDDLE_X,
    NUMBERS_HEIGHT,
    POINT_WIDTH,
    ROW_HEIGHT,
    SURFACE_BOTTOM,
    SURFACE_LEFT,
    SURFACE_RIGHT,
    SURFACE_TOP,
    TRAY_LEFT,
    TRAY_WIDTH,
)
from rendering.board.points import paint_triangle, tray_tile
from rendering.board.scene import EMPTY
from rendering.cache import cached
from rendering.canvas import RIGHT, Canvas
from rendering.picture import Picture
from rendering.pieces import paint_side_icon
from rendering.shapes import line, polygon
from rendering.themes import Theme
from rendering.tile import Tile

_NUMBER_SIZE = 42  # This is 14 px on a phone.
_BEND_RADIUS = 20
_NUMBERS_RIGHT = TRAY_LEFT + TRAY_WIDTH
_MIDDLE_HEIGHT = SURFACE_BOTTOM - SURFACE_TOP - 2 * ROW_HEIGHT


def empty_board(
    theme: Theme, translations: NullTranslations, *, side: Side, bottom: Side
) -> Picture:
    """Return a new board with the numbers, home and direction of `side`, wherever it sits."""
    _ = translations.gettext
    # Only thin strips depend on the side and the language, so the cache holds few whole boards.
    board = _unlabelled_board(theme).copy()
    at_top = None if side is bottom else side
    board.paste(_numbers_tile(theme, at_top, top=True), SURFACE_LEFT, layout.NAMEPLATE_HEIGHT)
    board.paste(_numbers_tile(theme, at_top, top=False), SURFACE_LEFT, SURFACE_BOTTOM)
    middle = _middle_tile(theme, at_top, start=_("Start"), home=_("Home"), off=_("Off"))
    board.paste(middle, 0, SURFACE_TOP + ROW_HEIGHT)
    return board


@cache
def _unlabelled_board(theme: Theme) -> Picture:
    canvas = Canvas(theme, (layout.WIDTH, layout.HEIGHT), theme.background)
    frame_top, frame_bottom = SURFACE_TOP - NUMBERS_HEIGHT, SURFACE_BOTTOM + NUMBERS_HEIGHT
    canvas.fill((MARGIN, frame_top, layout.WIDTH - MARGIN, frame_bottom), theme.frame, radius=20)
    _paint_surface(canvas, top_y=SURFACE_TOP, bottom_y=SURFACE_BOTTOM)
    for point in POINTS:
        top = layout.in_top_row(point)
        base = layout.point_left(point) + POINT_WIDTH / 2, SURFACE_TOP if top else SURFACE_BOTTOM
        paint_triangle(canvas, theme.points[point % 2], base, top=top)
    board = canvas.to_picture()
    for top in (True, False):
        board.paste(tray_tile(theme, EMPTY, top=top), TRAY_LEFT, layout.row_y(top=top))
    return board


def _paint_surface(canvas: Canvas, *, top_y: int, bottom_y: int) -> None:
    bar_left = MIDDLE_X - BAR_WIDTH // 2
    canvas.fill((SURFACE_LEFT, top_y, SURFACE_RIGHT, bottom_y), canvas.theme.surface)
    canvas.fill((bar_left, top_y, bar_left + BAR_WIDTH, bottom_y), canvas.theme.frame)


@cached
def _numbers_tile(theme: Theme, at_top: Side | None, *, top: bool) -> Tile:
    """Return one row's numbers: those of the player `at_top`, or else of the one at the bottom."""
    width, y = _NUMBERS_RIGHT - SURFACE_LEFT, NUMBERS_HEIGHT / 2
    canvas = Canvas(theme, (width, NUMBERS_HEIGHT), theme.frame)
    if top == bool(at_top):
        left = layout.point_left(HOME) - SURFACE_LEFT
        right = width if at_top else SURFACE_RIGHT - SURFACE_LEFT
        canvas.fill((left, 4, right, NUMBERS_HEIGHT - 4), theme.accent, radius=10)
        if at_top:
            # A reader expects the bottom player's numbers, so any others show their owner.
            at = width - TRAY_WIDTH / 2, y
            paint_side_icon(canvas, at_top, at, size=40, rim=theme.background)
    for point in range(START, 12, -1) if top else range(12, 0, -1):
        number = mirror(point) if at_top else point
        x = layout.point_left(point) - SURFACE_LEFT + POINT_WIDTH / 2
        colour = theme.text if number > HOME else theme.background
        canvas.write(str(number), colour, (x, y), size=_NUMBER_SIZE)
    return canvas.to_tile()


@cached
def _middle_tile(theme: Theme, at_top: Side | None, *, start: str, home: str, off: str) -> Tile:
    canvas = Canvas(theme, (layout.WIDTH - MARGIN, _MIDDLE_HEIGHT), theme.background)
    canvas.fill((MARGIN, 0, layout.WIDTH - MARGIN, _MIDDLE_HEIGHT), theme.frame)
    _paint_surface(canvas, top_y=0, bottom_y=_MIDDLE_HEIGHT)
    between_trays = TRAY_LEFT + TRAY_WIDTH / 2, canvas.middle[1]
    canvas.write(off, theme.muted, between_trays, size=30, max_width=TRAY_WIDTH + 16)
    _paint_direction(canvas, at_top, start=start, home=home)
    return canvas.to_tile()


def _paint_direction(canvas: Canvas, at_top: Side | None, *, start: str, home: str) -> None:
    """Paint a line from the start, leftwards along its row and back along the other to home."""
    colour, middle_y = canvas.theme.direction, _MIDDLE_HEIGHT // 2
    start_y, home_y = middle_y - _BEND_RADIUS, middle_y + _BEND_RADIUS
    if at_top:
        start_y, home_y = home_y, start_y
    bend, right = SURFACE_LEFT + 22 + _BEND_RADIUS, SURFACE_RIGHT - 14
    begin, end = (
        right - 12 - canvas.write(label, colour, (right, y), size=28, align=RIGHT, max_width=120)
        for label, y in ((start, start_y), (home, home_y))
    )
    angles = (pi * step / 24 for step in range(25))
    arc = [(30 - _BEND_RADIUS * sin(angle), 30 - _BEND_RADIUS * cos(angle)) for angle in angles]
    canvas.paint(line((60, 60), arc, width=4), colour, (bend, middle_y))
    canvas.fill((bend, start_y - 2, begin, start_y + 2), colour)
    canvas.fill((bend, home_y - 2, end - 12, home_y + 2), colour)
    leftwards = polygon((26, 26), (0, 13), (26, 0), (20, 13), (26, 26))
    rightwards = polygon((26, 26), (26, 13), (0, 0), (6, 13), (0, 26))
    for x in (bend + 40, begin - 40):
        canvas.paint(leftwards, colour, (x, start_y))
    for x in (bend + 90, end - 13):
        canvas.paint(rightwards, colour, (x, home_y))
