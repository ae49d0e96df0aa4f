"""Anti-aliased shapes, as masks with no colour of their own."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from rendering.cache import cached
from rendering.tile import Tile

Mask = Image.Image
XY = tuple[float, float]
Size = tuple[int, int]

_SCALE = 4  # Pillow draws hard edges, so shapes are drawn this much too large and then reduced.


def _enlarged(size: Size) -> tuple[Mask, ImageDraw.ImageDraw]:
    mask = Image.new("L", (size[0] * _SCALE, size[1] * _SCALE))
    return mask, ImageDraw.Draw(mask)


@cached
def disc(diameter: int) -> Mask:
    """Return a filled circle that touches the edges of its mask."""
    return ring(diameter, width=diameter)


@cached
def ring(diameter: int, *, width: int, dashes: int = 0) -> Mask:
    """Return the outline of a circle, unbroken unless a number of dashes is given."""
    mask, draw = _enlarged((diameter, diameter))
    box = (0, 0, mask.width - 1, mask.height - 1)
    draw.ellipse(box, outline=255, width=width * _SCALE)
    for dash in range(dashes):
        draw.pieslice(box, 360 * (dash - 0.17) / dashes, 360 * (dash + 0.17) / dashes, fill=0)
    return mask.reduce(_SCALE)


def rounded_rectangle(size: Size, radius: int) -> Mask:
    """Build the shape from the quarters of a disc, so that a large one costs only a fill."""
    mask, circle = Image.new("L", size, 255), disc(2 * radius)
    for circle_x, x in ((0, 0), (radius, size[0] - radius)):
        for circle_y, y in ((0, 0), (radius, size[1] - radius)):
            quarter = circle.crop((circle_x, circle_y, circle_x + radius, circle_y + radius))
            mask.paste(quarter, (x, y))
    return mask


@cached
def polygon(size: Size, *corners: XY) -> Mask:
    """Return the filled shape with these corners, on a mask of this size."""
    mask, draw = _enlarged(size)
    draw.polygon([(x * _SCALE, y * _SCALE) for x, y in corners], fill=255)
    return mask.reduce(_SCALE)


def line(size: Size, path: Sequence[XY], *, width: float) -> Mask:
    """Return a line along the path, with round ends and joins."""
    mask, draw = _enlarged(size)
    enlarged = [(x * _SCALE, y * _SCALE) for x, y in path]
    draw.line(enlarged, fill=255, width=round(width * _SCALE))
    for joint in enlarged:
        draw.circle(joint, width * _SCALE / 2 - 0.5, fill=255)
    return mask.reduce(_SCALE)


@cached
def padlock() -> Mask:
    """Return the sign that a pinned checker carries."""
    mask, draw = _enlarged((30, 38))
    draw.rounded_rectangle((18, 0, 101, 120), 42, outline=255, width=19)
    draw.rounded_rectangle((0, 62, 119, 151), 16, fill=255)
    draw.circle((60, 96), 13, fill=0)
    draw.rectangle((54, 96, 66, 130), fill=0)
    return mask.reduce(_SCALE)


@cached
def plus(size: int, *, width: int) -> Mask:
    """Return a plus sign whose bars are `width` thick."""
    mask, edge = Image.new("L", (size, size)), (size - width) // 2
    mask.paste(255, (0, edge, size, size - edge))
    mask.paste(255, (edge, 0, size - edge, size))
    return mask


def hard_edged(mask: Mask) -> Tile:
    """Return every pixel that the shape touches, since paletted tiles cannot be blended."""
    return Tile(mask.point([0] * 16 + [255] * 240, "1"))
