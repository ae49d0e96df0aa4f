"""Files of weights, including those from before the network had all its inputs."""

from pathlib import Path

import numpy as np

from engine.ai.features import INPUTS, PER_PLAYER
from engine.ai.network import Network


def save_weights(network: Network, path: Path) -> None:
    """Write the weights as the bot reads them."""
    weights = {name: values.astype(np.float16) for name, values in network._asdict().items()}
    np.savez(path, allow_pickle=False, **weights)


def load_weights(path: Path) -> Network:
    """Read the weights of this version or an earlier one."""
    with np.load(path, allow_pickle=False) as weights:
        network = Network(*(weights[name].astype(np.float32) for name in Network._fields))
    return with_all_inputs(network)


def with_all_inputs(network: Network) -> Network:
    """Give weights of zero to the inputs that a network lacks, which leaves its outputs alone."""
    by_player = network.first.reshape(2, -1, network.first.shape[1])
    padded = np.pad(by_player, ((0, 0), (0, PER_PLAYER - by_player.shape[1]), (0, 0)))
    return network._replace(first=padded.reshape(INPUTS, -1))
