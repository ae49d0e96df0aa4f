"""A picture that teaches the pin."""

from gettext import NullTranslations

from engine.position import Side
from rendering.layout import COLUMN, REACH
from rendering.palette import png
from rendering.points import paint_point
from rendering.scene import EMPTY, Stack
from rendering.sheet import Sheet
from rendering.status import ENGLISH
from rendering.themes import DEFAULT_THEME, THEMES


def render_pin(*, theme: str = DEFAULT_THEME, words: NullTranslations = ENGLISH) -> bytes:
    colours = THEMES[theme]
    sheet = Sheet(colours, (3 * COLUMN, REACH), colours.field)
    for place, stack in enumerate([Stack(Side.WHITE, 1, pinning=True), EMPTY, Stack(Side.BLACK, 2)]):
        paint_point(sheet, colours.points[place % 2], stack, False, (place * COLUMN, 0))
    return png(sheet.tile())
