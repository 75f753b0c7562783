"""Pearson's correlation, and canonical correlation analysis."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..._core.arrays import Float64s
from ...errors import InputError, OptionError

_NEGLIGIBLE = 1e-12
_LEAST_CORRELATION = 1e-9


def standardize(values: Float64s) -> Float64s:
    """Each column with mean 0 and variance 1. A constant one becomes zeros."""
    deviations = values.std(axis=0)
    varies = deviations > _NEGLIGIBLE * np.abs(values).max(axis=0)
    return np.asarray((values - values.mean(axis=0)) / np.where(varies, deviations, np.inf))


def correlate(first: Float64s, second: Float64s) -> Float64s:
    """Pearson's r of each column with the same column of the other."""
    return np.asarray(np.mean(standardize(first) * standardize(second), axis=0).clip(-1, 1))


class Projections(NamedTuple):
    """For each side, a column for each canonical variate. The most correlated pair comes first."""

    first: Float64s
    second: Float64s


def fit_cca(first: ArrayLike, second: ArrayLike, regularization: float = 0.01) -> Projections:
    """Find the directions in which the paired rows of two matrices agree most.

    `regularization` times a side's mean variance is added to each of its variances. A pair of
    variates that do not correlate at all is all zeros.
    """
    if not isinstance(regularization, int | float) or not 0 <= regularization < np.inf:
        raise OptionError(f"regularization must be 0 or more, not {regularization!r}")
    x, y = np.asarray(first, float), np.asarray(second, float)
    if not all(side.ndim == 2 and side.size and np.isfinite(side).all() for side in (x, y)):
        raise InputError("CCA takes two matrices of finite numbers")
    if len(x) != len(y):
        raise InputError(f"rows must be paired, but there are {len(x):,} and {len(y):,}")
    if len(x) <= (width := x.shape[1] + y.shape[1]):
        raise InputError(f"{len(x):,} rows are too few for {width:,} dimensions on the two sides")
    x, y = x - x.mean(axis=0), y - y.mean(axis=0)
    whiten_x, whiten_y = _whitening(x, regularization), _whitening(y, regularization)
    left, agreement, right = np.linalg.svd(whiten_x.T @ (x.T @ y) @ whiten_y, full_matrices=False)
    # Where nothing agrees, only rounding would decide how the two sides' directions are paired.
    agrees = agreement > _LEAST_CORRELATION * len(x)
    return Projections(whiten_x @ left * agrees, whiten_y @ right.T * agrees)


def _whitening(centred: Float64s, regularization: float) -> Float64s:
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    variances = variances + regularization * variances.mean()
    if variances.min() <= _NEGLIGIBLE * variances.max():
        raise InputError("some dimensions never vary, or repeat others. Use fewer, or regularize")
    return np.asarray(axes / np.sqrt(variances))
