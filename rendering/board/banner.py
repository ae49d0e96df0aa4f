"""The middle of the board: the dice and what they mean, or the result."""

from typing import NamedTuple

from engine.position import Side
from rendering.board.layout import MIDDLE_X, MIDDLE_Y
from rendering.cache import cached
from rendering.canvas import LEFT, Canvas
from rendering.font import text_mask
from rendering.picture import Picture
from rendering.pieces import DIE_SIZE, paint_die, paint_side_icon
from rendering.shapes import hard_edged, rounded_rectangle
from rendering.status import Die, Status
from rendering.themes import CheckerStyle, Colour, Theme
from rendering.tile import Tile

_HEIGHT, _MAX_WIDTH, _RADIUS, _PADDING = 88, 740, 22, 14
_ICON_SIZE = DIE_SIZE + 6
_MAX_DICE = 6  # A whole ladder has this many.
_LEFT_TO_RIGHT = "\u200e"  # Without it, a Hebrew or Arabic name would turn its sentence round.


class _Colours(NamedTuple):
    background: Colour
    title: Colour
    detail: Colour


def draw_banner(board: Picture, theme: Theme, status: Status) -> None:
    """Draw the status over the middle of the board, only as wide as it needs to be."""
    if status.highlighted:
        colours = _Colours(theme.accent, title=theme.background, detail=theme.background)
    else:
        colours = _Colours(theme.background, title=theme.text, detail=theme.muted)
    icons = _icons(theme, colours, status)
    panel = _panel_tile(theme, colours, status.title, status.detail, icons=len(icons))
    left = MIDDLE_X - panel.width // 2
    board.paste_centred(panel, _panel_mask(panel.width), MIDDLE_X, MIDDLE_Y)
    for index, icon in enumerate(icons):
        board.paste(icon, left + _PADDING + index * _ICON_SIZE, MIDDLE_Y - _ICON_SIZE // 2)


def _icons(theme: Theme, colours: _Colours, status: Status) -> list[Tile]:
    dice = status.dice
    if not dice:
        return [_side_tile(theme, colours, status.side)] if status.side else []
    if len(dice) == 1:
        # The text beside a single die already says how many times it is played.
        dice = (Die(dice[0].number, times=min(dice[0].times, 1)),)
    if len(dice) <= _MAX_DICE:
        return [_die_tile(theme, colours, die) for die in dice]
    shown, rest = dice[: _MAX_DICE - 1], dice[_MAX_DICE - 1 :]
    more = _more_tile(theme, colours, sum(die.times for die in rest))
    return [*(_die_tile(theme, colours, die) for die in shown), more]


@cached
def _panel_mask(width: int) -> Tile:
    return hard_edged(rounded_rectangle((width, _HEIGHT), _RADIUS))


@cached
def _panel_tile(theme: Theme, colours: _Colours, title: str, detail: str, *, icons: int) -> Tile:
    left, y = _PADDING + icons * _ICON_SIZE + 12, _HEIGHT // 2
    max_width = _MAX_WIDTH - left - 26
    upper = text_mask(_LEFT_TO_RIGHT + title, size=34 if detail else 40, max_width=max_width)
    lower = text_mask(detail, size=28, max_width=max_width)
    width = left + max(upper.width, lower.width) + 26

    canvas = Canvas(theme, (width, _HEIGHT), theme.surface)
    canvas.fill((0, 0, width, _HEIGHT), theme.background, radius=_RADIUS)
    canvas.fill((3, 3, width - 3, _HEIGHT - 3), colours.background, radius=_RADIUS - 3)
    canvas.paint(upper, colours.title, (left, y - 18 if detail else y), align=LEFT)
    canvas.paint(lower, colours.detail, (left, y + 20), align=LEFT)
    return canvas.to_tile()


@cached
def _die_tile(theme: Theme, colours: _Colours, die: Die) -> Tile:
    canvas, middle = Canvas(theme, (_ICON_SIZE, _ICON_SIZE), colours.background), _ICON_SIZE // 2
    # Black's dice are white too, so that one still to play is never mistaken for a hollow one.
    style = theme.checkers[Side.WHITE.seat]
    if not die.times:
        hollow = colours.background
        style = CheckerStyle(face=hollow, rim=theme.faint, groove=hollow, text=theme.faint)
    if die.times > 1:
        paint_die(canvas, die.number, (middle, 24), style=style, size=48)
        canvas.write(f"×{die.times}", colours.title, (middle, _ICON_SIZE - 11), size=26)
    else:
        paint_die(canvas, die.number, (middle, middle), style=style)
    return canvas.to_tile()


@cached
def _more_tile(theme: Theme, colours: _Colours, steps: int) -> Tile:
    canvas = Canvas(theme, (_ICON_SIZE, _ICON_SIZE), colours.background)
    canvas.write(f"+{steps}", colours.title, canvas.middle, size=30, max_width=_ICON_SIZE)
    return canvas.to_tile()


@cached
def _side_tile(theme: Theme, colours: _Colours, side: Side) -> Tile:
    canvas = Canvas(theme, (_ICON_SIZE, _ICON_SIZE), colours.background)
    paint_side_icon(canvas, side, canvas.middle, size=DIE_SIZE - 2, rim=colours.title)
    return canvas.to_tile()
