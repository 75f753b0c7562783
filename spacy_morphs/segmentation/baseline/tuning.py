"""Searches for a weight, where each try costs a run of training."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

import numpy as np

from ..._core.arrays import shuffled
from ...evaluation.scores import Score

T = TypeVar("T")

_MOST_TRIES = 12
_LOPSIDED = 1.5  # the ratio of precision to recall, or the reverse


def hold_out(items: Mapping[str, T], share: float, seed: int) -> tuple[dict[str, T], dict[str, T]]:
    """Split labelled words at random into those to learn from and those to tune on."""
    words = sorted(items)
    order = shuffled(np.arange(len(words)), np.random.PCG64(seed)).tolist()
    n_held = round(share * len(words))
    kept, held = (
        {words[i]: items[words[i]] for i in part} for part in (order[n_held:], order[:n_held])
    )
    return kept, held


def balance(score: Callable[[float], Score], start: float, bounds: tuple[float, float]) -> float:
    """Leave the corpus weights that cut almost nothing or almost everything.

    The F-score is flat there and shows no way to climb, but precision and recall do.
    """
    scores: dict[float, Score] = {}
    weight = start
    while weight not in scores and bounds[0] <= weight <= bounds[1]:
        scores[weight] = found = score(weight)
        if _LOPSIDED * found.recall < found.precision:
            weight /= 4
        elif _LOPSIDED * found.precision < found.recall:
            weight *= 4
    return max(scores, key=lambda tried: scores[tried].f_score)


def climb(
    score: Callable[[float], float],
    start: float,
    factors: Iterable[float],
    bounds: tuple[float, float],
) -> float:
    """Multiply or divide by each factor in turn, for as long as the score rises."""
    best, best_score = start, score(start)
    for factor in factors:
        origin = best
        for step in (1 / factor, factor):
            while (
                bounds[0] <= best * step <= bounds[1] and (tried := score(best * step)) > best_score
            ):
                best, best_score = best * step, tried
            if best != origin:
                break
    return best


def solve(
    measure: Callable[[float], float],
    target: float,
    start: float,
    tolerance: float,
    bounds: tuple[float, float],
) -> float:
    """The weight at which a rising measure comes closest to its target, by secants in log-log."""
    misses: dict[float, float] = {}
    weight = start
    for _ in range(_MOST_TRIES):
        if weight in misses:
            break
        misses[weight] = miss = math.log(measure(weight) / target)
        if abs(miss) <= tolerance:
            break
        low = max((w for w in misses if misses[w] < 0), default=None)
        high = min((w for w in misses if misses[w] > 0), default=None)
        if low and high:
            share = misses[low] / (misses[low] - misses[high])
            weight = low * (high / low) ** min(max(share, 0.1), 0.9)
        else:
            weight *= math.exp(-math.copysign(min(max(2 * abs(miss), 0.5), 2) * len(misses), miss))
            weight = min(max(weight, bounds[0]), bounds[1])
    return min(misses, key=lambda w: abs(misses[w]))
