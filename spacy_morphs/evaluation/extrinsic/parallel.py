"""Scores units by how well the document vectors of translations correlate."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from ..._core.arrays import Float64s
from ...checks import require_many, whole_number
from ...errors import InputError
from ...exports import public
from ..uncertainty import Estimate, estimate
from .correlation import correlate, fit_cca, standardize
from .vectors import ToUnits, train_vectors

_LEAST_TEST_ROWS = 10


@public
@dataclass(frozen=True, eq=False)
class VectorScore:
    """What `evaluate_vectors` returns.

    Attributes
    ----------
    total : float
        Near 0 for unrelated texts, and at most the number of dimensions.
    correlations : numpy.ndarray
        Of each pair of canonical variates, on the test parts.
    variates : numpy.ndarray
        By side, document and dimension, from the fold in which the document was tested.
    """

    total: float
    correlations: Float64s
    variates: Float64s = field(repr=False)

    def estimate(
        self,
        baseline: "VectorScore | None" = None,
        *,
        confidence: float = 0.95,
        samples: int = 1000,
        seed: int = 0,
    ) -> Estimate:
        """Find the interval of the total, or of its gain over a baseline.

        Parameters
        ----------
        baseline : VectorScore, optional
            Another score on the same documents.
        confidence : float, default 0.95
            The coverage of an interval, between 0 and 1.
        samples : int, default 1000
            How many times to resample.
        seed : int, default 0
            Seeds the resampling.

        Returns
        -------
        Estimate
            The total or the gain, with its interval.

        Raises
        ------
        InputError
            If the baseline has other documents or dimensions.
        OptionError
            If `confidence`, `samples` or `seed` is out of range.
        """
        if baseline is not None and baseline.variates.shape != self.variates.shape:
            raise InputError("scores can be compared only with the same documents and dimensions")
        return estimate(
            lambda rows: self._total(rows) - (baseline._total(rows) if baseline else 0),
            self.variates.shape[1],
            confidence=confidence,
            samples=samples,
            seed=seed,
        )

    def _total(self, rows: np.ndarray) -> float:
        return float(correlate(*self.variates[:, rows]).sum())


def evaluate_vectors(
    first: Iterable[str],
    second: Iterable[str],
    first_units: ToUnits,
    second_units: ToUnits,
    *,
    dimensions: int = 20,
    weighting: str = "idf",
    folds: int = 5,
    regularization: float = 0.01,
    seed: int = 0,
    first_corpus: Iterable[str] | None = None,
    second_corpus: Iterable[str] | None = None,
) -> VectorScore:
    """Sum the canonical correlations of documents and their translations.

    Each fold in turn is the test part. The others train the CCA, and also the vectors of a side
    that has no corpus of its own.

    Parameters
    ----------
    first : iterable of str
        Documents.
    second : iterable of str
        Their translations, in the same order.
    first_units : callable
        Turns a text of the first side into its terms, as `TextUnits` does.
    second_units : callable
        Does so for the second side.
    dimensions : int, default 20
        The length of the vectors.
    weighting : str, default "idf"
        How a unit is weighed across documents: "idf", "entropy" or "none".
    folds : int, default 5
        How many parts the documents are divided into.
    regularization : float, default 0.01
        The share of a side's mean variance that is added to each of its variances.
    seed : int, default 0
        Seeds the division into folds.
    first_corpus : iterable of str, optional
        Other documents to learn the first side's vectors on.
    second_corpus : iterable of str, optional
        Other documents to learn the second side's vectors on.

    Returns
    -------
    VectorScore
        The correlations on the test parts.

    Raises
    ------
    InputError
        If the sides differ in length, or are too short.
    OptionError
        If an option is unknown, or has a value that it cannot take.
    """
    for name, value, least in ("dimensions", dimensions, 1), ("folds", folds, 2), ("seed", seed, 0):
        whole_number(name, value, least)
    require_many("documents", first, "strings")
    require_many("documents", second, "strings")
    sides = list(first), list(second)
    parts = _split(len(sides[0]), len(sides[1]), dimensions, folds, seed)

    def by_fold(
        texts: list[str], units: ToUnits, corpus: Iterable[str] | None
    ) -> Iterable[Float64s]:
        if corpus is not None:
            space = train_vectors(
                corpus, units, dimensions=dimensions, weighting=weighting, keep_private=True
            )
            yield from [space.transform(texts)] * folds
            return
        cached = cache(lambda text: list(units(text))) if callable(units) else units
        for train, _ in parts:
            seen = [texts[row] for row in train]
            space = train_vectors(
                seen, cached, dimensions=dimensions, weighting=weighting, keep_private=True
            )
            yield space.transform(texts)

    xs = by_fold(sides[0], first_units, first_corpus)
    ys = by_fold(sides[1], second_units, second_corpus)
    variates = np.empty((2, len(sides[0]), dimensions))
    for (train, test), x, y in zip(parts, xs, ys, strict=True):
        to_x, to_y = fit_cca(x[train], y[train], regularization)
        variates[:, test] = standardize(x[test] @ to_x), standardize(y[test] @ to_y)
    correlations = correlate(*variates)
    return VectorScore(float(correlations.sum()), correlations, variates)


def _split(
    n_rows: int, n_translations: int, dimensions: int, folds: int, seed: int
) -> list[tuple[np.ndarray, np.ndarray]]:
    """The training rows and the test rows of each fold."""
    if n_rows != n_translations:
        raise InputError(
            f"parallel texts must have the same number of lines, not {n_rows:,} and "
            f"{n_translations:,}"
        )
    least = max(_LEAST_TEST_ROWS * folds, -(-(2 * dimensions + 1) * folds // (folds - 1)))
    if n_rows < least:
        raise InputError(
            f"{n_rows:,} pairs are too few: {dimensions:,} dimensions and {folds:,} folds need "
            f"at least {least:,}. Give more text, or ask for fewer"
        )
    fold_of = np.random.default_rng(seed).permutation(n_rows) % folds
    return [(np.flatnonzero(fold_of != i), np.flatnonzero(fold_of == i)) for i in range(folds)]
