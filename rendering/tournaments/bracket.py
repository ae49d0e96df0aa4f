"""A knockout tournament's bracket, in pages that a phone can show."""

from collections.abc import Sequence
from gettext import NullTranslations
from typing import NamedTuple

from rendering.board.text import MAX_ALT_LENGTH
from rendering.canvas import LEFT, Canvas
from rendering.names import shortened
from rendering.status import ENGLISH
from rendering.themes import DEFAULT_THEME, THEMES
from rendering.tournaments.page import (
    CHAMPION_HEIGHT,
    HEADING_HEIGHT,
    MARGIN,
    NAME_TEXT,
    SMALL_TEXT,
    WIDTH,
    Heading,
    Page,
    champion_text,
    paint_champion,
    sentences,
    spoken_name,
    write_name,
)

_MAX_BOXES = 8  # A page's first column holds this many.
_SLOT_HEIGHT, _NOTE_HEIGHT, _LABEL_HEIGHT = 44, 32, 44
_SEED_WIDTH, _SCORE_WIDTH, _BORDER = 50, 46, 3
_LINE_WIDTH = 4
# These are the left and right edges of one, two or three columns. The third fits between the
# boxes of the second, because three side by side would leave no room for names.
_COLUMN_EDGES = {
    1: [(100, 700)],
    2: [(MARGIN, 380), (420, WIDTH - MARGIN)],
    3: [(MARGIN, 362), (398, 744), (438, WIDTH - MARGIN)],
}
_BOX_SPACING = {1: 150, 2: 134, 3: 180}


class Slot(NamedTuple):
    """A player in a box."""

    name: str
    seed: int


class Box(NamedTuple):
    """One match of a bracket.

    Attributes:
        slots: A slot is None if its player is not yet known, or if there is nobody.
        score: The match's score, if it was played or is being played.
        winner: 0 or 1. It is None while undecided, and also when both forfeited.
        is_walkover: It was decided without play. If a slot is None, that is a bye.
        is_decided: An organiser gave the result.
    """

    slots: tuple[Slot | None, Slot | None]
    score: tuple[int, int] | None = None
    winner: int | None = None
    is_over: bool = False
    is_walkover: bool = False
    is_playing: bool = False
    is_decided: bool = False


_Rounds = Sequence[Sequence[Box]]


class _Column(NamedTuple):
    """The boxes of one round that are on one page."""

    round_index: int
    first: int  # This is the top box's index in its round.
    boxes: Sequence[Box]


def bracket_page_count(rounds: _Rounds) -> int:
    """Return how many pages the bracket takes, which depends only on its size."""
    return len(_pages(rounds))


def current_bracket_page(rounds: _Rounds) -> int:
    """Return the first page with a match that can be played, or else the page of the final."""
    pages = _pages(rounds)
    for page, columns in enumerate(pages):
        if any(all(box.slots) and not box.is_over for column in columns for box in column.boxes):
            return page
    return len(pages) - 1


def render_bracket(
    rounds: _Rounds,
    page: int,
    *,
    title: str,
    theme: str = DEFAULT_THEME,
    words: NullTranslations = ENGLISH,
) -> Page:
    """Return one page, counting from 0. Box i is fed by boxes 2i and 2i + 1 of the round before."""
    colours, pages = THEMES[theme], _pages(rounds)
    columns = pages[page]
    labels = [_round_label(column.round_index, len(rounds), words) for column in columns]
    heading = Heading(title, _subtitle(columns[0], rounds, words), page, len(pages))
    champion = _winner(rounds[-1][0]) if page == len(pages) - 1 else None
    top = HEADING_HEIGHT + (CHAMPION_HEIGHT if champion else 0)
    height = _middle_y(columns, 0, len(columns[0].boxes) - 1, top=top)
    height += _SLOT_HEIGHT + _NOTE_HEIGHT + MARGIN
    canvas = Canvas(colours, (WIDTH, height), colours.background)
    heading.paint(canvas, words)
    opening = [heading.text(words)]
    if champion:
        paint_champion(canvas, champion.name, words)
        opening.append(champion_text(champion.name, words))
    _paint_lines(canvas, columns, top=top)
    _paint_columns(canvas, columns, labels, words, top=top)
    return Page(canvas.to_picture().to_png(), _alt_text(opening, columns, labels, words))


