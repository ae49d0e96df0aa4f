"""A play that is typed over a draft."""

import random
from collections import Counter

import pytest

from bot.models.games.draft import Draft, DraftMove
from bot.models.games.draft_choices import with_express
from bot.models.games.typed_play import read_typed
from bot.text.games.play_completions import example, suggestions
from bot.text.games.refused_plays import refused_play
from bot.text.translations import ENGLISH
from engine import Game, IllegalPlay
from engine.errors import Reason
from engine.play import join
from tests.engine.test_refusals import is_true, spoilt, written
from tests.games import RULE_SETS, random_game

UNSPENT = Game.from_text("express 24x15 24x15 - - w 44")


def typed_in_turn(game, *texts, draft=Draft()):
    for text in texts:
        draft, turn, _ = read_typed(game, draft, text)
    return turn


@pytest.mark.parametrize(
    ("text", "reason", "part"),
    [
        ("24/21 24/20", Reason.WRONG_NUMBER, (24, 20)),
        ("24/21", Reason.USED_UP, (24, 21)),
        ("21/18", Reason.USED_UP, (21, 18)),
    ],
)
def test_a_refusal_is_about_what_was_meant(text, reason, part):
    with pytest.raises(IllegalPlay) as refusal:
        typed_in_turn(Game.from_text("express 24x15 24x15 - - w 32"), "24/21", text)
    assert (refusal.value.reason, refusal.value.part) == (reason, part)


@pytest.mark.parametrize(
    ("text", "reading"), [("24/21 24/20", "whole play"), ("21/18", "going on")]
)
def test_a_refusal_says_how_the_text_was_read(text, reading):
    game = Game.from_text("express 24x15 24x15 - - w 32")
    draft = read_typed(game, Draft(), "24/21").draft
    with pytest.raises(IllegalPlay) as refusal:
        read_typed(game, draft, text)
    assert reading in refused_play(refusal.value, game, draft, text, ENGLISH)


def test_a_pass_over_some_steps_of_a_takeover_waits_for_confirm():
    game = Game.from_text("express 24x15 24x15 - - w t444")
    assert not read_typed(game, read_typed(game, Draft(), "24/20").draft, "can't move").is_final


def test_a_plain_double_that_replaces_an_express_waits_for_confirm():
    draft = read_typed(UNSPENT, with_express(UNSPENT, Draft()), "24/8").draft
    assert not read_typed(UNSPENT, draft, "24/8 done").is_final


def test_a_step_of_a_takeover_that_is_typed_again_is_added_and_waits_for_confirm():
    game = Game.from_text("express 24x15 24x15 - - w t4444")
    assert len(typed_in_turn(game, "24/20", "24/20", "24/20").steps) == 3
    assert not read_typed(game, read_typed(game, Draft(), "24/20").draft, "24/20 done").is_final


def test_four_steps_replace_an_express_that_was_only_typed():
    assert str(typed_in_turn(UNSPENT, "24/20(5)", "24/20(4)").play) == "24/20(4)"


def test_four_steps_go_on_with_an_express_that_was_pressed():
    pressed = with_express(UNSPENT, Draft())
    assert (
        len(typed_in_turn(UNSPENT, "24/20(4)", "20/16(4)", "24/20(4)", draft=pressed).steps) == 12
    )


def test_an_example_keeps_a_takeovers_numbers_in_order():
    game = Game.from_text("express 20,13,1x13 11x2,2x13 - - w t63")
    assert example(game.turn) == "13/7 20/17"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_refusal_over_a_draft_is_true_of_the_play_or_of_the_rest(rules):
    """The player has made the first step, and types the whole play or the rest, with a slip."""
    rng, seen = random.Random(rules), Counter()
    for game, turn in (each for seed in range(2) for each in random_game(rules, seed)):
        if len(turn.steps) < 2:
            continue
        draft = Draft((DraftMove(turn.steps[:1]),))
        first, drafted = join(turn.steps[:1]), draft.turn_in(game)
        for rest in spoilt(join(turn.steps[1:]), game, rng):
            for meant, parts in (("whole", [*first, *rest]), ("rest", rest)):
                if refusal := refusal_over(game, draft, written(parts)):
                    seen[meant] += 1
                    holds = is_true(refusal, game.turn, parts) or (
                        meant == "rest" and is_true_of_rest(refusal, drafted, parts)
                    )
                    assert holds, (game, str(draft), written(parts), refusal)
    assert min(seen.values()) > 200


def refusal_over(game, draft, text):
    try:
        read_typed(game, draft, text)
    except IllegalPlay as refusal:
        return refusal
    return None


def is_true_of_rest(refusal, drafted, parts):
    if refusal.reason is Reason.USED_UP and refusal.number not in drafted.left:
        return refusal.number == drafted.steps[0].number == refusal.part[0] - refusal.part[1]
    return is_true(refusal, drafted, parts)


@pytest.mark.parametrize(
    ("game_id", "texts", "left", "is_final"),
    [
        ("express 6,1 1 - - w 61", ["6/off"], 1, False),
        ("express 6,1 1 - - w 61", ["6/off", "1/off"], 0, True),
        ("express 6,1 1 - - w 61", ["1/off", "6/off"], 0, True),
        ("express 6,1 1 - - w 61", ["1/off", "6/off done"], 0, True),
        ("express 4,2 1 - - w 52", ["2/off", "4/off"], 0, True),
        ("express 4,2 1 - - w 52", ["4/off"], 1, False),
        ("express 6,1 1 - - w 61", ["6/5/off"], 1, True),
        ("express 6,1 1 - - w 61", ["6/off done"], 1, True),
        ("express 6,1 1 - - w 42", ["6/off"], 1, True),
        ("express 6 1 - - w 61", ["6/off"], 0, True),
    ],
)
def test_a_checker_that_one_die_bears_off_does_not_spend_both(game_id, texts, left, is_final):
    game, draft = Game.from_text(game_id), Draft()
    for text in texts:
        draft, turn, final = read_typed(game, draft, text)
    assert (15 - turn.position.own.off, final) == (left, is_final)


def test_a_suggestion_that_spends_both_dice_on_a_bear_off_says_so():
    game = Game.from_text("express 6,1 1 - - w 61")
    assert set(suggestions(game, Draft(), "", ENGLISH)) == {"6/off 1/off", "6/off done"}
