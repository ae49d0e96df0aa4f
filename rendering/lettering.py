"""Words as masks, in the bundled font."""

from functools import lru_cache
from importlib import resources
from math import ceil
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from rendering.cache import cached
from rendering.shapes import Mask

_CAP_HEIGHT = 0.73  # of the font's size
_SMALLEST = 0.7  # text shrinks this far to fit, and is cut short after that
_FREETYPE = Lock()  # a face serves one thread at a time


@lru_cache(maxsize=16)
def _font(size: int, layout: ImageFont.Layout | None = None) -> ImageFont.FreeTypeFont:
    with resources.as_file(resources.files("rendering") / "fonts" / "DejaVuSans-Bold.ttf") as path:
        return ImageFont.truetype(path, size, layout_engine=layout)


@cached
def lettering(text: str, size: int, room: int = 1200) -> Mask:
    """One line no wider than `room`, with its capitals and digits centred top to bottom."""
    with _FREETYPE:
        font, smallest = _font(size), ceil(size * _SMALLEST)
        while font.getlength(text) > room and size > smallest:
            size = max(smallest, min(size - 1, int(size * room / font.getlength(text))))
            font = _font(size)
        while font.getlength(text) > room and len(text) > 1:
            text = text[:-2].rstrip() + "…"
        mask = Image.new("L", (ceil(font.getlength(text)), 2 * round(size * 0.68)))
        baseline = round((mask.height + size * _CAP_HEIGHT) / 2)
        ImageDraw.Draw(mask).text((0, baseline), text, fill=255, font=font, anchor="ls")
    return mask


@lru_cache(maxsize=1024)
def can_draw(char: str) -> bool:
    """The font draws the same box for every character that it lacks."""
    with _FREETYPE:
        font = _font(16, ImageFont.Layout.BASIC)
        return bytes(font.getmask(char)) != bytes(font.getmask("\uffff"))
