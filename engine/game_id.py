"""The Game ID: a whole game state on one line."""

import re
import unicodedata
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from engine.position import CHECKERS, OFF, POINTS, Checkers, Side, mirror
from engine.rules import Rules, judge
from engine.turn import MOST_STEPS

MAX_LENGTH = 400
_STACK = re.compile(r"([0-9]{1,2})(?:x([0-9]{1,2}))?(p?)")


class Fault(Enum):
    """Why a Game ID is refused. The values are for programmers; the bot words them for players."""

    TOO_LONG = "a Game ID is at most {} characters"
    FIELD_COUNT = "a Game ID has seven fields, and this has {}"
    RULES = "the rule set must be one of {}"
    SIDE = "the side to act must be w or b"
    ROLL = "the roll must be two numbers from 1 to 6, t and a takeover's numbers, or -"
    STACK = "{!r} must be a point, then x and a count if needed, then p if pinned"
    POINT = "{!r} must name a point from 1 to 24"
    EMPTY_STACK = "{!r} must have at least one checker"
    POINT_TWICE = "a side lists point {} more than once"
    CHECKER_COUNT = "a side has at most {} checkers"
    SPENT = "spent doubles must be different numbers from 1 to 6, or -"
    SHARED_POINT = "both sides share White's {}: mark exactly one lone checker p"
    EMPTY_PIN = "the pinned checker on White's {} has nothing above it"
    BOTH_OFF = "both sides cannot be off"
    NO_EXPRESS = "{} has no spent doubles"
    NO_TAKEOVER = "{} has no takeover"
    LONG_TAKEOVER = "a takeover has at most {} numbers"
    ROLL_AFTER_END = "a finished game has no roll"


class BadGameId(ValueError):
    """A malformed or impossible Game ID. `detail` is the limit, or the part that is at fault."""

    def __init__(self, fault: Fault, detail: object = "") -> None:
        super().__init__(fault, detail)
        self.fault, self.detail = fault, str(detail)

    def __str__(self) -> str:
        return self.fault.value.format(self.detail)


class Fields(NamedTuple):
    """What a Game ID holds, in the order of `Game`'s own fields."""

    rules: Rules
    checkers: tuple[Checkers, Checkers]
    spent: tuple[frozenset[int], frozenset[int]]
    side: Side
    dice: tuple[int, ...]
    takeover: bool


def write(fields: Fields) -> str:
    """Return the Game ID in its one standard spelling."""
    checkers = [_write_checkers(checkers) for checkers in fields.checkers]
    spent = [_write_digits(sorted(doubles)) for doubles in fields.spent]
    roll = ("t" if fields.takeover else "") + _write_digits(fields.dice)
    return " ".join([fields.rules, *checkers, *spent, fields.side, roll])


def _write_digits(numbers: Iterable[int]) -> str:
    return "".join(map(str, numbers)) or "-"


def _write_checkers(checkers: Checkers) -> str:
    stacks = []
    for point in POINTS:
        if count := checkers.counts[point]:
            times = f"x{count}" if count > 1 else ""
            pin = "p" if point in checkers.pinned else ""
            stacks.append(f"{point}{times}{pin}")
    return ",".join(stacks) or "-"


def read(text: str) -> Fields:
    """Parse a Game ID. Raises BadGameId if it is malformed or impossible."""
    if len(text) > MAX_LENGTH:
        raise BadGameId(Fault.TOO_LONG, MAX_LENGTH)
    words = _normalise(text).split()
    if len(words) != 7:
        raise BadGameId(Fault.FIELD_COUNT, len(words))
    rules, white, black, white_spent, black_spent, side, roll = words
    if rules not in list(Rules):
        raise BadGameId(Fault.RULES, ", ".join(Rules))
    if side not in list(Side):
        raise BadGameId(Fault.SIDE)
    if not re.fullmatch(r"-|[1-6]{2}|t[1-6]+", roll):
        raise BadGameId(Fault.ROLL)
    takeover, dice = roll.startswith("t"), tuple(map(int, roll.strip("t-")))
    fields = Fields(
        Rules(rules),
        (_read_checkers(white), _read_checkers(black)),
        (_read_spent(white_spent), _read_spent(black_spent)),
        Side(side),
        dice if takeover else tuple(sorted(dice, reverse=True)),
        takeover,
    )
    _check_pins(*fields.checkers)
    _check_possible(fields)
    return fields


def _normalise(text: str) -> str:
    """Undo what chat and phones do to a pasted line."""
    text = unicodedata.normalize("NFKC", text).lower().replace("×", "x")
    text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return re.sub(r", +", ",", re.sub("[‐–—−]", "-", text)).strip("`'\"“” \t\r\n")


def _read_checkers(field: str) -> Checkers:
    counts, pinned = [0] * 25, set()
    for stack in [] if field == "-" else field.split(","):
        found = _STACK.fullmatch(stack)
        if not found:
            raise BadGameId(Fault.STACK, stack)
        point, count = int(found[1]), int(found[2] or 1)
        if point not in POINTS:
            raise BadGameId(Fault.POINT, stack)
        if not count:
            raise BadGameId(Fault.EMPTY_STACK, stack)
        if counts[point]:
            raise BadGameId(Fault.POINT_TWICE, point)
        counts[point] = count
        if found[3]:
            pinned.add(point)
    counts[OFF] = CHECKERS - sum(counts)
    if counts[OFF] < 0:
        raise BadGameId(Fault.CHECKER_COUNT, CHECKERS)
    return Checkers(tuple(counts), frozenset(pinned))


def _read_spent(field: str) -> frozenset[int]:
    if not re.fullmatch(r"-|[1-6]+", field) or len(set(field)) != len(field):
        raise BadGameId(Fault.SPENT)
    return frozenset(map(int, field.strip("-")))


def _check_pins(white: Checkers, black: Checkers) -> None:
    for point in POINTS:
        stacks = [(white, point), (black, mirror(point))]
        shared = all(checkers.counts[at] for checkers, at in stacks)
        pinned = [checkers.counts[at] for checkers, at in stacks if at in checkers.pinned]
        if shared and pinned != [1]:
            raise BadGameId(Fault.SHARED_POINT, point)
        if pinned and not shared:
            raise BadGameId(Fault.EMPTY_PIN, point)


def _check_possible(fields: Fields) -> None:
    if all(checkers.off == CHECKERS for checkers in fields.checkers):
        raise BadGameId(Fault.BOTH_OFF)
    if any(fields.spent) and not fields.rules.has_express:
        raise BadGameId(Fault.NO_EXPRESS, fields.rules)
    if fields.takeover and not fields.rules.has_takeover:
        raise BadGameId(Fault.NO_TAKEOVER, fields.rules)
    if len(fields.dice) > MOST_STEPS:
        raise BadGameId(Fault.LONG_TAKEOVER, MOST_STEPS)
    if fields.dice and judge(fields.rules, *fields.checkers):
        raise BadGameId(Fault.ROLL_AFTER_END)
