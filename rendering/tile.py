"""The small pictures that a board is put together from."""

import numpy as np
from PIL import Image


class Tile:
    """An image's pixels as an array, which is far quicker to paste than the image.

    They are places in a theme's palette or, for a hard-edged mask, booleans.
    """

    def __init__(self, image: Image.Image) -> None:
        self.pixels = np.asarray(image)
        self.width, self.height = image.size
