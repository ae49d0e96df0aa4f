"""One cache for the reusable parts of pictures, with one limit on its size.

Parts that are few and small, and that one board needs many times, use the quicker `functools`.
"""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import ParamSpec, TypeVar

import cachetools
from PIL import Image

from rendering.tile import Tile

P = ParamSpec("P")
Part = TypeVar("Part", bound=Image.Image | Tile)

MAX_BYTES = 13 * 2**20
_OVERHEAD = 3000  # An image's objects, palette and key take about this many bytes.
_ROW_POINTER = 8  # Pillow keeps a pointer to each row.


def _bytes_used(image: Image.Image | Tile) -> int:
    depth = 4 if isinstance(image, Image.Image) and image.mode.startswith("RGB") else 1
    return image.height * (image.width * depth + _ROW_POINTER) + _OVERHEAD


_IMAGES = cachetools.LRUCache[object, Image.Image | Tile](MAX_BYTES, getsizeof=_bytes_used)
_LOCK = Lock()


def cached(draw: Callable[P, Part]) -> Callable[P, Part]:
    """Keep the images that `draw` returns. Threads share them, so never draw on one."""

    # The library's own key sorts the keywords, which a board's many lookups would pay for.
    def key(*args: Hashable, **keywords: Hashable) -> Hashable:
        return draw, args, *keywords.items()

    return cachetools.cached(_IMAGES, key=key, lock=_LOCK)(draw)
