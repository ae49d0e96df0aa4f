"""The network's inputs: what is on each point, and what a good player would count.

The functions that take `Numeric` define the inputs, and the trainer compiles those same functions.
`encode` does the counting that they need for a whole batch. Its arrays are (player, ..., board),
so that numpy's inner loops run along the batch.

A mask is a set of points with point 1 as its lowest bit, so a step is a shift to the right.
"""

from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.ai.boards import (
    MIRRORED,
    ON_BOARD,
    PINNED,
    UNSPENT,
    Boards,
    Flags,
    Floats,
    Numeric,
    can_land,
)
from engine.position import CHECKERS, HOME, NUMBERS, OFF, START
from engine.turn import DOUBLE_STEPS, EXPRESS_STEPS

Masks: TypeAlias = NDArray[np.uint32]

# Each name is where a group starts among one player's inputs. The first seven groups have an input
# for each point, and the next five have one for each number.
IS_PINNED, ONE, TWO, THREE, SPARES, LONE_CHECKERS, PIN_CHANCE = range(0, 7 * START, START)
EXPRESSES, STUCK, SHORT_REACH, LONG_REACH, CHOICES = range(7 * START, 7 * START + 30, 6)
BORNE_OFF = CHOICES + 6
TOTALS = BORNE_OFF + CHECKERS - 1
PER_PLAYER = TOTALS + 12
INPUTS = 2 * PER_PLAYER

# These are the two numbers of each of the 15 rolls that are not doubles.
LOW, HIGH = np.array(list(combinations(NUMBERS, 2)), np.uint32).T.copy()

_ROLL_CHANCES = np.array([2] * len(LOW) + [1] * len(NUMBERS), np.float32) / 36
_POINTS = np.arange(1, START + 1, dtype=np.int8)[:, None]
_BITS = 2 ** np.arange(START, dtype=np.float32)  # A float32 holds 24 bits exactly.
_NUMBERS = np.array(NUMBERS, np.uint32)[:, None]
_DIGITS = np.arange(4, dtype=np.int8)[:, None, None]  # A count of checkers has four binary digits.


class Totals(NamedTuple):
    """These counts describe one player's whole position."""

    pips: Numeric
    outside_home: Numeric
    pips_to_home: Numeric
    bearing_off: Numeric
    any_pin_chance: Numeric
    is_race: Numeric
    race_lead: Numeric  # This is in pips, and is 0 outside a race.
    rearmost: Numeric
    rearmost_pinned: Numeric
    spare_pips: Numeric  # These can be played before the player's deepest pin must be given up.
    pins_held: Numeric
    in_contact: Numeric  # These free checkers have yet to pass the rearmost opposing one.


def point_inputs(own: Numeric, opposing: Numeric) -> tuple[Numeric, ...]:
    """Return a point's inputs from `IS_PINNED` to `LONE_CHECKERS`, given what is on it."""
    spares = np.maximum(own - 3, 0) * np.float32(1 / 4)
    lone_opposing = (opposing == 1) & (own == 0)
    return own == PINNED, own > 0, own > 1, own > 2, spares, lone_opposing


def number_inputs(reach: Numeric, choices: Numeric) -> tuple[Numeric, ...]:
    """Return a number's inputs from `STUCK` to `CHOICES`.

    `reach` is how many steps the number allows, and `choices` is how many points can start one.
    """
    return (
        reach == 0,
        np.minimum(reach / DOUBLE_STEPS, 1),
        np.minimum(reach / EXPRESS_STEPS, 1),
        np.minimum(choices * np.float32(1 / 4), 1),
    )


def total_inputs(totals: Totals) -> tuple[Numeric, ...]:
    """Return the inputs from `TOTALS` on, each scaled to be about 1 at its largest."""
    return (
        np.float32(totals.pips / 200),
        np.float32(totals.outside_home / CHECKERS),
        np.float32(totals.pips_to_home / 150),
        np.float32(totals.bearing_off),
        np.float32(totals.any_pin_chance),
        np.float32(totals.is_race),
        np.float32(np.minimum(np.maximum(totals.race_lead / 30, -2), 2)),
        np.float32(totals.rearmost / START),
        np.float32(totals.rearmost_pinned / START),
        np.float32(totals.spare_pips / 100),
        np.float32(totals.pins_held / 3),
        np.float32(totals.in_contact / CHECKERS),
    )


def reached_by_pair(sources: Numeric, open_mask: Numeric, low: Numeric, high: Numeric) -> Numeric:
    """Return the mask of points that one checker can get to with two different numbers."""
    by_low, by_high = sources >> low & open_mask, sources >> high & open_mask
    return by_low | by_high | (by_low >> high | by_high >> low) & open_mask


def reached_by_double(sources: Numeric, open_mask: Numeric, number: Numeric) -> tuple[Numeric, ...]:
    """Return the masks of points that one checker can get to with a double and with its Express."""
    by_double = reached = sources >> number & open_mask
    # Each pass doubles the longest journey. `route` marks the ends of open runs of `steps` steps.
    route = open_mask
    for steps in (1, 2, 4, 8):
        reached = reached | reached >> steps * number & route
        route = route & route >> steps * number
        if 2 * steps == DOUBLE_STEPS:
            by_double = reached
    return by_double, reached