def _pages(rounds: _Rounds) -> list[list[_Column]]:
    """Cut the rounds into pairs, and each pair from top to bottom. An odd final joins the last."""
    starts = range(0, max(len(rounds) - 1, 1), 2)
    return [
        [
            _Column(start + depth, first >> depth, boxes[first >> depth :][: _MAX_BOXES >> depth])
            for depth, boxes in enumerate(rounds[start:end])
        ]
        for start, end in zip(starts, [*starts[1:], len(rounds)], strict=True)
        for first in range(0, len(rounds[start]), _MAX_BOXES)
    ]


def _winner(box: Box) -> Slot | None:
    return None if box.winner is None else box.slots[box.winner]


def _round_label(index: int, round_count: int, words: NullTranslations) -> str:
    _ = words.gettext
    named = {1: _("Final"), 2: _("Semi-finals"), 3: _("Quarter-finals")}
    return named.get(round_count - index) or _("Round {number}").format(number=index + 1)


def _subtitle(column: _Column, rounds: _Rounds, words: NullTranslations) -> str:
    _, parts = words.gettext, len(rounds[column.round_index]) // _MAX_BOXES
    if parts <= 1:
        return _("Knockout")
    part = column.first // _MAX_BOXES + 1
    return _("Knockout, part {part} of {parts}").format(part=part, parts=parts)


def _note(box: Box, words: NullTranslations) -> str:
    """Say what the names and the score do not."""
    _ = words.gettext
    if not box.is_over:
        return _("Playing") if box.is_playing else ""
    if not any(box.slots):
        return _("No match")
    if box.winner is None:
        return _("Both forfeited") if all(box.slots) else _("Forfeited")
    if not all(box.slots):
        return _("Bye")
    if box.is_decided:
        return _("Awarded")
    if box.score and box.score[box.winner] <= box.score[1 - box.winner]:
        return _("Cut short")
    return _("Walkover") if box.is_walkover else ""


def _middle_y(columns: Sequence[_Column], depth: int, index: int, *, top: int) -> int:
    """Return the height of the line between a box's slots, midway between the boxes before it."""
    steps = (index + 0.5) * (1 << depth) - 0.5
    return top + _LABEL_HEIGHT + _SLOT_HEIGHT + round(steps * _BOX_SPACING[len(columns)])


