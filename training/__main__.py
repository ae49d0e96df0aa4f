"""The command line of the trainer."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from math import ceil
from pathlib import Path
from time import monotonic

import numpy as np

from engine.ai.network import Network
from training.run import GAMES_PER_ROUND, Run

ROUNDS_PER_CHECKPOINT = 100


def main(arguments: list[str] | None = None) -> None:
    """Train up to the given number of games, from the folder's checkpoint if it has one."""
    parser = argparse.ArgumentParser("python -m training", description="Train by self-play.")
    add = parser.add_argument
    add("--games", type=int, required=True, help=f"the total, rounded up to {GAMES_PER_ROUND}")
    add("--seed", type=int, default=1)
    add("--threads", type=int, default=2, help="threads for self-play; the result is the same")
    add("--folder", type=Path, default=Path("checkpoints"), help="a run found here is resumed")
    options = parser.parse_args(arguments)

    checkpoint = options.folder / "run.npz"
    run = Run.load(checkpoint) if checkpoint.exists() else Run.start(options.seed)
    if run.seed != options.seed:
        parser.error(f"{checkpoint} holds a run with seed {run.seed}")
    total_rounds, started = ceil(options.games / GAMES_PER_ROUND), monotonic()
    with ThreadPoolExecutor(options.threads) as pool:
        while run.rounds_played < total_rounds:
            error = run.play_round(pool, total_rounds=total_rounds)
            if run.rounds_played % ROUNDS_PER_CHECKPOINT == 0 or run.rounds_played == total_rounds:
                run.save(checkpoint)
                _save_weights(run.learner.network, options.folder / "weights.npz")
                games, seconds = run.rounds_played * GAMES_PER_ROUND, monotonic() - started
                print(f"{games:,} games, {seconds:,.0f} s, error {error:.5f}", flush=True)


def _save_weights(network: Network, path: Path) -> None:
    weights = {name: values.astype(np.float16) for name, values in network._asdict().items()}
    np.savez(path, allow_pickle=False, **weights)


if __name__ == "__main__":
    main()
