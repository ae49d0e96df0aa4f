"""The strip above or below the board with a player's name, score, pips and Express doubles."""

import re
from functools import lru_cache
from gettext import NullTranslations
from typing import NamedTuple

from engine.position import NUMBERS, Side
from rendering.board.layout import HEIGHT, MARGIN, NAMEPLATE_HEIGHT, WIDTH
from rendering.cache import cached
from rendering.canvas import LEFT, RIGHT, Canvas
from rendering.font import text_mask
from rendering.picture import Picture
from rendering.pieces import paint_side_icon
from rendering.shapes import line
from rendering.status import pips_text
from rendering.themes import Theme
from rendering.tile import Tile

_HEIGHT = 56
_MIDDLE_Y = _HEIGHT // 2
_NAME_WIDTH, _SCORE_WIDTH, _PIPS_WIDTH = 640, 110, 190
_LABEL_WIDTH, _DOUBLE_WIDTH, _DIGIT_WIDTH = 150, 50, 23


class Nameplate(NamedTuple):
    """Everything that the picture says about one player."""

    side: Side
    name: str
    highlighted: bool
    score: str | None  # There is none outside a match.
    pips: int
    spent: frozenset[int] | None  # There are none in a rule set without Express.


def draw_nameplate(
    board: Picture, theme: Theme, nameplate: Nameplate, translations: NullTranslations, *, top: bool
) -> None:
    """Fill the strip from the right, and give the name the width that remains."""
    x = WIDTH - MARGIN
    y = (NAMEPLATE_HEIGHT - _HEIGHT) // 2 + (0 if top else HEIGHT - NAMEPLATE_HEIGHT)
    if nameplate.spent is not None:
        doubles = _doubles_tile(theme, translations.gettext("Express"), nameplate.spent)
        x -= doubles.width
        board.paste(doubles, x, y)
    pips = pips_text(nameplate.pips, translations)
    _draw_pips(board, theme, pips, right=x - 12, middle_y=y + _MIDDLE_Y)
    x -= _PIPS_WIDTH
    if nameplate.score:
        x -= _SCORE_WIDTH
        board.paste(_score_tile(theme, nameplate.score), x, y)
    name = _name_tile(
        theme,
        nameplate.side,
        nameplate.name,
        highlighted=nameplate.highlighted,
        max_width=min(x - MARGIN, _NAME_WIDTH),
    )
    board.paste(name, MARGIN, y)


@cached
def _name_tile(theme: Theme, side: Side, name: str, *, highlighted: bool, max_width: int) -> Tile:
    text = text_mask(name, size=38, max_width=max_width - 88)
    canvas = Canvas(theme, (text.width + 88, _HEIGHT), theme.background)
    rim, colour = theme.muted, theme.text
    if highlighted:
        canvas.fill((0, 0, text.width + 88, _HEIGHT), theme.accent, radius=_MIDDLE_Y)
        rim = colour = theme.background
    paint_side_icon(canvas, side, (_MIDDLE_Y, _MIDDLE_Y), size=46, rim=rim)
    canvas.paint(text, colour, (64, _MIDDLE_Y), align=LEFT)
    return canvas.to_tile()


@cached
def _score_tile(theme: Theme, score: str) -> Tile:
    canvas = Canvas(theme, (_SCORE_WIDTH, _HEIGHT), theme.background)
    canvas.fill((8, 4, _SCORE_WIDTH, _HEIGHT - 4), theme.frame, radius=12)
    at = _SCORE_WIDTH / 2 + 4, _MIDDLE_Y
    canvas.write(score, theme.text, at, size=34, max_width=_SCORE_WIDTH - 20)
    return canvas.to_tile()


def _draw_pips(board: Picture, theme: Theme, pips: str, *, right: int, middle_y: int) -> None:
    # Nearly every board has a new count, so each digit is a tile of its own.
    word_width = _PIPS_WIDTH - 20 - _DIGIT_WIDTH * sum(map(str.isdigit, pips))
    for text in reversed(re.findall(r"\d|\D+", pips)):
        tile = _pips_tile(theme, text, _PIPS_WIDTH if text.isdigit() else word_width)
        right -= tile.width
        board.paste(tile, right, middle_y - tile.height // 2)


@lru_cache(maxsize=256)
def _pips_tile(theme: Theme, text: str, max_width: int) -> Tile:
    mask = text_mask(text, size=32, max_width=max_width)
    canvas = Canvas(theme, mask.size, theme.background)
    canvas.paint(mask, theme.text, canvas.middle)
    return canvas.to_tile()


@cached
def _doubles_tile(theme: Theme, label: str, spent: frozenset[int]) -> Tile:
    text = text_mask(label, size=26, max_width=_LABEL_WIDTH)
    left, y = text.width + 16, _MIDDLE_Y
    canvas = Canvas(theme, (left + 6 * _DOUBLE_WIDTH, _HEIGHT), theme.background)
    canvas.paint(text, theme.muted, (left - 4, y), align=RIGHT)
    for number in NUMBERS:
        x = left + number * _DOUBLE_WIDTH - 22
        if number in spent:
            canvas.write(str(number), theme.faint, (x, y), size=32)
            canvas.paint(line((44, 44), [(7, 37), (37, 7)], width=3), theme.faint, (x, y))
        else:
            canvas.fill((x - 22, y - 22, x + 22, y + 22), theme.muted, radius=10)
            canvas.write(str(number), theme.background, (x, y), size=32)
    return canvas.to_tile()
