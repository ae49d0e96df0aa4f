"""Finds the daily puzzles in self-play, and writes them as lines of JSON.

OPENBLAS_NUM_THREADS=1 python -m training.puzzles
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from math import ceil
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from engine import Game
from engine.ai.advice import rank_plays
from engine.ai.evaluation import to_chance
from engine.ai.judgement import EXPERT_WIDTH
from engine.ai.network import shipped_network
from engine.ai.search import ROLLS, Candidates, find_candidates
from engine.outcomes import few_outcomes
from engine.position import Side
from engine.turn import DOUBLE_STEPS
from training.evaluation import compiled_evaluator
from training.puzzle_labels import difficulty, theme
from training.rollouts import balanced_dice, roll_out

LEAST_PLAYS, MOST_PLAYS = 3, 60

# Gaps are in winning chance. Each rival must trail by `LEAST_GAP` and by `LEAST_ERRORS` standard
# errors. A play is no rival, and is not rolled out, only if the network puts it far behind.
LEAST_GAP, LEAST_ERRORS = 0.04, 4
FAR_BEHIND = 0.12
LEAST_RIVALS, MOST_RIVALS = 2, 8
TRIALS, TURNS = 216, 10

_SELF_PLAY_WIDTH = 3
_DECIDED = 0.02  # A game is left once a player's chance is under this.
_MOST_SHARE = 1 / 16  # No kind has more of the puzzles than this.
_TURNS_APART = 8  # Puzzles from one game would be alike if they were closer.


class Puzzle(NamedTuple):
    """The fields are the keys of one line of the file."""

    game: str
    best: str
    theme: str
    difficulty: int
    gap: float

    @property
    def kind(self) -> str:
        """Most clear takeovers are passes, so those count as one kind whatever their difficulty."""
        return "pass" if self.best == "pass" else f"{self.theme}, difficulty {self.difficulty}"


def main(arguments: list[str] | None = None) -> None:
    """Write the puzzles, and print how many there are of each kind."""
    parser = argparse.ArgumentParser("python -m training.puzzles", description="Find puzzles.")
    parser.add_argument("--count", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--file", type=Path, default=Path("bot/puzzles.jsonl"))
    options = parser.parse_args(arguments)

    puzzles = mixed(find_puzzles(options.count, seed=options.seed), Random(options.seed))
    lines = (json.dumps(puzzle._asdict()) + "\n" for puzzle in puzzles)
    options.file.write_text("".join(lines), encoding="utf-8")
    for kind, number in sorted(Counter(puzzle.kind for puzzle in puzzles).items()):
        print(f"{kind}: {number}")


def find_puzzles(wanted: int, *, seed: int) -> list[Puzzle]:
    """Play games until they have given this many puzzles, with few of any one kind."""
    found: dict[str, Puzzle] = {}
    kinds: Counter[str] = Counter()
    games = count()
    while len(found) < wanted:
        next_turn = 0
        for turn, candidates in _self_play(Random(f"{seed} {next(games)}")):
            if turn < next_turn or len(found) == wanted or not _stands_out(candidates):
                continue
            full = {kind for kind, number in kinds.items() if number >= ceil(wanted * _MOST_SHARE)}
            game = _with_white_to_act(candidates.game)
            if game.to_text() not in found and (puzzle := to_puzzle(game, unwanted=full)):
                found[puzzle.game] = puzzle
                kinds[puzzle.kind] += 1
                next_turn = turn + _TURNS_APART
    return list(found.values())


def to_puzzle(game: Game, *, unwanted: set[str]) -> Puzzle | None:
    """Return the game as a puzzle, if one play is clearly best and its kind is not unwanted."""
    candidates = find_candidates(game, width=EXPERT_WIDTH)
    if not _stands_out(candidates):
        return None
    best, *others = map(candidates.play, range(candidates.plays.size))
    # An Express that is best to keep may have any number of outcomes, since none is the answer.
    turn = game.turn if len(best.steps) > DOUBLE_STEPS else game.turn.plain()
    # Rollouts are slow, so the theme is first tried with the network's runner-up.
    name = theme(game, best, others[0])
    if not name or not few_outcomes(turn, MOST_PLAYS):
        return None
    puzzle = Puzzle(game.to_text(), str(best), name, difficulty(game, best, others), gap=0)
    if puzzle.kind in unwanted:
        return None
    # A hint must agree. It also calculates the endings that the network misplays in a rollout.
    first, second = rank_plays(game, 2)
    if first.play != best or first.chance - second.chance < LEAST_GAP:
        return None
    gaps = _clear_gaps(candidates)
    if not gaps or theme(game, best, others[gaps.index(min(gaps))]) != name:
        return None
    return puzzle._replace(gap=round(min(gaps), 3))


def mixed(puzzles: list[Puzzle], random: Random) -> list[Puzzle]:
    """Put the puzzles in a random ring, each where it is least like its neighbours."""

    def likeness(first: Puzzle, second: Puzzle) -> int:
        return (first.theme == second.theme) + (first.difficulty == second.difficulty)

    ring: list[Puzzle] = []
    for puzzle in random.sample(puzzles, len(puzzles)):
        costs = [
            likeness(before, puzzle) + likeness(puzzle, after) - likeness(before, after)
            for before, after in zip(ring[-1:] + ring[:-1], ring, strict=True)
        ]
        least = min(costs, default=0)
        places = [place for place, cost in enumerate(costs) if cost == least]
        ring.insert(random.choice(places or [0]), puzzle)
    return ring


def _self_play(dice: Random) -> Iterator[tuple[int, Candidates]]:
    """Yield each turn's number and candidates, in a game in which the first is always played."""
    game, evaluator = Game(), compiled_evaluator(shipped_network())
    for turn in count():
        if not game.dice:
            game = game.roll(dice.randint(1, 6), dice.randint(1, 6))
        candidates = find_candidates(game, width=_SELF_PLAY_WIDTH, evaluator=evaluator)
        yield turn, candidates
        # A race seldom has a clear choice, so its other rolls are tried too.
        for roll in ROLLS if game.position.is_race and not game.takeover else ():
            other = replace(game, dice=roll)
            yield turn, find_candidates(other, width=_SELF_PLAY_WIDTH, evaluator=evaluator)
        game = game.play(candidates.play(0))
        if game.result or not _DECIDED < to_chance(candidates.plays.values[0]) < 1 - _DECIDED:
            return


