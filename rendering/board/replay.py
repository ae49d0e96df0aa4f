"""A whole game as an animated GIF."""

from collections.abc import Iterable, Iterator, Sequence
from gettext import NullTranslations
from math import ceil

from PIL import GifImagePlugin, Image, ImageChops

from engine.game import Game
from engine.position import Side
from rendering.board.drawing import draw_board
from rendering.marks import Marks
from rendering.names import Names
from rendering.palette import TRANSPARENT, to_palette
from rendering.status import ENGLISH
from rendering.themes import DEFAULT_THEME, THEMES

Frame = tuple[Game, Marks]

_REDUCTION = 2  # This leaves 600 px, which is about the most that a chat shows.
_MIN_FRAME_MS, _MAX_FRAME_MS, _LAST_FRAME_MS = 400, 1200, 6000
_WHOLE_GAME_MS = 90_000
_KEEP_PREVIOUS = 1  # This GIF disposal method draws each frame over the one before.
_TRAILER = b";"


def render_replay(
    frames: Sequence[Frame],
    *,
    names: Names | None = None,
    theme: str = DEFAULT_THEME,
    side: Side | str | None = None,
    bottom: Side | str | None = None,
    words: NullTranslations = ENGLISH,
    max_bytes: int = 10 * 2**20,
) -> bytes:
    """Return a GIF of the frames, all in the numbering of `side`, by default White.

    `bottom` sits at the bottom, by default `side`. If the frames do not all fit, it keeps an even
    spread that ends with the last. Raises ValueError if there is no frame, or not even one fits.
    """
    if not frames:
        raise ValueError("a replay needs a frame")
    colours, side = THEMES[theme], Side(side or Side.WHITE)
    bottom = Side(bottom or side)

    def draw(frame: Frame) -> Image.Image:
        board = draw_board(
            *frame, names=names, theme=colours, side=side, bottom=bottom, translations=words
        )
        return to_palette(board.to_rgb().reduce(_REDUCTION), colours)

    count = len(frames)
    while count:
        gif, fitted = bytearray(), 0
        for encoded in _encode(map(draw, _evenly_spread(frames, count)), count):
            gif += encoded
            if len(gif) + len(_TRAILER) > max_bytes:
                break
            fitted += 1
        else:
            gif += _TRAILER
            return bytes(gif)
        # Frames that lie further apart differ more, so fewer will fit than just did.
        count = max(fitted * 3 // 4, 1) if count > 1 else 0
    raise ValueError(f"no replay fits in {max_bytes} bytes")


def _evenly_spread(frames: Sequence[Frame], count: int) -> list[Frame]:
    last = len(frames) - 1
    return [*(frames[ceil(last * index / (count - 1))] for index in range(count - 1)), frames[last]]


def _encode(pictures: Iterable[Image.Image], count: int) -> Iterator[bytes]:
    """Yield one frame at a time, because Pillow's own writer would keep them all in memory."""
    frame_ms = min(_MAX_FRAME_MS, max(_MIN_FRAME_MS, _WHOLE_GAME_MS // count))
    previous = None
    for number, picture in enumerate(pictures, 1):
        if previous is None:
            options = {"loop": 0, "optimize": False}
            header, _ = GifImagePlugin.getheader(picture.copy(), info=options)
            patch, corner = picture, (0, 0)
        else:
            header = []
            patch, corner = _changed_pixels(previous, picture)
        duration = _LAST_FRAME_MS if number == count else frame_ms
        data = GifImagePlugin.getdata(
            patch, corner, duration=duration, transparency=TRANSPARENT, disposal=_KEEP_PREVIOUS
        )
        yield b"".join(header + data)
        previous = picture


def _changed_pixels(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = Image.new("P", after.size, TRANSPARENT)
    patch.paste(after, mask=difference.point([0] + [255] * 255, "1"))
    return patch.crop(box), box[:2]
