"""What a typed play comes to, beside any draft that the player has made already."""

from collections import Counter
from typing import NamedTuple

from bot.models.games.draft import EXPRESS, PASS, Draft, DraftMove
from engine import Game, IllegalPlay
from engine.notation import parse
from engine.play import join
from engine.reading import read
from engine.transcript import extract, says_pass
from engine.turn import Kind, Turn


class TypedPlay(NamedTuple):
    """A player's text, as the draft and the turn that it leads to."""

    draft: Draft
    turn: Turn
    is_final: bool  # It is played at once, with no Confirm.


def read_typed(game: Game, draft: Draft, text: str) -> TypedPlay:
    """Read text as a play, or as going on from the draft. Raises IllegalPlay if it is neither.

    A play that is whole by itself replaces the draft, unless it finishes an Express. After the
    Express button it does so only if it could not be a part of that.
    """
    if not draft or draft.is_pass:
        return _read_after(game, draft, text)
    drafted, alone = draft.turn_in(game), _read_alone(game, text)
    if alone and drafted.kind is not Kind.EXPRESS and _is_whole(game, alone.turn, text):
        # "No move" after some steps of a takeover may mean "no more", so a pass waits for Confirm.
        return alone if alone.turn.steps else alone._replace(is_final=False)
    repeats_takeover = bool(game.takeover and alone and alone.turn.position == drafted.position)
    try:
        onward = _read_after(game, draft, text)
    except IllegalPlay:
        if alone and repeats_takeover:
            return alone
        if alone and (alone.is_final or (alone.turn.may_stop and not game.takeover)):
            # A miscounted Express must not become a plain double with no chance to undo that.
            drops_express = drafted.kind is Kind.EXPRESS and alone.turn.kind is not Kind.EXPRESS
            return alone._replace(is_final=False) if drops_express else alone
        if starts_again(game, drafted, text):
            return _read_after(game, Draft(), text)
        raise
    if repeats_takeover:  # It may say the draft again, or ask for as much again.
        return onward._replace(is_final=False)
    if alone is None or onward.turn.may_stop:
        return onward
    has_pressed_express = any(move.choice == EXPRESS for move in draft.moves)
    return alone if alone.is_final or (alone.turn.may_stop and not has_pressed_express) else onward


def with_a_die_spared(before: Turn, after: Turn) -> Turn | None:
    """For a play that bears one checker off with both dice, the turn in which one die does it.

    With 6-1, both are written `6/off`. People mean the step, and the play could lose the game.
    """
    parts = join(after.steps)
    if before.kind is not Kind.PAIR or before.steps or len(parts) != 1 or len(after.steps) == 1:
        return None
    steps = (step for step in before.next_steps() if (step.source, step.target) == parts[0])
    return next((turn for turn in map(before.advance, steps) if turn.can_go_on), None)


def starts_again(game: Game, drafted: Turn, text: str) -> bool:
    """True if text that cannot follow the draft was meant for its place, and is to be judged so.

    It then holds the draft's own journeys and more, or a whole play that owes nothing to them.
    """
    try:
        typed = Counter(parse(extract(text)[0]).parts)
    except IllegalPlay:
        return False
    made = Counter(join(drafted.steps))
    is_whole = drafted.kind is not Kind.EXPRESS and typed.total() >= len(game.turn.plain().left)
    goes_on = any(part.source == earlier.target for part in typed for earlier in made)
    return typed > made or (is_whole and not goes_on)


def _is_whole(game: Game, alone: Turn, text: str) -> bool:
    """True if the text is a whole play. In a takeover it has to say or show so."""
    if alone.kind is not Kind.TAKEOVER:
        return alone.may_stop and not with_a_die_spared(game.turn, alone)
    return not alone.can_go_on or says_pass(text)


def _read_alone(game: Game, text: str) -> TypedPlay | None:
    try:
        return _read_after(game, Draft(), text)
    except IllegalPlay:
        return None


def _read_after(game: Game, draft: Draft, text: str) -> TypedPlay:
    before = draft.turn_in(game)
    turn, said_done, parts = read(before, text, game.dice)
    if said_done:
        turn = turn.finish()
    elif len(parts) == 1:
        turn = with_a_die_spared(before, turn) or turn
    if game.takeover and not turn.steps:
        # A bare "done" may have been meant for the turn before, so it only offers to pass.
        return TypedPlay(Draft((PASS,)), turn, is_final=draft.is_pass or says_pass(text))
    move = DraftMove(turn.steps[len(before.steps) :])
    # The same part twice may be one command that was sent again, so it waits for Confirm.
    is_repeat = bool(draft) and draft.moves[-1].steps == move.steps
    return TypedPlay(draft.then(move), turn, said_done or not (turn.can_go_on or is_repeat))
