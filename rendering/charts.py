"""Line charts of the winning chances in a game, and of a player's rating."""

from collections.abc import Sequence
from gettext import NullTranslations
from itertools import count
from math import ceil, dist, floor

from PIL import Image, ImageDraw

from engine.position import Side
from rendering.canvas import LEFT, RIGHT, Canvas
from rendering.names import Names, drawable, drawable_names
from rendering.pieces import paint_side_icon
from rendering.shapes import XY, Mask, disc, line
from rendering.status import ENGLISH
from rendering.themes import DEFAULT_THEME, THEMES, Colour, Theme

_SIZE = 1000, 560
_LEFT, _TOP, _RIGHT, _BOTTOM = 132, 96, 960, 464  # These are the edges of the plot.
_PLOT_WIDTH, _PLOT_HEIGHT = _RIGHT - _LEFT, _BOTTOM - _TOP
_PLOT_MIDDLE = (_LEFT + _RIGHT) / 2, (_TOP + _BOTTOM) / 2
_OVERHANG = 12  # A thick line reaches past the plot's edge.
_MASK_SIZE = _PLOT_WIDTH + 2 * _OVERHANG, _PLOT_HEIGHT + 2 * _OVERHANG
_HEADING_Y = 42
_LABEL_SIZE, _BADGE_SIZE, _BADGE_DISTANCE = 30, 52, 72
_MAX_DOTS = 30  # More results than this are drawn as a bare line.


def render_chances(
    chances: Sequence[float],
    *,
    names: Names | None = None,
    worst: Sequence[int] = (),
    new_games: Sequence[int] = (),
    theme: str = DEFAULT_THEME,
    words: NullTranslations = ENGLISH,
) -> bytes:
    """Return a PNG of White's winning chance at the start and after each play.

    The plays in `worst` are marked 1, 2, 3. They count from 0: play n leads from `chances[n]` to
    `chances[n + 1]`. In a match, `new_games` has the index at which each later game starts.
    """
    _, colours = words.gettext, THEMES[theme]
    if not chances:
        return _render_empty(colours, _("No plays yet"))
    canvas = Canvas(colours, _SIZE, colours.background)
    path = _plotted(chances, low=0, high=1)
    white, black = colours.checkers
    # The line divides the plot between the sides: the more is white, the better White stands.
    canvas.fill((_LEFT - 2, _TOP - 2, _RIGHT + 2, _BOTTOM + 2), colours.faint)
    canvas.fill((_LEFT, _TOP, _RIGHT, _BOTTOM), black.face)
    canvas.paint(_area_under(path), white.face, _PLOT_MIDDLE)
    _paint_y_axis(canvas, ["0%", "25%", "50%", "75%", "100%"])
    _paint_line(canvas, path, colours.accent, width=5)
    for index in new_games:
        left, right = round(path[index - 1][0]) - 3, round(path[index][0]) + 3
        canvas.fill((left, _TOP - 4, right, _BOTTOM + 4), colours.background)
    _paint_x_axis(canvas, len(chances) - 1, _("Plays"))
    title = _("White's chances")
    canvas.write(title, colours.text, (24, _HEADING_Y), size=36, align=LEFT, max_width=380)
    _paint_legend(canvas, drawable_names(names, words))
    _paint_worst_plays(canvas, [path[play : play + 2] for play in worst])
    return canvas.to_picture().to_png()


def render_ratings(
    ratings: Sequence[int],
    *,
    name: str,
    theme: str = DEFAULT_THEME,
    words: NullTranslations = ENGLISH,
) -> bytes:
    """Return a PNG of a rating at the start and after each result."""
    _, colours = words.gettext, THEMES[theme]
    if not ratings:
        return _render_empty(colours, _("No results yet"))
    canvas = Canvas(colours, _SIZE, colours.background)
    interval = _tick_interval(max(max(ratings) - min(ratings), 40), max_ticks=4)
    low = interval * floor(min(ratings) / interval - 0.2)
    high = interval * ceil(max(ratings) / interval + 0.2)
    path = _plotted(ratings, low=low, high=high)
    canvas.paint(_area_under(path), colours.frame, _PLOT_MIDDLE)
    _paint_y_axis(canvas, [str(level) for level in range(low, high + 1, interval)])
    _paint_line(canvas, path, colours.accent, width=6)
    if 1 < len(ratings) <= _MAX_DOTS:
        for at in path:
            canvas.paint(disc(14), colours.accent, at)
    canvas.paint(disc(22), colours.text, path[-1])
    _paint_x_axis(canvas, len(ratings) - 1, _("Results"))
    rating = _("Rating {rating}").format(rating=ratings[-1])
    left, right = (24, _HEADING_Y), (_RIGHT, _HEADING_Y)
    used = canvas.write(rating, colours.accent, right, size=38, align=RIGHT, max_width=440)
    free = _RIGHT - used - 56
    canvas.write(drawable(name), colours.text, left, size=38, align=LEFT, max_width=free)
    return canvas.to_picture().to_png()


