from itertools import permutations

import pytest

from bot.models.learning.position_counts import lone_checkers, pinning_rolls
from bot.text.games.game_ids import read_pasted, refused_game_id
from bot.text.games.viewpoint import Viewpoint
from bot.text.learning.reasons import reason_for
from bot.text.translations import ENGLISH, languages, translations_for
from engine import Game
from engine.game_id import BadGameId, Fault
from engine.outcomes import outcomes
from engine.position import NUMBERS, Side, mirror
from engine.reading import read
from tests.games import random_game


@pytest.mark.parametrize(
    ("position", "best", "other", "said"),
    [
        ("express 4,2 3,1 - - w 52", "4/off 2/off", "4/2 2/off", "It wins at once."),
        ("express 24p,10x13,4 24,12x13,1 - - w 21", "4/1", "10/7", "It draws at once."),
        ("express 24p,10x13,4 24,12x13,1 - - w 21", "10/7", "4/1", "The other play draws at once."),
        ("express 24x14,8 24,12x14 - - w 43", "8/1", "24/17", "It pins their mother"),
        ("express 24x2,16x13 24x15 - - w 42", "16/10", "24/18", "not leave your mother"),
        ("express 24x14,13 24x14,18 - - w 61", "13/7 24/23", "13/6", "pins their checker on 7"),
        ("express 24x14,7 24x14,18p - - w 21", "24/21", "7/4", "keeps your pin on 7"),
        ("express 24x13,9,7 24x15 - - w 42", "9/5 7/5", "9/3", "0 of their 36 rolls"),
        ("express 24x15 24x15 - - w 22", "24/22(4)", "24/16(4)", "keeps this Express"),
        ("express 6,5,3,2 5,4x2 - - w 21", "5/4 2/off", "6/5 3/1", "more checkers: 1 against 0"),
        ("express 8,7,6x3 5,4x2 - - w 21", "8/6 7/6", "6/3", "outside your home: 0 against 2"),
        ("express 24x15 24x15 - - w 21", "24/22 24/23", "24/21", "2 of their 36 rolls"),
    ],
)
def test_a_reason_names_what_sets_the_best_play_apart(position, best, other, said):
    game = Game.from_text(position)
    turns = (read(game.turn, play, game.dice).turn.finish() for play in (best, other))
    assert said in reason_for(game, *turns, ENGLISH, gap=0.1)


def test_a_threat_is_no_reason_against_a_play_that_has_made_the_pin():
    game = Game.from_text(
        "express 19p,18,16p,13x2,12x3,10x2,8x2,2,1x2 19x2,18x2,16x2,11x2,9,8x2,6,5,2,1 - 1 b 31"
    )
    pinning = [
        reason_for(game, best, other, ENGLISH, gap=0.1)
        for best, other in permutations(outcomes(game.turn), 2)
        if other.play.pins and not best.play.pins
    ]
    assert pinning
    assert not [said for said in pinning if "threatens" in said]


@pytest.mark.parametrize(
    ("reader", "numbering", "said"),
    [
        (Side.WHITE, Side.WHITE, "It pins their checker on 7."),
        (Side.BLACK, Side.BLACK, "It pins your checker on 18."),
        (None, Side.WHITE, "It pins Black's checker on 7."),
    ],
)
def test_a_reason_speaks_from_its_readers_side(reader, numbering, said):
    game = Game.from_text("express 24x14,13 24x14,18 - - w 61")
    turns = (read(game.turn, play, game.dice).turn for play in ("13/7 24/23", "13/6"))
    viewpoint = Viewpoint.of(reader, mover=Side.WHITE, numbering=numbering)
    assert said in reason_for(game, *turns, ENGLISH, gap=0.1, viewpoint=viewpoint)


def lands_on(turn, targets, seen):
    if (turn.position, turn.left) in seen:
        return False
    seen.add((turn.position, turn.left))
    steps = turn.next_steps()
    if any(step.target in targets for step in steps):
        return True
    return any(lands_on(turn.advance(step), targets, seen) for step in steps)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_the_rolls_that_reach_a_lone_checker_agree_with_trying_every_step(seed):
    counts = set()
    for game, turn in list(random_game("classic", seed))[:60:3]:
        if (count := pinning_rolls(game, turn)) is not None:
            targets, after = set(map(mirror, lone_checkers(turn.position))), game.after(turn)
            turns = (after.roll(first, second).turn for first in NUMBERS for second in NUMBERS)
            assert count == sum(lands_on(each, targets, set()) for each in turns)
            counts.add(count)
    assert len(counts) > 3


def test_an_unspent_express_reaches_further():
    def count(spent):
        game = Game.from_text(f"express 24x14,17 24x15 - {spent} w 21")
        return pinning_rolls(game, read(game.turn, "17/14", game.dice).turn)

    assert (count("-"), count("123456")) == (1, 0)  # Only 1-1 goes exactly 13 points.


@pytest.mark.parametrize(
    "text", ["{}", "`{}`", "-# Game ID: `{}`", "Κωδικός παρτίδας: {}", " {}. ", "```{}```"]
)
def test_a_game_id_is_read_as_people_paste_it(text):
    game_id = "express 24x15 24x15 - - w -"
    assert read_pasted(text.format(game_id)).to_text() == game_id
    rolled = game_id.replace("w -", "w 6-3")
    assert read_pasted(text.format(rolled)).to_text() == game_id.replace("w -", "w 63")


@pytest.mark.parametrize("language", list(languages()))
def test_every_fault_of_a_game_id_has_words_of_its_own(language):
    said = {refused_game_id(BadGameId(fault, 7), translations_for(language)) for fault in Fault}
    assert len(said) == len(Fault)


def test_a_play_that_saves_a_two_point_loss_is_said_to():
    game = Game.from_text("classic 7,6x14 1 - - w 61")
    best, other = (read(game.turn, it, game.dice).turn.finish() for it in ("7/6 6/off", "7/1 6/5"))
    reason = reason_for(game, best, other, translations_for("en"), gap=0)
    assert "a loss would cost one point" in reason
