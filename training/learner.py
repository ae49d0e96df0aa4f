"""Gradient descent on self-play's examples: Muon for the hidden layers, and Adam for the rest."""

from dataclasses import dataclass

import numpy as np

from engine.ai.boards import Floats
from engine.ai.features import INPUTS, encode
from engine.ai.network import MARGIN, OUTPUTS, Network, rules_index
from engine.rules import Rules
from training.evaluation import NARROW, WIDE
from training.selfplay import Examples

MEAN_DECAY, SQUARE_DECAY = 0.9, 0.99
WEIGHT_DECAY = 0.04
MARGIN_WEIGHT = 0.2


@dataclass
class Learner:
    """This holds a network with the running averages of its gradient and its squared gradient."""

    network: Network
    means: Network
    squares: Network

    @classmethod
    def untrained(cls, random: np.random.Generator) -> "Learner":
        """Start from random weights, the same for every rule set, and from biases of zero."""

        def weights(rows: int, columns: int) -> Floats:
            normal = random.standard_normal((rows, columns), np.float32)
            return (normal / np.float32(rows**0.5)).astype(np.float32)

        def for_each_rule_set(values: Floats) -> Floats:
            return np.stack([values] * len(Rules))

        network = Network(
            second=for_each_rule_set(weights(WIDE, NARROW)),
            last=for_each_rule_set(weights(NARROW, OUTPUTS) / np.float32(10)),
            first=weights(INPUTS, WIDE),
            first_bias=for_each_rule_set(np.zeros(WIDE, np.float32)),
            second_bias=for_each_rule_set(np.zeros(NARROW, np.float32)),
            last_bias=for_each_rule_set(np.zeros(OUTPUTS, np.float32)),
        )
        return cls(network, means=_zeros_like(network), squares=_zeros_like(network))

    def update(self, batch: dict[Rules, Examples], *, rate: float) -> float:
        """Adjust the weights once, and return the probabilities' mean squared error before that."""
        gradients, error = loss_gradient(self.network, batch)
        parts = zip(Network._fields, self.network, gradients, self.means, self.squares, strict=True)
        for name, weights, gradient, mean, square in parts:
            mean += (1 - MEAN_DECAY) * (gradient - mean)
            weights *= 1 - rate * WEIGHT_DECAY
            if name in ("first", "second"):
                weights -= rate * _orthogonalise(mean + (1 - MEAN_DECAY) * (gradient - mean))
            else:
                square += (1 - SQUARE_DECAY) * (gradient * gradient - square)
                weights -= rate * mean / (np.sqrt(square) + 1e-8)
        return error


def _orthogonalise(gradient: Floats) -> Floats:
    """Even out tall matrices' singular values by Newton-Schulz iteration, at Adam's scale."""
    gradient = gradient / (np.linalg.norm(gradient, axis=(-2, -1), keepdims=True) + 1e-12)
    for _ in range(5):
        gram = gradient.mT @ gradient
        gradient = 3.4445 * gradient + gradient @ (2.0315 * gram @ gram - 4.775 * gram)
    scaled: Floats = gradient * np.float32(0.2 * gradient.shape[-2] ** 0.5)
    return scaled


def loss_gradient(network: Network, batch: dict[Rules, Examples]) -> tuple[Network, float]:
    """Return the gradient of the loss, and the mean squared error of the probabilities.

    The loss is the cross-entropy of the probabilities plus the squared error of the margin.
    """
    gradient, error = _zeros_like(network), 0.0
    size = sum(len(examples.boards) for examples in batch.values())
    for rules, (boards, targets) in batch.items():
        index, inputs = rules_index(rules), encode(boards)
        wide, narrow, outputs = network.forward(rules, inputs)
        at_last = outputs - targets
        error += float(np.square(at_last[:, :MARGIN]).sum()) / size
        at_last[:, MARGIN] *= MARGIN_WEIGHT
        at_last[np.abs(at_last) < 1e-12] = 0  # Denormal numbers are slow.
        at_last /= size
        # The sign of a ReLU's output, 0 or 1, is its derivative.
        at_narrow = at_last @ network.last[index].T * np.sign(narrow)
        at_wide = at_narrow @ network.second[index].T * np.sign(wide)
        gradient.last[index] = narrow.T @ at_last
        gradient.last_bias[index] = at_last.sum(axis=0)
        gradient.second[index] = wide.T @ at_narrow
        gradient.second_bias[index] = at_narrow.sum(axis=0)
        gradient.first[...] += inputs @ at_wide
        gradient.first_bias[index] = at_wide.sum(axis=0)
    return gradient, error


def _zeros_like(network: Network) -> Network:
    return Network(*map(np.zeros_like, network))
