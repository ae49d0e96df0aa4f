"""Find the steps that a written play stands for, without listing the legal plays."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from engine.blame import refuse
from engine.errors import IllegalPlay, Reason
from engine.notation import Written, parse
from engine.play import Part
from engine.position import HOME, OFF, START, Step
from engine.transcript import LeadingPair, extract, leading_pair
from engine.turn import Kind, Turn, ladder_numbers

# Trying no more steps than this keeps the worst refusal cheaper than drawing a board.
_MAX_SEARCH_STEPS = 120
# Records leave a blank, a 0 or question marks after a roll that was not played.
_BLANK = re.compile(r"\W*+0?\W*+")

Parts = tuple[Part, ...]


class Reading(NamedTuple):
    """The turn after the typed parts, and whether the player said that it ends there."""

    turn: Turn
    done: bool
    parts: Parts = ()


def read(turn: Turn, text: str, dice: tuple[int, ...]) -> Reading:
    """Continue `turn` with `text`: to a legal play if it reads as one, or else part of the way.

    Raises IllegalPlay if the text cannot be read or its steps cannot be played.
    """
    play, rolls = extract(text)
    if not all(_is_roll(roll, dice, turn) for roll in rolls):
        raise IllegalPlay(Reason.WRONG_ROLL)
    if rolls and _BLANK.fullmatch(play) and not turn.can_go_on:
        return Reading(turn, done=True)
    if not rolls and (pair := leading_pair(play)):
        return _read_with_pair(turn, play, pair, is_roll=_is_roll(pair.roll, dice, turn))
    return _play_written(turn, parse(play))


def _is_roll(stated: tuple[int, ...], dice: tuple[int, ...], turn: Turn) -> bool:
    """True if `stated` is the dice, or in a takeover a roll that could have left them."""
    if sorted(stated) == sorted(dice):
        return True
    if turn.kind is not Kind.TAKEOVER or len(stated) != 2:
        return False
    first, second = stated
    if first != second:
        return dice in ((first,), (second,))
    return set(dice) == {first} or ladder_numbers(first)[-len(dice) :] == dice


def _read_with_pair(turn: Turn, play: str, pair: LeadingPair, *, is_roll: bool) -> Reading:
    """Read a play whose first two numbers may be the roll, never dropping what may be a step."""
    first, second = pair.roll
    try:
        written = parse(play)
    except IllegalPlay as refusal:
        if pair.point == first > second:
            # Whatever stands between a step and the rest, it is still a step.
            written = parse(f"{first}/{second}, {pair.rest}")
        elif refusal.point == START + 1 and not pair.set_apart:
            raise  # In "25 20" the 25 is another game's bar.
        elif is_roll:
            return _play_written(turn, parse(pair.rest))
        elif pair.set_apart or pair.point > START or pair.point == first == second:
            raise IllegalPlay(Reason.WRONG_ROLL) from None
        else:
            raise
    arrives = any(part.target == pair.point for part in written.parts)
    has_checker = arrives or turn.position.own.counts[pair.point] > 0
    if not is_roll and pair.set_apart and not has_checker:
        raise IllegalPlay(Reason.WRONG_ROLL)
    if not is_roll or (pair.point > HOME and not pair.set_apart):
        return _play_written(turn, written)
    if has_checker:
        return _read_roll_or_step(turn, written, pair)
    as_roll = _play_written(turn, parse(pair.rest))
    if not pair.set_apart and as_roll.turn.can_go_on:
        raise IllegalPlay(Reason.NO_CHECKER, pair.point)
    return as_roll


def _read_roll_or_step(turn: Turn, written: Written, pair: LeadingPair) -> Reading:
    """Read a play that opens with the numbers of the roll, where a checker could make that step."""
    try:
        rest = parse(pair.rest)
        as_roll = _play_written(turn, rest)
    except IllegalPlay:
        return _play_written(turn, written)
    try:
        as_step = _play_written(turn, written)
    except IllegalPlay as refusal:
        if as_roll.turn.can_go_on and rest.parts:
            raise  # The play has room for the step, so it was probably meant as one.
        first, second = pair.roll
        signs_of_a_roll = [
            pair.set_apart,
            len(rest.parts) in (0, len(turn.left)),
            pair.point == first and first - second not in turn.left,
        ]
        if signs_of_a_roll.count(True) > 1 and not as_roll.turn.can_go_on:
            return as_roll
        if refusal.reason in (Reason.TOO_MANY, Reason.USED_UP) and not pair.set_apart:
            raise
        raise IllegalPlay(Reason.ROLL_OR_STEP) from None
    if pair.set_apart and as_roll.turn.may_stop:
        raise IllegalPlay(Reason.ROLL_OR_STEP)
    return as_step


def _play_written(turn: Turn, written: Written) -> Reading:
    return Reading(_play_parts(turn, written.parts), written.done, written.parts)


def _play_parts(turn: Turn, parts: Parts) -> Turn:
    search, partial = _OrderSearch(turn.left), None
    for after in _turns_making(turn, parts, search):
        if after.may_stop:
            return after
        partial = partial or after
    return partial or refuse(turn, parts, was_searched_in_full=search.budget > 0)


def _turns_making(turn: Turn, parts: Parts, search: "_OrderSearch") -> Iterator[Turn]:
    """Yield turns that make exactly these parts, the quickest to find first."""
    mixed = len(set(turn.left)) > 1
    either_order = mixed and turn.kind is Kind.PAIR
    for numbers in [turn.left, turn.left[::-1]] if either_order else [turn.left]:
        for ordered in [parts, parts[::-1]] if mixed else [parts]:
            if (steps := _assign_numbers(ordered, numbers)) is not None:
                with suppress(IllegalPlay):
                    yield turn.then(*steps)
    if mixed and not either_order:
        yield from search.run(turn, tuple(sorted(parts)))


def _subset_sums(numbers: tuple[int, ...]) -> list[int]:
    """Return a list whose entry n has bit d set if some of the last n numbers add up to d."""
    sums = [1]
    for number in reversed(numbers):
        sums.append(sums[-1] | sums[-1] << number)
    return sums


def _assign_numbers(parts: Parts, numbers: tuple[int, ...]) -> list[Step] | None:
    """Spend the numbers on the parts as they come. Returns None if they do not fit so."""
    steps: list[Step] = []
    for point, target in parts:
        while point > target and len(steps) < len(numbers):
            steps.append(Step(point, numbers[len(steps)]))
            point = steps[-1].target
        if point != target:
            return None
    # Within one number, rearmost first is legal if any order is, since it brings checkers home
    # before bearing off.
    runs = groupby(steps, key=lambda step: step.number)
    return [step for _, run in runs for step in sorted(run, reverse=True)]


class _OrderSearch:
    """A bounded search for the order in which mixed numbers make the parts."""

    def __init__(self, numbers: tuple[int, ...]) -> None:
        self.budget = _MAX_SEARCH_STEPS
        self._seen: set[tuple[Parts, int]] = set()
        self._sums = _subset_sums(numbers)

    def run(self, turn: Turn, parts: Parts) -> Iterator[Turn]:
        """Yield each turn that makes exactly these parts, until the budget runs out."""
        if not parts:
            yield turn
            return
        if (parts, len(turn.left)) in self._seen or not self._could_fit(turn.left, parts):
            return
        self._seen.add((parts, len(turn.left)))
        number = turn.left[0]

        # A part that this number finishes goes first, then the longest: they have the fewest ways.
        def priority(part: Part) -> tuple[bool, int, Part]:
            distance = part.source - part.target
            return distance != number, -distance, part

        for part in sorted(set(parts), key=priority):
            step = Step(part.source, number)
            if step.target < part.target or turn.position.obstacle(*step):
                continue
            self.budget -= 1
            if self.budget <= 0:
                return
            rest = list(parts)
            rest.remove(part)
            if step.target != part.target:
                rest.append(Part(step.target, part.target))
            yield from self.run(turn.advance(step), tuple(sorted(rest)))

    def _could_fit(self, numbers: tuple[int, ...], parts: Parts) -> bool:
        sums = self._sums[len(numbers)]
        return len(parts) <= len(numbers) and all(
            target == OFF or sums >> (source - target) & 1 for source, target in parts
        )