def _paint_lines(canvas: Canvas, columns: Sequence[_Column], *, top: int) -> None:
    """Join each box to the next. The boxes are painted over the ends of the lines."""
    theme, edges, half = canvas.theme, _COLUMN_EDGES[len(columns)], _LINE_WIDTH // 2
    for depth, column in enumerate(columns[:-1]):
        start, end = edges[depth][1], edges[depth + 1][0]
        bend = start + 18
        for index, box in enumerate(column.boxes):
            colour = theme.accent if _winner(box) else theme.faint
            y = _middle_y(columns, depth, index, top=top)
            next_y = _middle_y(columns, depth + 1, index // 2, top=top)
            # Each line ends at its own slot, so that the two into a box do not share a colour.
            next_y += _SLOT_HEIGHT // 2 * (1 if index % 2 else -1)
            upper, lower = sorted((y, next_y))
            canvas.fill((start, y - half, bend, y + half), colour)
            canvas.fill((bend - half, upper - half, bend + half, lower + half), colour)
            canvas.fill((bend, next_y - half, max(end, bend), next_y + half), colour)


def _paint_columns(
    canvas: Canvas,
    columns: Sequence[_Column],
    labels: Sequence[str],
    words: NullTranslations,
    *,
    top: int,
) -> None:
    for depth, (left, right) in enumerate(_COLUMN_EDGES[len(columns)]):
        at = left + 4, _middle_y(columns, depth, 0, top=top) - _SLOT_HEIGHT - _LABEL_HEIGHT / 2
        colour, width = canvas.theme.muted, right - left - 40
        canvas.write(labels[depth], colour, at, size=NAME_TEXT, align=LEFT, max_width=width)
        for index, box in enumerate(columns[depth].boxes):
            y = _middle_y(columns, depth, index, top=top)
            _paint_box(canvas, box, words, left=left, right=right, y=y)


def _paint_box(
    canvas: Canvas, box: Box, words: NullTranslations, *, left: int, right: int, y: int
) -> None:
    theme, note = canvas.theme, _note(box, words)
    top, bottom = y - _SLOT_HEIGHT, y + _SLOT_HEIGHT
    # The border grows downwards into a strip that holds the note.
    border = theme.text if box.is_playing else theme.faint if note else theme.frame
    outline = left, top - _BORDER, right, bottom + (_NOTE_HEIGHT if note else _BORDER)
    canvas.fill(outline, border, radius=12)
    canvas.fill((left + _BORDER, top, right - _BORDER, bottom), theme.frame, radius=9)
    canvas.fill((left + _BORDER, y - 1, right - _BORDER, y + 1), theme.background)
    if note:
        colour = theme.background if box.is_playing else theme.text
        at = (left + right) / 2, bottom + _NOTE_HEIGHT / 2 - 1
        canvas.write(note, colour, at, size=SMALL_TEXT, max_width=right - left - 16)
    for index, slot_y in enumerate((y - _SLOT_HEIGHT // 2, y + _SLOT_HEIGHT // 2)):
        _paint_slot(canvas, box, index, words, left=left, right=right, y=slot_y)


def _paint_slot(
    canvas: Canvas, box: Box, index: int, words: NullTranslations, *, left: int, right: int, y: int
) -> None:
    theme, slot, has_won = canvas.theme, box.slots[index], box.winner == index
    if slot is None:
        blank = "–" if box.is_over else "?"
        canvas.write(blank, theme.muted, (left + _BORDER + _SEED_WIDTH / 2, y), size=SMALL_TEXT)
        return
    seed_width = _SEED_WIDTH + (16 if slot.seed >= 100 else 0)
    at = left + _BORDER + seed_width / 2, y
    canvas.write(str(slot.seed), theme.muted, at, size=SMALL_TEXT)
    score = str(box.score[index]) if box.score else "✔" if has_won else ""
    name_left, score_left = left + _BORDER + seed_width, right - _SCORE_WIDTH - 6
    width = (score_left if score else right - _BORDER) - name_left - 4
    colour = theme.muted if box.is_over and not has_won else theme.text
    write_name(canvas, slot.name, colour, (name_left, y), max_width=width, words=words)
    if has_won:
        canvas.fill((score_left, y - 18, score_left + _SCORE_WIDTH, y + 18), theme.accent, radius=8)
    if score:
        at, colour = (score_left + _SCORE_WIDTH / 2, y), theme.background if has_won else colour
        canvas.write(score, colour, at, size=NAME_TEXT, max_width=_SCORE_WIDTH)


def _alt_text(
    opening: Sequence[str],
    columns: Sequence[_Column],
    labels: Sequence[str],
    words: NullTranslations,
) -> str:
    """Tell every match, with the names cut as short as that takes."""
    for name_length in range(32, 7, -2):
        phrases = [*opening]
        for column, label in zip(columns, labels, strict=True):
            if boxes := [box for box in column.boxes if any(box.slots) or box.is_over]:
                phrases += [label, *(_box_text(box, name_length, words) for box in boxes)]
        if len(text := sentences(phrases)) <= MAX_ALT_LENGTH:
            break
    return shortened(text, MAX_ALT_LENGTH)


def _box_text(box: Box, name_length: int, words: NullTranslations) -> str:
    _, players = words.gettext, []
    # The winner comes first, and so is named only once.
    order = (1, 0) if box.winner == 1 else (0, 1)
    for index in order:
        if slot := box.slots[index]:
            players.append(f"{shortened(spoken_name(slot.name, words), name_length)} ({slot.seed})")
    text = " – ".join(players)
    if len(players) == 2 and box.winner is not None:
        text = _("{winner} beat {loser}").format(winner=players[0], loser=players[1])
    elif len(players) == 1 and not box.is_over:
        text = _("{name} awaits an opponent").format(name=players[0])
    score = "–".join(str(box.score[index]) for index in order) if box.score else ""
    return ", ".join(filter(None, (text, score, _note(box, words))))
