"""How far scores depend on the choice of test words.

Words are resampled with the credit that they earned on the whole set: links between words and
assignments of morphemes are not worked out again.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from .._core.arrays import Float64s
from ..errors import InputError, OptionError
from .scores import ROUNDING, Score, scores_of


class Interval(NamedTuple):
    low: float
    high: float


class Intervals(NamedTuple):
    precision: Interval
    recall: Interval
    f_score: Interval


class Comparison(NamedTuple):
    """The second F-score minus the first, its interval, and a two-sided p-value."""

    difference: float
    interval: Interval
    p_value: float


class Estimate(NamedTuple):
    value: float
    interval: Interval


def estimate(
    statistic: Callable[[np.ndarray], float],
    size: int,
    *,
    confidence: float = 0.95,
    samples: int = 1000,
    seed: int = 0,
) -> Estimate:
    """Any `statistic` of the indices of `size` items, with its bootstrap percentile interval."""
    check_resampling(confidence, samples, seed)
    resampled = np.array([statistic(rows) for rows in _draws(size, samples, seed)])
    return Estimate(float(statistic(np.arange(size))), _interval(resampled, confidence))


def bootstrap(
    score: Score, *, confidence: float = 0.95, samples: int = 1000, seed: int = 0
) -> Intervals:
    """Percentile intervals for precision, recall and F-score."""
    check_resampling(confidence, samples, seed)
    resampled = _resample(score, samples, seed)
    return Intervals(*(_interval(values, confidence) for values in resampled))


def compare(
    first: Score, second: Score, *, confidence: float = 0.95, samples: int = 1000, seed: int = 0
) -> Comparison:
    """Compare two systems that were scored on the same words.

    The interval comes from a paired bootstrap. The p-value comes from a permutation test that
    swaps the two systems' credit on a random half of the words.
    """
    check_resampling(confidence, samples, seed)
    if (first.metric, first.beta) != (second.metric, second.beta):
        raise OptionError("scores can be compared only if they have the same metric and beta")
    if list(first.gold.items()) != list(second.gold.items()):
        raise InputError("scores can be compared only if they have the same gold standard")
    difference = second.f_score - first.f_score
    # One seed draws the same words for both systems.
    resampled = _resample(second, samples, seed)[2] - _resample(first, samples, seed)[2]
    swapped = _swapped_differences(first, second, samples, seed)
    as_large = sum(abs(value) >= abs(difference) - ROUNDING for value in swapped)
    return Comparison(difference, _interval(resampled, confidence), (as_large + 1) / (samples + 1))


def check_resampling(confidence: float, samples: int, seed: int) -> None:
    if not isinstance(confidence, float) or not 0 < confidence < 1:
        raise OptionError(f"confidence must be between 0 and 1, such as 0.95, not {confidence!r}")
    check_count("samples", samples, 1)
    check_count("seed", seed, 0)


def check_count(name: str, value: int, least: int) -> None:
    if not isinstance(value, int | np.integer) or value < least:
        raise OptionError(f"{name} must be a whole number of {least} or more, not {value!r}")


def _draws(size: int, samples: int, seed: int) -> Iterator[np.ndarray]:
    random = np.random.default_rng(seed)
    return (random.integers(size, size=size) for _ in range(samples))


def _resample(score: Score, samples: int, seed: int) -> Float64s:
    credit = np.array(score.credit)
    n_words = credit.shape[1]
    totals = [
        credit @ np.bincount(words, minlength=n_words) for words in _draws(n_words, samples, seed)
    ]
    return scores_of(np.transpose(totals), score.beta)


def _swapped_differences(first: Score, second: Score, samples: int, seed: int) -> Iterator[float]:
    change, random = np.subtract(second.credit, first.credit), np.random.default_rng(seed)
    first_total, second_total = np.sum(first.credit, axis=1), np.sum(second.credit, axis=1)
    for _ in range(samples):
        moved = change @ random.integers(2, size=change.shape[1])
        second_f = scores_of(second_total - moved, first.beta)[2]
        yield float(second_f - scores_of(first_total + moved, first.beta)[2])


def _interval(values: Float64s, confidence: float) -> Interval:
    return Interval(*np.quantile(values, [(1 - confidence) / 2, (1 + confidence) / 2]).tolist())
