"""How far scores depend on the choice of test words.

Words are resampled with the credit that they earned on the whole set: links between words and
assignments of morphemes are not worked out again.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._core.arrays import Float64s, Int64s
from ..checks import whole_number
from ..errors import InputError, OptionError
from ..exports import public
from .scores import ROUNDING, Score, scores_of

_ITEMS_AT_ONCE = 1 << 20


@public
class Interval(NamedTuple):
    """A confidence interval.

    Attributes
    ----------
    low, high : float
        Its ends.
    """

    low: float
    high: float


@public
class Intervals(NamedTuple):
    """What `bootstrap` returns.

    Attributes
    ----------
    precision, recall, f_score : Interval
        The interval of each.
    """

    precision: Interval
    recall: Interval
    f_score: Interval


@public
class Comparison(NamedTuple):
    """What `compare` returns.

    Attributes
    ----------
    difference : float
        The second F-score minus the first.
    interval : Interval
        That of the difference.
    p_value : float
        Two-sided.
    """

    difference: float
    interval: Interval
    p_value: float


@public
class Estimate(NamedTuple):
    """A figure with its uncertainty.

    Attributes
    ----------
    value : float
        On all the items.
    interval : Interval
        From resampling them.
    """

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
    (interval,) = _intervals(lambda rows: [statistic(rows)], size, confidence, samples, seed)
    return Estimate(float(statistic(np.arange(size))), interval)


def bootstrap(
    score: Score, *, confidence: float = 0.95, samples: int = 1000, seed: int = 0
) -> Intervals:
    """Find percentile intervals for a score, by resampling its words.

    Parameters
    ----------
    score : Score
        From `evaluate`.
    confidence : float, default 0.95
        The coverage of an interval, between 0 and 1.
    samples : int, default 1000
        How many times to resample.
    seed : int, default 0
        Seeds the resampling.

    Returns
    -------
    Intervals
        For precision, recall and F-score.

    Raises
    ------
    OptionError
        If `confidence`, `samples` or `seed` is out of range.
    """
    credit = np.array(score.credit)

    def scores(rows: Int64s) -> Float64s:
        return scores_of(credit @ np.bincount(rows, minlength=len(rows)), score.beta)

    return Intervals(*_intervals(scores, len(score.gold), confidence, samples, seed))


def compare(
    first: Score, second: Score, *, confidence: float = 0.95, samples: int = 1000, seed: int = 0
) -> Comparison:
    """Compare two systems that were scored on the same words.

    The interval comes from a paired bootstrap. The p-value comes from a permutation test that swaps
    the two systems' credit on a random half of the words.

    Parameters
    ----------
    first : Score
        The score of one system.
    second : Score
        That of the other.
    confidence : float, default 0.95
        The coverage of an interval, between 0 and 1.
    samples : int, default 1000
        How many times to resample.
    seed : int, default 0
        Seeds the resampling.

    Returns
    -------
    Comparison
        The gain of the second over the first.

    Raises
    ------
    InputError
        If the gold standards differ.
    OptionError
        If the metrics differ, or an option is out of range.
    """
    from scipy.stats import permutation_test

    if (first.metric, first.beta) != (second.metric, second.beta):
        raise OptionError("scores can be compared only if they have the same metric and beta")
    if list(first.gold.items()) != list(second.gold.items()):
        raise InputError("scores can be compared only if they have the same gold standard")
    size, credit = len(first.gold), np.hstack([first.credit, second.credit])

    def gain(old: Int64s, new: Int64s) -> float:
        totals = (credit @ np.bincount(rows, minlength=2 * size) for rows in (old, new))
        old_f, new_f = (scores_of(total, first.beta)[2] for total in totals)
        return float(new_f - old_f)

    (interval,) = _intervals(
        lambda rows: [gain(rows, rows + size)], size, confidence, samples, seed
    )
    difference, p_value = second.f_score - first.f_score, 1.0
    if size > 1 and abs(difference) > ROUNDING:
        p_value = permutation_test(
            np.arange(2 * size).reshape(2, size),
            lambda old, new: abs(gain(old, new)),
            permutation_type="samples",
            n_resamples=samples,
            batch=1 + _ITEMS_AT_ONCE // size,
            alternative="greater",
            rng=seed,
        ).pvalue
    return Comparison(difference, interval, float(p_value))


def check_resampling(confidence: float, samples: int, seed: int) -> None:
    if not isinstance(confidence, float) or not 0 < confidence < 1:
        raise OptionError(f"confidence must be between 0 and 1, such as 0.95, not {confidence!r}")
    whole_number("samples", samples, 1)
    whole_number("seed", seed, 0)


def _intervals(
    statistics: Callable[[Int64s], ArrayLike],
    size: int,
    confidence: float,
    samples: int,
    seed: int,
) -> list[Interval]:
    from scipy import stats

    check_resampling(confidence, samples, seed)
    if size == 1 or samples == 1:  # which SciPy refuses, or warns of
        rows = np.random.default_rng(seed).integers(size, size=size)
        return [Interval(value, value) for value in np.ravel(statistics(rows)).tolist()]
    low, high = stats.bootstrap(
        [np.arange(size)],
        statistics,
        n_resamples=samples,
        batch=1 + _ITEMS_AT_ONCE // size,
        confidence_level=confidence,
        method="percentile",
        rng=seed,
    ).confidence_interval
    return list(map(Interval, low.tolist(), high.tolist()))
