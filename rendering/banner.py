"""The middle of the board: the dice and what they mean, or the result."""

from functools import lru_cache

from rendering.layout import MIDDLE_X, MIDDLE_Y
from rendering.lettering import lettering
from rendering.palette import Tile
from rendering.pieces import DIE, paint_checker, paint_die
from rendering.shapes import Mask, disc, rounded, solid
from rendering.sheet import LEFT, Sheet
from rendering.status import Die, Status
from rendering.themes import Colour, Finish, Theme

_HEIGHT, _WIDEST, _RADIUS, _PAD = 86, 740, 22, 10
_Y = _HEIGHT // 2
_MOST_DICE = 6  # a whole ladder


def draw_banner(board: Tile, theme: Theme, status: Status) -> None:
    tile = _banner(theme, status)
    board.paste(tile, (MIDDLE_X - tile.width // 2, MIDDLE_Y - _Y), _outline(tile.width))


@lru_cache(maxsize=32)
def _outline(width: int) -> Mask:
    return solid(rounded((width, _HEIGHT), _RADIUS))


@lru_cache(maxsize=96)
def _banner(theme: Theme, status: Status) -> Tile:
    ground, ink = (theme.accent, theme.backdrop) if status.special else (theme.backdrop, theme.text)
    pictures = min(len(status.dice), _MOST_DICE) or int(status.side is not None)
    left = _PAD + pictures * (DIE + 8) + 12
    room = _WIDEST - left - 24
    title, detail = lettering(status.title, 32 if status.detail else 40, room), lettering(status.detail, 28, room)
    width = left + max(title.width, detail.width) + 24

    sheet = Sheet(theme, (width, _HEIGHT), theme.field)
    sheet.fill((0, 0, width, _HEIGHT), theme.backdrop, _RADIUS)
    sheet.fill((3, 3, width - 3, _HEIGHT - 3), ground, _RADIUS - 3)
    sheet.paint(title, ink, (left, _Y - 18 if status.detail else _Y), LEFT)
    sheet.paint(detail, ink if status.special else theme.muted, (left, _Y + 19), LEFT)
    if status.side and status.dice:
        _paint_dice(sheet, status.dice, theme.sides[status.side.seat], ground, ink)
    elif status.side:
        sheet.paint(disc(DIE - 2), ink, (_PAD + DIE // 2, _Y))
        paint_checker(sheet, status.side, (_PAD + DIE // 2, _Y), DIE - 4)
    return sheet.tile()


def _paint_dice(sheet: Sheet, dice: tuple[Die, ...], finish: Finish, ground: Colour, ink: Colour) -> None:
    theme = sheet.theme
    played = Finish(ground, theme.faint, ground, theme.faint)
    for place, (number, times) in enumerate(dice[:_MOST_DICE]):
        x = _PAD + place * (DIE + 8) + DIE // 2
        if place == _MOST_DICE - 1 and len(dice) > _MOST_DICE:
            sheet.write(f"+{sum(die.times for die in dice[place:])}", 30, ink, (x, _Y), room=DIE + 4)
        elif times > 1:
            paint_die(sheet, number, finish, (x, _Y - 14), 46)
            sheet.write(f"×{times}", 26, ink, (x, _Y + 24))
        else:
            paint_die(sheet, number, finish._replace(rim=ink) if times else played, (x, _Y))
