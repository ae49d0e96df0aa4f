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
from training.selfplay import NO_RIVALS, Examples, Lessons, play_games
from training.weights import with_all_inputs

GAMES_BY_RULES = {Rules.EXPRESS: 38, Rules.CLASSIC: 42, Rules.RISING: 10, Rules.LADDER: 10}
GAMES_PER_ROUND = sum(GAMES_BY_RULES.values())

# Few rounds are kept, because only fresh examples carry what the endgame teaches to the opening.
ROUNDS_KEPT = 8
UPDATES_PER_ROUND = 6
USES_PER_EXAMPLE = 2

LEARNING_RATE, REFINING_RATE = 2e-3, 5e-4
WARM_UP_ROUNDS = 10
FULL_RATE_SHARE = 0.1  # The learning rate starts to fall after this share of the run.
FIRST_LAMBDA, LAST_LAMBDA = 0.9, 0.5  # A high λ learns fast, and a low one with less noise.


@dataclass
class Run:
    """This is everything that training needs to go on, and so what a checkpoint holds."""

    seed: int
    learner: Learner
    recent_lessons: dict[Rules, list[Lessons]]  # Each list has an item a round, oldest first.
    refining: bool  # The run began with trained weights, and so compares plays and learns slowly.
    rounds_played: int = 0

    @classmethod
    def start(cls, seed: int, *, refine: Network | None = None) -> "Run":
        """Begin with no examples, and with an untrained network unless one is given to refine."""
        learner = Learner.of(refine) if refine else Learner.untrained(np.random.default_rng(seed))
        return cls(seed, learner, {rules: [] for rules in Rules}, refining=bool(refine))

    def play_round(self, pool: Executor, *, total_rounds: int) -> float:
        """Play a round in the pool while this thread learns, and return the network's error."""
        # Each job has its own generator, so that the result does not depend on the threads.
        randoms = np.random.default_rng([self.seed, self.rounds_played]).spawn(len(Rules))
        remaining = 1 - self.rounds_played / total_rounds
        warm_up = (self.rounds_played + 1) / WARM_UP_ROUNDS
        rate = REFINING_RATE if self.refining else LEARNING_RATE
        rate *= min(1, warm_up, remaining / (1 - FULL_RATE_SHARE))
        first_lambda = LAST_LAMBDA if self.refining else FIRST_LAMBDA
        td_lambda = LAST_LAMBDA + (first_lambda - LAST_LAMBDA) * remaining**4

        network = copy.deepcopy(self.learner.network)
        play = partial(play_games, network, td_lambda=td_lambda, compare=self.refining)
        jobs = {
            rules: pool.submit(play, rules, games=games, random=randoms.pop())
            for rules, games in GAMES_BY_RULES.items()
        }
        error = self._learn(rate) if self.rounds_played else float("nan")
        for rules, job in jobs.items():
            rounds = [*self.recent_lessons[rules], job.result()]
            self.recent_lessons[rules] = rounds[-ROUNDS_KEPT:]
        self.rounds_played += 1
        return error

    def _learn(self, rate: float) -> float:
        # Taking the examples in turn uses each equally often, which is less noisy than sampling.
        stride = ROUNDS_KEPT * UPDATES_PER_ROUND // USES_PER_EXAMPLE
        errors = []
        for update in range(UPDATES_PER_ROUND):
            first = (self.rounds_played * UPDATES_PER_ROUND + update) % stride
            batch = {
                rules: Lessons.concatenate([lessons.every(stride, first) for lessons in rounds])
                for rules, rounds in self.recent_lessons.items()
            }
            errors.append(self.learner.update(batch, rate=rate))
        return float(np.mean(errors))

    def save(self, path: Path) -> None:
        """Write a checkpoint, which replaces the last one only when it is complete."""
        arrays = {"progress": np.array([self.seed, self.rounds_played])}
        arrays["refining"] = np.array(self.refining)
        for part, network in vars(self.learner).items():
            arrays |= {f"{part}.{name}": values for name, values in network._asdict().items()}
        for rules, rounds in self.recent_lessons.items():
            for index, (turns, rivals) in enumerate(rounds):
                arrays.update(zip(_example_keys(f"{rules}.{index}"), turns, strict=True))
                arrays.update(zip(_example_keys(f"{rules}.{index}.rivals"), rivals, strict=True))
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".unfinished.npz")
        np.savez(unfinished, allow_pickle=False, **arrays)
        unfinished.replace(path)

    @classmethod
    def load(cls, path: Path) -> "Run":
        """Read a checkpoint that `save` wrote, in this version or an earlier one."""
        with np.load(path) as saved:
            refining = bool(saved.get("refining", False))

            def network(part: str) -> Network:
                arrays = (saved[f"{part}.{name}"] for name in Network._fields)
                return with_all_inputs(Network(*arrays))

            def examples(name: str) -> Examples:
                return Examples(*(saved[key] for key in _example_keys(name)))

            def lessons(name: str) -> Lessons:
                rivals = examples(f"{name}.rivals") if refining else NO_RIVALS
                return Lessons(examples(name), rivals)

            seed, rounds_played = map(int, saved["progress"])
            learner = Learner(network("network"), network("means"), network("squares"))
            kept = range(min(rounds_played, ROUNDS_KEPT))
            recent = {rules: [lessons(f"{rules}.{index}") for index in kept] for rules in Rules}
        return cls(seed, learner, recent, refining=refining, rounds_played=rounds_played)


def _example_keys(name: str) -> tuple[str, str]:
    # Existing checkpoints store the targets as "outlooks", so the key stays.
    return f"{name}.boards", f"{name}.outlooks"
