"""A training run: rounds of self-play, each played while the network learns from earlier ones."""

import copy
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from engine.ai.network import Network
from engine.rules import Rules
from training.learner import Learner
from training.selfplay import Examples, play_games

GAMES_BY_RULES = {Rules.EXPRESS: 38, Rules.CLASSIC: 42, Rules.RISING: 10, Rules.LADDER: 10}
GAMES_PER_ROUND = sum(GAMES_BY_RULES.values())

# Few rounds are kept, because only fresh examples carry what the endgame teaches to the opening.
ROUNDS_KEPT = 8
UPDATES_PER_ROUND = 4
EXAMPLES_PER_GAME = 25  # An update samples this many examples for each game of a round.

LEARNING_RATE = 2e-3
WARM_UP_ROUNDS = 10
FULL_RATE_SHARE = 0.1  # The learning rate starts to fall after this share of the run.
FIRST_LAMBDA, LAST_LAMBDA = 0.9, 0.5  # A high λ learns fast, and a low one with less noise.


@dataclass
class Run:
    """This is everything that training needs to go on, and so what a checkpoint holds."""

    seed: int
    learner: Learner
    recent_examples: dict[Rules, list[Examples]]  # Each list has an item a round, oldest first.
    rounds_played: int = 0

    @classmethod
    def start(cls, seed: int) -> "Run":
        """Begin with an untrained network and no examples."""
        learner = Learner.untrained(np.random.default_rng(seed))
        return cls(seed, learner, recent_examples={rules: [] for rules in Rules})

    def play_round(self, pool: Executor, *, total_rounds: int) -> float:
        """Play a round in the pool while this thread learns, and return the network's error."""
        # Each job has its own generator, so that the result does not depend on the threads.
        randoms = np.random.default_rng([self.seed, self.rounds_played]).spawn(len(Rules) + 1)
        remaining = 1 - self.rounds_played / total_rounds
        warm_up = (self.rounds_played + 1) / WARM_UP_ROUNDS
        rate = LEARNING_RATE * min(1, warm_up, remaining / (1 - FULL_RATE_SHARE))
        td_lambda = LAST_LAMBDA + (FIRST_LAMBDA - LAST_LAMBDA) * remaining**4

        play = partial(play_games, copy.deepcopy(self.learner.network), td_lambda=td_lambda)
        jobs = {
            rules: pool.submit(play, rules, games=games, random=randoms.pop())
            for rules, games in GAMES_BY_RULES.items()
        }
        error = self._learn(rate, randoms.pop()) if self.rounds_played else float("nan")
        for rules, job in jobs.items():
            rounds = [*self.recent_examples[rules], job.result()]
            self.recent_examples[rules] = rounds[-ROUNDS_KEPT:]
        self.rounds_played += 1
        return error

    def _learn(self, rate: float, random: np.random.Generator) -> float:
        examples = {rules: Examples.concatenate(self.recent_examples[rules]) for rules in Rules}
        errors = []
        for _ in range(UPDATES_PER_ROUND):
            batch = {}
            for rules, games in GAMES_BY_RULES.items():
                boards, targets = examples[rules]
                sample = random.integers(len(boards), size=games * EXAMPLES_PER_GAME)
                batch[rules] = Examples(boards[sample], targets[sample])
            errors.append(self.learner.update(batch, rate=rate))
        return float(np.mean(errors))

    def save(self, path: Path) -> None:
        """Write a checkpoint, which replaces the last one only when it is complete."""
        arrays = {"progress": np.array([self.seed, self.rounds_played])}
        for part, network in vars(self.learner).items():
            arrays |= {f"{part}.{name}": values for name, values in network._asdict().items()}
        for rules, rounds in self.recent_examples.items():
            for index, examples in enumerate(rounds):
                arrays.update(zip(_example_keys(rules, index), examples, strict=True))
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".unfinished.npz")
        np.savez(unfinished, allow_pickle=False, **arrays)
        unfinished.replace(path)

    @classmethod
    def load(cls, path: Path) -> "Run":
        """Read a checkpoint that `save` wrote."""
        with np.load(path) as saved:

            def network(part: str) -> Network:
                return Network(*(saved[f"{part}.{name}"] for name in Network._fields))

            def examples(rules: Rules, index: int) -> Examples:
                return Examples(*(saved[key] for key in _example_keys(rules, index)))

            seed, rounds_played = map(int, saved["progress"])
            learner = Learner(network("network"), network("means"), network("squares"))
            kept = range(min(rounds_played, ROUNDS_KEPT))
            recent = {rules: [examples(rules, index) for index in kept] for rules in Rules}
        return cls(seed, learner, recent_examples=recent, rounds_played=rounds_played)


def _example_keys(rules: Rules, index: int) -> tuple[str, str]:
    # Existing checkpoints store the targets as "outlooks", so the key stays.
    return f"{rules}.{index}.boards", f"{rules}.{index}.outlooks"
