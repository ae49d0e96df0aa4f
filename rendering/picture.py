"""A paletted picture that tiles are pasted on, and that is then saved as a PNG.

ISA-L's deflate is several times quicker than Pillow's encoder, and the format around it is only
four chunks.
"""

import struct
import zlib
from copy import copy

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray
from PIL import Image

from rendering.tile import Tile

_MAX_BYTES = 80_000
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _PALETTED = 8, 3


class Picture:
    """An image in a theme's palette, kept as a PNG's rows so that saving it copies nothing."""

    def __init__(self, image: Image.Image) -> None:
        self.size, self._palette = image.size, bytes(image.getpalette() or [])
        # Each row begins with its filter, which is 0 for none.
        self._rows = np.pad(np.asarray(image), ((0, 0), (1, 0)))

    def copy(self) -> "Picture":
        """Return a picture that can be pasted on without changing this one."""
        other = copy(self)
        other._rows = self._rows.copy()
        return other

    def paste(self, tile: Tile, x: int, y: int) -> None:
        """Paste a whole tile, with its top left corner here. It must lie within the picture."""
        self._under(tile, x, y)[:] = tile.pixels

    def paste_centred(self, tile: Tile, mask: Tile, x: int, y: int) -> None:
        """Paste the part of a tile that a hard-edged mask covers, with its middle here."""
        under = self._under(tile, x - tile.width // 2, y - tile.height // 2)
        np.copyto(under, tile.pixels, where=mask.pixels)

    def index_at(self, x: int, y: int) -> int:
        """Return a pixel's place in the palette."""
        return int(self._rows[y, x + 1])

    def to_rgb(self) -> Image.Image:
        """Return a copy in full colour."""
        image = Image.frombytes("P", self.size, self._rows[:, 1:].tobytes())
        image.putpalette(self._palette)
        return image.convert("RGB")

    def to_png(self) -> bytes:
        """Compress the picture quickly, or with the slower zlib if the file would be too large."""
        rows = self._rows.reshape(-1).data
        # At level 1, the same picture now and then gives other bytes, by where it lies in memory.
        deflate = isal_zlib.compressobj(2)
        file = self._file(deflate.compress(rows) + deflate.flush())
        return file if len(file) <= _MAX_BYTES else self._file(zlib.compress(rows))

    def _under(self, tile: Tile, x: int, y: int) -> NDArray[np.uint8]:
        return self._rows[y : y + tile.height, x + 1 : x + 1 + tile.width]

    def _file(self, compressed: bytes) -> bytes:
        header = struct.pack(">IIBB3x", *self.size, _BITS, _PALETTED)
        chunks = {b"IHDR": header, b"PLTE": self._palette, b"IDAT": compressed, b"IEND": b""}
        parts = [_SIGNATURE]
        for name, data in chunks.items():
            checksum = isal_zlib.crc32(data, isal_zlib.crc32(name))
            parts += len(data).to_bytes(4), name, data, checksum.to_bytes(4)
        return b"".join(parts)
