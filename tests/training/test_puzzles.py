import json
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
import pytest

from engine import Game
from engine.ai import choose_play
from engine.ai.boards import board_of
from engine.ai.network import shipped_network
from training import puzzles
from training.puzzle_labels import DIFFICULTIES, THEMES, difficulty, theme
from training.rollouts import balanced_dice, roll_out

FILE = Path(__file__).parents[2] / "bot" / "puzzles.jsonl"
SHIPPED = [puzzles.Puzzle(**json.loads(line)) for line in FILE.read_text("utf-8").splitlines()]


def read_play(game, text):
    return next(play for play in game.legal_plays() if game.play(play) == game.play(text))


def test_a_year_of_different_puzzles_is_shipped():
    assert len({puzzle.game for puzzle in SHIPPED}) == len(SHIPPED) >= 366


def test_each_puzzle_is_whites_at_express_with_a_legal_answer_and_a_clear_gap():
    for puzzle in SHIPPED:
        game = Game.from_text(puzzle.game)
        assert (game.rules, game.side, game.to_text()) == ("express", "w", puzzle.game)
        assert game.play(puzzle.best) != game
        assert puzzles.LEAST_GAP <= puzzle.gap <= 1


@pytest.mark.parametrize(("field", "values"), [("theme", THEMES), ("difficulty", DIFFICULTIES)])
def test_the_puzzles_vary_from_day_to_day(field, values):
    by_day = [getattr(puzzle, field) for puzzle in SHIPPED]
    assert set(by_day) == set(values)
    assert max(Counter(by_day).values()) < 1.5 * len(by_day) / len(values)
    assert sum(today == tomorrow for today, tomorrow in pairwise(by_day)) < len(by_day) / 20


def test_the_expert_solves_a_sample_of_the_puzzles():
    for puzzle in Random(1).sample(SHIPPED, 20):
        game = Game.from_text(puzzle.game)
        assert game.play(choose_play(game, "expert")) == game.play(puzzle.best), puzzle


@pytest.mark.parametrize(
    ("text", "best", "runner_up", "expected"),
    [
        ("24x13,13x2 24x14,18 - - w 61", "13/7 13/12", "24/17", "pin"),
        ("24x14,13 24x15 - - w 65", "24/13", "24/18 24/19", "safety"),
        ("24x11,20x4 24x15 - - w 62", "24/18 20/18", "24/16", "safety"),
        ("24x9,20x3,18x3 24x15 - - w 42", "20/16 18/16", "24/18", "block"),
        ("24x2,20x7,18x6 24x15 - - w 42", "20/16 18/16", "24/18", "mother"),
        ("24x15 24x15 - - w 22", "24/22(4)", "24/16(4)", "express"),
        ("8,1x14 18x2,2x13 - - w t2", "8/6", "pass", "takeover"),
        ("6,5,3,2 5,4x2,3,2 - - w 21", "5/4 2/off", "6/5 3/1", "race"),
    ],
)
def test_the_theme_is_what_sets_the_best_play_apart(text, best, runner_up, expected):
    game = Game.from_text(f"express {text}")
    assert theme(game, read_play(game, best), read_play(game, runner_up)) == expected


def test_a_puzzle_is_harder_when_wrong_plays_look_better():
    game = Game.from_text("express 24x9,13x3,8x3 24x14,18 - - w 61")

    def grade(text):
        best = read_play(game, text)
        return difficulty(game, best, [play for play in game.legal_plays() if play != best])

    assert (grade("13/7 8/7"), grade("24/18 24/23")) == (1, 3)


def test_each_turn_of_a_rollout_has_every_roll_equally_often():
    dice = balanced_dice(np.random.default_rng(1), trials=72, turns=3)
    for turn in range(3):
        rolls = Counter(map(tuple, dice[:, turn]))
        assert rolls == {(a, b): 2 if a == b else 4 for a in range(1, 7) for b in range(1, a + 1)}


@pytest.mark.slow
@pytest.mark.xdist_group("compiled")
def test_a_rollout_agrees_with_a_race_that_has_no_choices():
    game = Game.from_text("classic 1x4 1x4 - - w -")
    dice = balanced_dice(np.random.default_rng(1), trials=3600, turns=9)
    chances = roll_out(shipped_network(), game.rules, board_of(game), dice)
    # White loses only by missing a double, and then only if Black rolls one.
    assert chances.mean() == pytest.approx(1 - 5 / 6 * 1 / 6, abs=0.01)


@pytest.mark.slow
@pytest.mark.xdist_group("compiled")
def test_a_close_choice_is_no_puzzle():
    assert not puzzles.to_puzzle(Game.from_text("express 24x15 24x15 - - w 21"), unwanted=set())


@pytest.mark.slow
@pytest.mark.xdist_group("compiled")
def test_one_seed_gives_the_same_puzzles(tmp_path):
    for name in "ab":
        puzzles.main(["--count", "2", "--file", str(tmp_path / name)])
    assert (tmp_path / "a").read_text() == (tmp_path / "b").read_text()
    assert len((tmp_path / "a").read_text().splitlines()) == 2