def encode(boards: Boards) -> Floats:
    """Return the inputs, as (input, board), for boards whose first player is about to roll."""
    rows = np.ascontiguousarray(boards.transpose(1, 2, 0))
    own, opposing, unspent = rows[:, ON_BOARD], rows[::-1, MIRRORED], rows[:, UNSPENT]
    inputs = np.zeros((2, PER_PLAYER, len(boards)), np.float32)

    def put(start: int, *groups: NDArray[np.generic]) -> None:
        for group in groups:
            inputs[:, start : start + group.shape[1]] = group
            start += group.shape[1]

    *own_inputs, lone_checkers = point_inputs(own, opposing)
    put(IS_PINNED, *own_inputs, lone_checkers)
    put(EXPRESSES, unspent)
    put(BORNE_OFF, rows[:, OFF, None] >= _POINTS[: CHECKERS - 1])

    sources, open_mask = _mask(own > 0), _mask(can_land(own, opposing))
    pinnable = _reached_by_roll(sources, open_mask, unspent > 0) & _mask(lone_checkers)
    player, bit, board = np.unravel_index(np.flatnonzero(lone_checkers), lone_checkers.shape)
    pinning_rolls = pinnable[player, :, board] >> bit.astype(np.uint32)[:, None] & 1
    inputs[player, PIN_CHANCE + bit, board] = pinning_rolls.astype(np.float32) @ _ROLL_CHANCES
    any_pin_chance = _ROLL_CHANCES @ (pinnable != 0).astype(np.float32)

    free = np.maximum(own, 0)
    totals = _count_totals(own, opposing, free=free, any_pin_chance=any_pin_chance)
    for index, total in enumerate(total_inputs(totals), TOTALS):
        inputs[:, index] = total

    reach = _count_steps(free, open_mask)
    reach = np.where(totals.bearing_off[:, None], np.float32(EXPRESS_STEPS), reach)
    put(STUCK, *number_inputs(reach, np.bitwise_count(sources >> _NUMBERS & open_mask)))
    return inputs.reshape(INPUTS, len(boards))


def _count_totals(own: Boards, opposing: Boards, *, free: Boards, any_pin_chance: Floats) -> Totals:
    checkers = np.abs(own).astype(np.float32)
    points = _POINTS[:, 0].astype(np.float32)
    pips = points @ checkers
    rearmost, rearmost_pinned = _highest_point(own != 0), _highest_point(own == PINNED)
    is_race = rearmost + rearmost[::-1] <= START
    deepest_pin = START + 1 - rearmost_pinned[::-1, None]
    in_contact = np.where(_POINTS + rearmost[::-1, None] > START, free, np.int8(0))
    return Totals(
        pips=pips,
        outside_home=checkers[:, HOME:].sum(axis=1),
        pips_to_home=points[:-HOME] @ checkers[:, HOME:],
        bearing_off=(rearmost <= HOME) & (rearmost_pinned == 0),
        any_pin_chance=any_pin_chance,
        is_race=is_race,
        race_lead=np.where(is_race, pips[::-1] - pips, 0),
        rearmost=rearmost,
        rearmost_pinned=rearmost_pinned,
        spare_pips=(free * np.maximum(_POINTS - deepest_pin, 0).astype(np.float32)).sum(axis=1),
        pins_held=(opposing == PINNED).sum(axis=1, dtype=np.int8),
        in_contact=in_contact.sum(axis=1, dtype=np.int8),
    )


def _mask(marked: Flags) -> Masks:
    mask: Masks = (_BITS @ marked.astype(np.float32)).astype(np.uint32)[:, None]
    return mask


def _highest_point(marked: Flags) -> NDArray[np.int8]:
    # The exponent of a mask, as a float, is the position of its highest bit.
    highest: NDArray[np.int8] = np.frexp(_BITS @ marked.astype(np.float32))[1].astype(np.int8)
    return highest


def _reached_by_roll(sources: Masks, open_mask: Masks, unspent: Flags) -> Masks:
    """Return a mask for each of the 21 rolls, in the order of `_ROLL_CHANCES`."""
    by_pair = reached_by_pair(sources, open_mask, LOW[:, None], HIGH[:, None])
    by_double, by_express = reached_by_double(sources, open_mask, _NUMBERS)
    return np.concatenate([by_pair, np.where(unspent, by_express, by_double)], axis=1)


def _count_steps(free: NDArray[np.int8], open_mask: Masks) -> Floats:
    """Count the steps that each number allows, up to four for each checker."""
    # With a mask for each binary digit of the counts, one shift moves every checker at once.
    digits = (free[:, None] >> _DIGITS & 1).astype(np.float32)
    masks = (_BITS @ digits).astype(np.uint32)[:, :, None]
    steps = np.zeros((2, len(_DIGITS), len(NUMBERS), free.shape[-1]), np.uint8)
    for _ in range(DOUBLE_STEPS):
        masks = masks >> _NUMBERS & open_mask[:, None]
        steps += np.bitwise_count(masks)
    total: Floats = (steps << _DIGITS.view(np.uint8)).sum(axis=1, dtype=np.uint8).astype(np.float32)
    return total
