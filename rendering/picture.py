"""A paletted picture that tiles are pasted on, and that is then saved as a PNG.

Its pixels are kept as a PNG's rows, so saving copies nothing. ISA-L's deflate is several times
quicker than Pillow's encoder, and the format around it is only four chunks.
"""

import struct
import zlib
from typing import cast

from isal import isal_zlib
from PIL import Image

from rendering.palette import Tile
from rendering.shapes import Mask, Size

_MAX_BYTES = 80_000
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _PALETTED = 8, 3


class Picture:
    """Each row of `rows` begins with its PNG filter, 0 for none. One spare byte ends them."""

    def __init__(self, size: Size, rows: bytearray, palette: bytes) -> None:
        self.size, self._rows, self._palette = size, rows, palette
        after_filter = cast(bytes, memoryview(rows)[1:])
        self._image = Image.frombuffer("P", size, after_filter, "raw", "P", size[0] + 1, 1)
        # `Image.paste` would first copy a shared buffer, and its checks cost more than a tile does.
        self._pixels = self._image.im

    @classmethod
    def of(cls, tile: Tile) -> "Picture":
        """Begin with a copy of this tile."""
        rows = bytearray(b"\0" + tile.tobytes("raw", "P", tile.width + 1))
        return cls(tile.size, rows, bytes(tile.getpalette() or []))

    def copy(self) -> "Picture":
        """Return a picture that can be pasted on without changing this one."""
        return Picture(self.size, self._rows.copy(), self._palette)

    def paste(self, tile: Tile, x: int, y: int) -> None:
        """Paste a whole tile, with its top left corner here."""
        pixels = tile.im
        width, height = pixels.size
        self._pixels.paste(pixels, (x, y, x + width, y + height))

    def paste_centred(self, tile: Tile, mask: Mask, x: int, y: int) -> None:
        """Paste the part of a tile that a hard-edged mask covers, with its middle here."""
        pixels = tile.im
        width, height = pixels.size
        x, y = x - width // 2, y - height // 2
        self._pixels.paste(pixels, (x, y, x + width, y + height), mask.im)

    def index_at(self, x: int, y: int) -> int:
        """Return a pixel's place in the palette."""
        return self._rows[y * (self.size[0] + 1) + 1 + x]

    def to_rgb(self) -> Image.Image:
        """Return a copy in full colour."""
        image = self._image.copy()
        image.putpalette(self._palette)
        return image.convert("RGB")

    def to_png(self) -> bytes:
        """Compress the picture quickly, or with the slower zlib if the file would be too large."""
        rows = memoryview(self._rows)[:-1]
        # At level 1, the same picture now and then gives other bytes, by where it lies in memory.
        deflate = isal_zlib.compressobj(2)
        file = self._file(deflate.compress(rows) + deflate.flush())
        return file if len(file) <= _MAX_BYTES else self._file(zlib.compress(rows))

    def _file(self, compressed: bytes) -> bytes:
        header = struct.pack(">IIBB3x", *self.size, _BITS, _PALETTED)
        chunks = {b"IHDR": header, b"PLTE": self._palette, b"IDAT": compressed, b"IEND": b""}
        parts = [_SIGNATURE]
        for name, data in chunks.items():
            checksum = isal_zlib.crc32(data, isal_zlib.crc32(name))
            parts += len(data).to_bytes(4), name, data, checksum.to_bytes(4)
        return b"".join(parts)
