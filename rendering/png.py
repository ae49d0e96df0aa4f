"""A paletted picture as a PNG.

Pillow's encoder took two thirds of a board's time. ISA-L's deflate is several times quicker, for a file 8% larger,
and the format around it is four chunks.
"""

import struct
import zlib

from isal import isal_zlib

from rendering.palette import Tile

_MOST_BYTES = 80_000
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _PALETTED = 8, 3


def png(picture: Tile) -> bytes:
    width, height = picture.size
    rows = picture.crop((-1, 0, width, height)).tobytes()  # a row begins with its filter: 0, for none
    quick = _file(picture, isal_zlib.compress(rows, 2))
    return quick if len(quick) <= _MOST_BYTES else _file(picture, zlib.compress(rows))


def _file(picture: Tile, compressed: bytes) -> bytes:
    header = struct.pack(">IIBB3x", *picture.size, _BITS, _PALETTED)
    chunks = {b"IHDR": header, b"PLTE": bytes(picture.getpalette() or []), b"IDAT": compressed, b"IEND": b""}
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", isal_zlib.crc32(name + data))
        for name, data in chunks.items()
    )