def _render_empty(theme: Theme, note: str) -> bytes:
    canvas = Canvas(theme, _SIZE, theme.background)
    canvas.write(note, theme.muted, canvas.middle, size=44, max_width=_PLOT_WIDTH)
    return canvas.to_picture().to_png()


def _tick_interval(span: int, *, max_ticks: int) -> int:
    """Return the least of 1, 2, 5, 10, 20 and so on that covers `span` in `max_ticks`."""
    intervals = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
    return next(interval for interval in intervals if interval * max_ticks >= span)


def _plotted(values: Sequence[float], *, low: float, high: float) -> list[XY]:
    shares = [min(max((value - low) / (high - low), 0), 1) for value in values]
    if len(shares) == 1:
        shares *= 2  # A single value is drawn as a level line.
    spacing = _PLOT_WIDTH / (len(shares) - 1)
    return [
        (_LEFT + spacing * index, _BOTTOM - _PLOT_HEIGHT * share)
        for index, share in enumerate(shares)
    ]


def _on_mask(path: Sequence[XY]) -> list[XY]:
    return [(x - _LEFT + _OVERHANG, y - _TOP + _OVERHANG) for x, y in path]


def _area_under(path: Sequence[XY]) -> Mask:
    # The edge needs no smoothing, because the line is painted over it.
    mask = Image.new("L", _MASK_SIZE)
    ImageDraw.Draw(mask).polygon(_on_mask([(_LEFT, _BOTTOM), *path, (_RIGHT, _BOTTOM)]), fill=255)
    return mask


def _paint_line(canvas: Canvas, path: Sequence[XY], colour: Colour, *, width: int) -> None:
    canvas.paint(line(_MASK_SIZE, _on_mask(path), width=width), colour, _PLOT_MIDDLE)


def _paint_y_axis(canvas: Canvas, labels: Sequence[str]) -> None:
    """Paint a grid line for each label, from the bottom up."""
    theme = canvas.theme
    for index, label in enumerate(labels):
        y = round(_BOTTOM - _PLOT_HEIGHT * index / (len(labels) - 1))
        canvas.fill((_LEFT, y, _RIGHT, y + 1), theme.faint)
        at = _LEFT - 16, y
        canvas.write(label, theme.muted, at, size=_LABEL_SIZE, align=RIGHT, max_width=_LEFT - 24)


def _paint_x_axis(canvas: Canvas, last: int, caption: str) -> None:
    colour = canvas.theme.muted
    for number in range(0, last + 1, _tick_interval(last, max_ticks=8)):
        x = _LEFT + _PLOT_WIDTH * number / max(last, 1)
        canvas.write(str(number), colour, (x, _BOTTOM + 32), size=_LABEL_SIZE)
    at = _PLOT_MIDDLE[0], _BOTTOM + 70
    canvas.write(caption, colour, at, size=_LABEL_SIZE, max_width=_PLOT_WIDTH)


def _paint_legend(canvas: Canvas, names: Names) -> None:
    theme, x, y = canvas.theme, _RIGHT, _HEADING_Y
    for side in reversed(Side):
        width = canvas.write(
            names[side.seat], theme.text, (x, y), size=30, align=RIGHT, max_width=210
        )
        paint_side_icon(canvas, side, (x - width - 30, y), size=40, rim=theme.muted)
        x -= width + 72


def _paint_worst_plays(canvas: Canvas, plays: Sequence[Sequence[XY]]) -> None:
    """Thicken each play's part of the line, and join a numbered badge to it."""
    theme = canvas.theme
    badges: list[XY] = []
    for before, after in plays:
        middle = (before[0] + after[0]) / 2, (before[1] + after[1]) / 2
        badges.append(_place_badge(middle, badges))
        _paint_line(canvas, [before, after], theme.pin, width=10)
        _paint_line(canvas, [middle, badges[-1]], theme.pin, width=4)
    for rank, badge in enumerate(badges, 1):
        canvas.paint(disc(_BADGE_SIZE), theme.text, badge)
        canvas.paint(disc(_BADGE_SIZE - 4), theme.pin, badge)
        canvas.write(str(rank), theme.text, badge, size=34)


def _place_badge(play: XY, others: Sequence[XY]) -> XY:
    """Return the nearest place above or below a play that is in the plot and off other badges."""

    def cost(at: XY) -> tuple[int, float]:
        overlaps = sum(dist(at, other) < _BADGE_SIZE + 6 for other in others)
        return overlaps, dist(at, play)

    radius = _BADGE_SIZE // 2
    x = min(max(play[0], _LEFT + radius + 4), _RIGHT - radius - 4)
    heights = range(_TOP + radius + 4, _BOTTOM - radius, 4)
    return min(((x, y) for y in heights if abs(y - play[1]) > _BADGE_DISTANCE), key=cost)