def _stands_out(candidates: Candidates) -> bool:
    """Say whether there is a real choice, in which the network sees one play well ahead."""
    chances = to_chance(candidates.plays.values)
    if len(chances) < LEAST_PLAYS or candidates.wins_at_once:
        return False
    return bool(chances[0] - chances[1:].max() >= LEAST_GAP)


def _clear_gaps(candidates: Candidates) -> list[float] | None:
    """Return how far rollouts put each rival behind the first play, or None if one is close."""
    game, estimates = candidates.game, to_chance(candidates.plays.values)
    rivals = max(int(np.flatnonzero(estimates > estimates[0] - FAR_BEHIND)[-1]), LEAST_RIVALS)
    if rivals > MOST_RIVALS:
        return None
    random = np.random.default_rng(list(game.to_text().encode()))
    dice = balanced_dice(random, trials=TRIALS, turns=TURNS)
    trials = (
        candidates.to_mover(roll_out(shipped_network(), game.rules, board[None], dice)[0])
        for board in candidates.next_boards[: 1 + rivals]
    )
    best, gaps = next(trials), []
    for rival in trials:
        leads = best - rival
        if leads.mean() < max(LEAST_GAP, LEAST_ERRORS * leads.std(ddof=1) / TRIALS**0.5):
            return None
        gaps.append(float(leads.mean()))
    return gaps


def _with_white_to_act(game: Game) -> Game:
    if game.side is Side.WHITE:
        return game
    return replace(game, checkers=game.checkers[::-1], spent=game.spent[::-1], side=Side.WHITE)


if __name__ == "__main__":
    main()
