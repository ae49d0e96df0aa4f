"""The network's inputs for one board at a time, compiled.

The inputs are defined by the functions taken from `engine.ai.features`. Only the counting is
restated, because numpy is fast across a batch and numba is fast in a loop over one board.
"""

from engine.ai.boards import PINNED, Boards, Floats, can_land
from engine.ai.features import (
    BORNE_OFF,
    CHOICES,
    EXPRESSES,
    HIGH,
    IS_PINNED,
    LONE_CHECKERS,
    LONG_REACH,
    LOW,
    ONE,
    PER_PLAYER,
    PIN_CHANCE,
    SHORT_REACH,
    SPARES,
    STUCK,
    THREE,
    TOTALS,
    TWO,
    Totals,
    number_inputs,
    point_inputs,
    reached_by_double,
    reached_by_pair,
    total_inputs,
)
from engine.position import CHECKERS, HOME, OFF, START
from engine.turn import DOUBLE_STEPS, EXPRESS_STEPS
from training.compiler import compilable, inlined

# These come from `engine.ai`, and compiled code can call them once numba knows of them.
inlined(can_land)
inlined(point_inputs)
inlined(number_inputs)
inlined(total_inputs)
inlined(reached_by_pair)
inlined(reached_by_double)


@compilable
def encode(board: Boards, inputs: Floats) -> None:
    """Fill `inputs` for one board, whose first player is about to roll."""
    for player in range(2):
        _encode_player(board[player], board[1 - player], inputs[player * PER_PLAYER :])


@inlined
def _encode_player(own: Boards, opposing: Boards, inputs: Floats) -> None:
    # Each of the first four masks holds one binary digit of the counts of free checkers.
    ones = twos = fours = eights = open_mask = lone_checkers = 0
    for bit in range(START):
        count, opposing_count = own[bit + 1], opposing[START - bit]
        pinned, one, two, three, spares, lone = point_inputs(count, opposing_count)
        inputs[IS_PINNED + bit], inputs[ONE + bit], inputs[TWO + bit] = pinned, one, two
        inputs[THREE + bit], inputs[SPARES + bit] = three, spares
        inputs[LONE_CHECKERS + bit], inputs[PIN_CHANCE + bit] = lone, 0
        free = max(count, 0)
        ones |= (free & 1) << bit
        twos |= (free >> 1 & 1) << bit
        fours |= (free >> 2 & 1) << bit
        eights |= (free >> 3) << bit
        open_mask |= can_land(count, opposing_count) << bit
        lone_checkers |= lone << bit
    sources = ones | twos | fours | eights

    any_pin_chance = 0.0
    if lone_checkers:
        for roll in range(len(LOW)):
            reached = reached_by_pair(sources, open_mask, LOW[roll], HIGH[roll])
            any_pin_chance += _add_pin_chance(inputs, reached & lone_checkers, 2 / 36)
        for number in range(1, 7):
            by_double, by_express = reached_by_double(sources, open_mask, number)
            reached = by_express if own[START + number] else by_double
            any_pin_chance += _add_pin_chance(inputs, reached & lone_checkers, 1 / 36)

    totals = _count_totals(own, opposing, any_pin_chance)
    for index, total in enumerate(total_inputs(totals)):
        inputs[TOTALS + index] = total
    for index in range(CHECKERS - 1):
        inputs[BORNE_OFF + index] = own[OFF] > index

    for index in range(6):
        number, can_go, reach = index + 1, -1, 0
        for steps in range(1, DOUBLE_STEPS + 1):
            can_go &= open_mask << steps * number
            reach += _count_bits(ones & can_go) + 2 * _count_bits(twos & can_go)
            reach += 4 * _count_bits(fours & can_go) + 8 * _count_bits(eights & can_go)
        stuck, short_reach, long_reach, choices = number_inputs(
            EXPRESS_STEPS if totals.bearing_off else reach,
            _count_bits(sources >> number & open_mask),
        )
        inputs[EXPRESSES + index], inputs[STUCK + index] = own[START + number], stuck
        inputs[SHORT_REACH + index], inputs[LONG_REACH + index] = short_reach, long_reach
        inputs[CHOICES + index] = choices


@inlined
def _add_pin_chance(inputs: Floats, pinnable: int, chance: float) -> float:
    """Add a roll's chance to each point in the mask, and return it, or 0 if the mask is empty."""
    if not pinnable:
        return 0.0
    while pinnable:
        lowest = pinnable & -pinnable
        inputs[PIN_CHANCE + _count_bits(lowest - 1)] += chance
        pinnable ^= lowest
    return chance


@inlined
def _count_totals(own: Boards, opposing: Boards, any_pin_chance: float) -> Totals:
    pips, rearmost, rearmost_pinned = _pips_and_rearmost(own)
    opposing_pips, opposing_rearmost, opposing_rearmost_pinned = _pips_and_rearmost(opposing)
    deepest_pin = START + 1 - opposing_rearmost_pinned
    outside_home = pips_to_home = spare_pips = pins_held = in_contact = 0
    for point in range(1, START + 1):
        checkers, free = abs(own[point]), max(own[point], 0)
        outside_home += checkers if point > HOME else 0
        pips_to_home += checkers * max(point - HOME, 0)
        spare_pips += free * max(point - deepest_pin, 0)
        pins_held += 1 if opposing[point] == PINNED else 0
        in_contact += free if point + opposing_rearmost > START else 0
    is_race = rearmost + opposing_rearmost <= START
    return Totals(
        pips=pips,
        outside_home=outside_home,
        pips_to_home=pips_to_home,
        bearing_off=rearmost <= HOME and not rearmost_pinned,
        any_pin_chance=any_pin_chance,
        is_race=is_race,
        race_lead=opposing_pips - pips if is_race else 0,
        rearmost=rearmost,
        rearmost_pinned=rearmost_pinned,
        spare_pips=spare_pips,
        pins_held=pins_held,
        in_contact=in_contact,
    )


@inlined
def _pips_and_rearmost(row: Boards) -> tuple[int, int, int]:
    """Return a player's pips, rearmost point, and rearmost point with a pinned checker."""
    pips = rearmost = rearmost_pinned = 0
    for point in range(1, START + 1):
        pips += abs(row[point]) * point
        rearmost = max(rearmost, point if row[point] else 0)
        rearmost_pinned = max(rearmost_pinned, point if row[point] == PINNED else 0)
    return pips, rearmost, rearmost_pinned


@inlined
def _count_bits(mask: int) -> int:
    # numba has no `int.bit_count`, but it compiles this loop to the processor's instruction.
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count
