"""Finding the weights of a mixture, by EM (review, 2.4)."""

import math

import numpy as np

from .._core.arrays import Float64s

_MOST_STEPS = 200
_LEAST_GAIN = 1e-7  # nats a token
_LEAST_WEIGHT = 1e-6  # so that a cache never takes all, which would make new tokens impossible


def fit_weights(log_probs: Float64s) -> tuple[list[float], list[float]]:
    """The weights of the rows, and the bits per token before each step."""
    tops = log_probs.max(axis=0)
    scaled, offset = np.exp(log_probs - tops), float(tops.mean())
    weights, costs = np.full(len(scaled), 1 / len(scaled)), [math.inf]
    for _ in range(_MOST_STEPS):
        parts = scaled * weights[:, None]
        mixed = parts.sum(axis=0)
        costs.append(-float(np.log(mixed).mean()) - offset)
        if costs[-2] - costs[-1] < _LEAST_GAIN:
            break
        weights = np.maximum((parts / mixed).mean(axis=1), _LEAST_WEIGHT)
        weights /= weights.sum()
    return weights.tolist(), [round(cost / math.log(2), 4) for cost in costs[1:]]
