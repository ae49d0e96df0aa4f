"""The strip that belongs to a player: name, match score, pips and Express doubles."""

from functools import lru_cache
from gettext import NullTranslations

from engine.game import Game
from engine.position import NUMBERS, Side
from rendering.layout import MARGIN, PLATE, WIDTH
from rendering.lettering import lettering
from rendering.marks import Marks
from rendering.palette import Tile
from rendering.pieces import paint_checker
from rendering.scene import Scene
from rendering.shapes import disc, line
from rendering.sheet import LEFT, RIGHT, Sheet
from rendering.themes import Theme

_HEIGHT = 56
_Y = _HEIGHT // 2
_NAME, _SCORE, _PIPS, _LABEL, _DOUBLE = 520, 130, 200, 140, 50  # widths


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
    tiles = [_pips(theme, count_pips(scene.checkers[side.seat].pips, words))]
    if game.rules.has_express:
        tiles.append(_doubles(theme, words.gettext("Express"), game.spent[side.seat]))
    if marks.score:
        tiles.insert(0, _score(theme, f"{marks.score[side.seat]}/{marks.length}"))
    x = WIDTH - MARGIN
    for tile in reversed(tiles):
        x -= tile.width
        board.paste(tile, (x, y))
    board.paste(_name(theme, side, name, lit, min(x - MARGIN, _NAME)), (MARGIN, y))


def count_pips(pips: int, words: NullTranslations) -> str:
    return words.ngettext("{count} pip", "{count} pips", pips).format(count=pips)


@lru_cache(maxsize=128)
def _name(theme: Theme, side: Side, name: str, lit: bool, width: int) -> Tile:
    sheet = Sheet(theme, (width, _HEIGHT), theme.backdrop)
    text = lettering(name, 38, width - 92)
    if lit:
        sheet.fill((0, 0, text.width + 88, _HEIGHT), theme.accent, _Y)
    else:
        sheet.paint(disc(48), theme.muted, (_Y, _Y))
    paint_checker(sheet, side, (_Y, _Y), 46)
    sheet.paint(text, theme.backdrop if lit else theme.text, (64, _Y), LEFT)
    return sheet.tile()


@lru_cache(maxsize=32)
def _score(theme: Theme, score: str) -> Tile:
    sheet = Sheet(theme, (_SCORE, _HEIGHT), theme.backdrop)
    sheet.fill((8, 4, _SCORE, _HEIGHT - 4), theme.frame, 12)
    sheet.write(score, 34, theme.text, (_SCORE / 2 + 4, _Y), room=_SCORE - 24)
    return sheet.tile()


@lru_cache(maxsize=384)
def _pips(theme: Theme, pips: str) -> Tile:
    sheet = Sheet(theme, (_PIPS, _HEIGHT), theme.backdrop)
    sheet.write(pips, 32, theme.text, (_PIPS - 12, _Y), RIGHT, room=_PIPS - 24)
    return sheet.tile()


@lru_cache(maxsize=64)
def _doubles(theme: Theme, label: str, spent: frozenset[int]) -> Tile:
    sheet = Sheet(theme, (_LABEL + 6 * _DOUBLE, _HEIGHT), theme.backdrop)
    sheet.write(label, 26, theme.muted, (_LABEL - 4, _Y), RIGHT, room=_LABEL - 16)
    for number in NUMBERS:
        x = _LABEL + number * _DOUBLE - 22
        if number in spent:
            sheet.write(str(number), 32, theme.faint, (x, _Y))
            sheet.paint(line((44, 44), [(7, 37), (37, 7)], 3), theme.faint, (x, _Y))
        else:
            sheet.fill((x - 22, _Y - 22, x + 22, _Y + 22), theme.muted, 10)
            sheet.write(str(number), 32, theme.backdrop, (x, _Y))
    return sheet.tile()
