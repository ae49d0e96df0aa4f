"""Legal plays that begin with what a player has typed so far."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, pairwise
from typing import TypeVar

from bot.models.games.draft import Draft
from bot.models.games.draft_choices import shortcuts
from bot.models.games.typed_play import read_typed, with_a_die_spared
from bot.text.translations import Translations
from bot.text.typed_words import in_language, with_last_word_finished
from engine import Game, IllegalPlay, Play
from engine.notation import MAX_LENGTH
from engine.outcomes import few_outcomes, outcomes
from engine.reading import Reading, read
from engine.turn import Kind, Turn

T = TypeVar("T")

_MOST, _LONGEST = 25, 100  # These are Discord's limits.
_MOST_TRIED = 150  # Many of those tried turn out to be the same play.
_STOP = "done"  # No step begins so, which leaves stopping as the only completion.


def suggestions(game: Game, draft: Draft, text: str, translations: Translations) -> list[str]:
    """Plays that go on from the draft if the text can, and otherwise replace it."""
    if len(text) > MAX_LENGTH:
        return []
    text, drafted = with_last_word_finished(text), draft.turn_in(game)
    if not drafted.steps or (game.takeover and text == "pass"):
        plays = list(_suggest(game, game.turn if game.takeover else drafted, text))
    else:
        onward = _suggest(game, drafted, text).items()
        plays = [_unambiguous(game, draft, *each) for each in onward]
    plays = plays or (list(_suggest(game, game.turn, text)) if draft else [])
    worded = (in_language(play, translations) for play in dict.fromkeys(plays))
    return [play for play in worded if len(play) <= _LONGEST]


def example(turn: Turn) -> str:
    """One legal way to finish the turn, as it would be typed. Numbers keep any order they have."""
    ending = next(outcomes(turn))
    if turn.kind is Kind.PAIR or not _has_mixed_numbers(turn):
        return _written(turn, ending)
    stages = [turn]
    for _, run in groupby(ending.steps[len(turn.steps) :], key=lambda step: step.number):
        stages.append(stages[-1].then(*run))
    return _written(*stages)


def _unambiguous(game: Game, draft: Draft, rest: str, ending: Turn) -> str:
    """The rest of a play, or all of it where the rest alone would replace the draft."""
    typed = read_typed(game, draft, rest)
    is_as_meant = typed.turn.position == ending.position and typed.is_final
    return rest if is_as_meant or not ending.may_stop else _written(game.turn, ending)


def _suggest(game: Game, start: Turn, text: str) -> dict[str, Turn]:
    """Each suggestion, with the turn that it leads to."""
    streams = [
        _completions(start, branch, unfinished)
        for turn, unfinished in _splits(game, start, text)
        for branch in ([turn.plain(), turn.express()] if turn.kind is Kind.OFFER else [turn])
    ]
    found: dict[object, tuple[str, Turn]] = {}
    for ending, written in islice(
        chain(_interleaved(streams), _as_printed(start, text)), _MOST_TRIED
    ):
        found.setdefault((ending.position, ending.position.won or ending.left), (written, ending))
        if len(found) == _MOST:
            break
    return dict(found.values())


def _splits(game: Game, start: Turn, text: str) -> Iterator[tuple[Turn, str]]:
    """Each way to take the text as some steps and the start of another: "13/1" may become 13/10."""
    words = text.replace(",", " ").split()
    for cut in range(len(words), max(len(words) - 3, -1), -1):
        steps, rest = " ".join(words[:cut]), " ".join(words[cut:]).lower()
        points = re.findall(r"[0-9]+|o", rest)
        if rest and not points:
            continue
        try:
            turn, is_done, _ = read(start, steps, game.dice) if steps else Reading(start, False)
        except IllegalPlay:
            continue
        slash = "/" if len(points) == 1 and not rest[-1].isalnum() else ""
        yield turn, _STOP if is_done else "/".join(points) + slash


def _completions(start: Turn, typed: Turn, unfinished: str) -> Iterator[tuple[Turn, str]]:
    if typed.may_stop and unfinished in ("", _STOP):
        yield typed, _written(start, typed)
    beginning = f"{_part(start, typed)} {unfinished}" if typed.steps != start.steps else unfinished
    nexts = (after for after in shortcuts(typed) if _part(typed, after).startswith(unfinished))
    yield from _interleaved(_endings(start, typed, after, beginning) for after in nexts)


def _endings(start: Turn, typed: Turn, after: Turn, beginning: str) -> Iterator[tuple[Turn, str]]:
    """Write plays in their shortest form that keeps what was typed, or only a part if none fits."""
    for ending in islice(outcomes(after), 1 if _has_mixed_numbers(after) else _MOST):
        joined = _written(start, ending)
        text = joined if joined.startswith(beginning) else _written(start, typed, after, ending)
        if fitting := [
            text for text in (text, joined, _part(start, after)) if len(text) <= _LONGEST
        ]:
            yield ending, fitting[0]


def _as_printed(start: Turn, text: str) -> Iterator[tuple[Turn, str]]:
    """The takeovers whose printed form, rearmost checker first, begins with this text."""
    for ending in (start.kind is Kind.TAKEOVER and few_outcomes(start, _MOST_TRIED)) or []:
        if (written := _written(start, ending)).startswith(text.strip()) and len(
            written
        ) <= _LONGEST:
            yield ending, written


def _has_mixed_numbers(turn: Turn) -> bool:
    """True with several numbers to go, when a second outcome can be thousands of routes away."""
    return len(set(turn.left)) > 1


def _written(*turns: Turn) -> str:
    parts = [
        _part(before, after) for before, after in pairwise(turns) if after.steps != before.steps
    ]
    last, game_turn = turns[-1], turns[0]
    could_go_on = last.can_go_on or (game_turn.kind is Kind.OFFER and last.kind is Kind.DOUBLE)
    could_go_on |= with_a_die_spared(game_turn, last) is not None
    if not parts:
        return "done" if last.steps else "pass"
    return " ".join([*parts, "done"] if could_go_on else parts)


def _part(before: Turn, after: Turn) -> str:
    return str(Play(after.steps[len(before.steps) :]))


def _interleaved(streams: Iterable[Iterator[T]]) -> Iterator[T]:
    """Take one item from each stream in turn, and start each stream only when it is needed."""
    waiting: deque[Iterator[T]] = deque()
    for stream in streams:
        for item in islice(stream, 1):
            waiting.append(stream)
            yield item
    while waiting:
        stream = waiting.popleft()
        for item in islice(stream, 1):
            waiting.append(stream)
            yield item
