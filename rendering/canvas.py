"""Painting in full colour, before the result is reduced to a theme's palette."""

from PIL import Image

from rendering.font import ANY_WIDTH, text_mask
from rendering.palette import to_palette
from rendering.picture import Picture
from rendering.shapes import XY, Mask, Size, rounded_rectangle
from rendering.themes import Colour, Theme
from rendering.tile import Tile

Box = tuple[int, int, int, int]  # (left, top, right, bottom)
Sprite = Image.Image  # It is in full colour, with a soft transparent edge.

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


class Canvas:
    """An RGB image on which shapes and text are placed by their middles."""

    def __init__(self, theme: Theme, size: Size, background: Colour) -> None:
        self.theme = theme
        self.middle: XY = size[0] / 2, size[1] / 2
        self._image = Image.new("RGB", size, background)

    def paint(self, mask: Mask, colour: Colour, at: XY, *, align: float = CENTRE) -> None:
        """Paint a shape with its middle, or the middle of its left or right edge, at `at`."""
        corner = round(at[0] - mask.width * align), round(at[1] - mask.height / 2)
        self._image.paste(colour, corner, mask)

    def fill(self, box: Box, colour: Colour, *, radius: int = 0) -> None:
        """Paint a rectangle, with rounded corners if a radius is given."""
        left, top, right, bottom = box
        mask = rounded_rectangle((right - left, bottom - top), radius) if radius else None
        self._image.paste(colour, box, mask)

    def write(
        self,
        text: str,
        colour: Colour,
        at: XY,
        *,
        size: int,
        align: float = CENTRE,
        max_width: int = ANY_WIDTH,
    ) -> int:
        """Paint one line of text, and return the width that it took."""
        mask = text_mask(text, size=size, max_width=max_width)
        self.paint(mask, colour, at, align=align)
        return mask.width

    def paste(self, sprite: Sprite, at: XY) -> None:
        """Blend a sprite in, with its middle at `at`."""
        corner = round(at[0] - sprite.width / 2), round(at[1] - sprite.height / 2)
        self._image.paste(sprite, corner, sprite)

    def to_sprite(self, mask: Mask) -> Sprite:
        """Return a copy that is transparent outside the mask."""
        sprite = self._image.copy()
        sprite.putalpha(mask)
        return sprite

    def to_tile(self) -> Tile:
        """Return a copy in the theme's palette, which can be pasted on a board."""
        return Tile(to_palette(self._image, self.theme))

    def to_picture(self) -> Picture:
        """Return a copy in the theme's palette, which tiles can be pasted on."""
        return Picture(to_palette(self._image, self.theme))
