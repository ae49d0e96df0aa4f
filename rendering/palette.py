"""One fixed palette for each theme.

Pictures are put together in it at a byte a pixel, which makes them quick to save.
"""

from functools import cache
from itertools import combinations

from PIL import Image, ImageColor

from rendering.themes import Colour, Theme

TRANSPARENT = 255  # No colour takes this index, so a replay can mean "unchanged" by it.
_SHADES = 16


@cache
def _palette(theme: Theme) -> Image.Image:
    """Return the theme's colours, then an even spread of the blends that soft edges need."""
    colours = [ImageColor.getrgb(colour) for colour in theme.colours]
    blends = bytes(
        round(start + (end - start) * shade / _SHADES)
        for pair in combinations(colours, 2)
        for shade in range(1, _SHADES)
        for start, end in zip(*pair, strict=True)
    )
    count = TRANSPARENT - len(colours)
    all_blends = Image.frombytes("RGB", (len(blends) // 3, 1), blends)
    chosen = all_blends.quantize(count, Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for colour in colours for level in colour] + chosen[: 3 * count])
    palette.load()
    return palette


def to_palette(picture: Image.Image, theme: Theme) -> Image.Image:
    """Give each pixel of an RGB picture the nearest colour in the theme's palette."""
    return picture.quantize(palette=_palette(theme), dither=Image.Dither.NONE)


@cache
def colour_at_index(index: int, theme: Theme) -> Colour:
    """Return the colour that a pixel of a tile stands for."""
    return "#" + bytes((_palette(theme).getpalette() or [])[3 * index : 3 * index + 3]).hex()
