"""The strip that belongs to a player: name, match score, pips and Express doubles."""

import re
from gettext import NullTranslations

from engine.game import Game
from engine.position import NUMBERS, Side
from rendering.cache import cached
from rendering.layout import MARGIN, PLATE, WIDTH
from rendering.lettering import lettering
from rendering.marks import Marks
from rendering.palette import Tile
from rendering.pieces import paint_token
from rendering.scene import Scene
from rendering.shapes import line
from rendering.sheet import LEFT, RIGHT, Sheet
from rendering.themes import Theme

_HEIGHT = 56
_Y = _HEIGHT // 2
_NAME, _SCORE, _PIPS, _LABEL, _DOUBLE, _DIGIT = 640, 110, 190, 150, 50, 23  # widths


def draw_plate(
    board: Tile,
    theme: Theme,
    game: Game,
    scene: Scene,
    marks: Marks,
    side: Side,
    name: str,
    lit: bool,
    words: NullTranslations,
) -> None:
    y = (PLATE - _HEIGHT) // 2 + (board.height - PLATE) * (side is scene.side)
    x = WIDTH - MARGIN
    if game.rules.has_express:
        doubles = _doubles(theme, words.gettext("Express"), game.spent[side.seat])
        x -= doubles.width
        board.paste(doubles, (x, y))
    _paste_pips(board, theme, count_pips(scene.checkers[side.seat].pips, words), x - 12, y + _Y)
    x -= _PIPS
    if marks.score:
        x -= _SCORE
        board.paste(_score(theme, f"{marks.score[side.seat]}/{marks.length}"), (x, y))
    board.paste(_name(theme, side, name, lit, min(x - MARGIN, _NAME)), (MARGIN, y))


def count_pips(pips: int, words: NullTranslations) -> str:
    return words.ngettext("{count} pip", "{count} pips", pips).format(count=pips)


@cached
def _name(theme: Theme, side: Side, name: str, lit: bool, width: int) -> Tile:
    text = lettering(name, 38, width - 88)
    sheet = Sheet(theme, (text.width + 88, _HEIGHT), theme.backdrop)
    if lit:
        sheet.fill((0, 0, text.width + 88, _HEIGHT), theme.accent, _Y)
    paint_token(sheet, side, (_Y, _Y), 46, theme.backdrop if lit else theme.muted)
    sheet.paint(text, theme.backdrop if lit else theme.text, (64, _Y), LEFT)
    return sheet.tile()


@cached
def _score(theme: Theme, score: str) -> Tile:
    sheet = Sheet(theme, (_SCORE, _HEIGHT), theme.backdrop)
    sheet.fill((8, 4, _SCORE, _HEIGHT - 4), theme.frame, 12)
    sheet.write(score, 34, theme.text, (_SCORE / 2 + 4, _Y), room=_SCORE - 20)
    return sheet.tile()


def _paste_pips(board: Tile, theme: Theme, pips: str, right: int, middle: int) -> None:
    """A digit at a time, since nearly every board has a new count."""
    room = _PIPS - 20 - _DIGIT * sum(map(str.isdigit, pips))
    for piece in reversed(re.findall(r"\d|\D+", pips)):
        tile = _pips_piece(theme, piece, _PIPS if piece.isdigit() else room)
        right -= tile.width
        board.paste(tile, (right, middle - tile.height // 2))


@cached
def _pips_piece(theme: Theme, piece: str, room: int) -> Tile:
    text = lettering(piece, 32, room)
    sheet = Sheet(theme, text.size, theme.backdrop)
    sheet.paint(text, theme.text, (0, text.height / 2), LEFT)
    return sheet.tile()


@cached
def _doubles(theme: Theme, label: str, spent: frozenset[int]) -> Tile:
    text = lettering(label, 26, _LABEL)
    left = text.width + 16
    sheet = Sheet(theme, (left + 6 * _DOUBLE, _HEIGHT), theme.backdrop)
    sheet.paint(text, theme.muted, (left - 4, _Y), RIGHT)
    for number in NUMBERS:
        x = left + number * _DOUBLE - 22
        if number in spent:
            sheet.write(str(number), 32, theme.faint, (x, _Y))
            sheet.paint(line((44, 44), [(7, 37), (37, 7)], 3), theme.faint, (x, _Y))
        else:
            sheet.fill((x - 22, _Y - 22, x + 22, _Y + 22), theme.muted, 10)
            sheet.write(str(number), 32, theme.backdrop, (x, _Y))
    return sheet.tile()
