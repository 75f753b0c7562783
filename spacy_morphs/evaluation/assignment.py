"""EMMA and EMMA-2: predicted morphemes are assigned to gold ones, and then counted."""

from itertools import chain
from typing import Any

import numpy as np

from .._core.arrays import Float64s, Int64s
from .alternatives import AlternativePairs, Side
from .overlap import count_shared
from .scores import Credit, mean_credit

# The solver can stall on fractions that nearly tie, so it gets whole numbers. This many steps
# to a word are exact for all the usual numbers of alternatives.
_STEPS_PER_WORD = 5040


class _Morphemes:
    """Numbers the morphemes of one side, and tabulates them by word."""

    def __init__(self, side: Side) -> None:
        self._side = side
        # Ties in EMMA-2 go to the lowest number, so this order has to be morphoeval's.
        analyses = chain.from_iterable(side.analyses.values())
        self.names = list(dict.fromkeys(chain.from_iterable(map(sorted, analyses))))
        self.ids = {name: number for number, name in enumerate(self.names)}

    def counts(self) -> Any:
        """Words by morphemes: the occurrences in all of a word's alternatives together."""
        return self._by_word(np.ones(len(self._side.counts))) @ self._by_alternative()

    def shares(self) -> Any:
        """Words by morphemes: the share of a word's alternatives that have the morpheme."""
        return self._by_word(1 / self._side.counts) @ self._by_alternative().sign()

    def _by_alternative(self) -> Any:
        morphs = chain.from_iterable(self._side.alternatives)
        ids = np.fromiter(map(self.ids.__getitem__, morphs), np.intp)
        table = _sparse_rows(np.ones(len(ids)), ids, self._side.sizes)
        table.sum_duplicates()
        return table

    def _by_word(self, weights: Float64s) -> Any:
        counts = self._side.counts
        return _sparse_rows(np.repeat(weights, counts), np.arange(counts.sum()), counts)


def emma_mapping(pairs: AlternativePairs) -> dict[str, str]:
    """The one-to-one mapping of predicted to gold morphemes that the most words bear out."""
    from scipy.sparse import csr_matrix
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    gold, predicted = _Morphemes(pairs.gold), _Morphemes(pairs.predicted)
    together = (predicted.shares().T @ gold.shares()).tocoo()
    n_predicted, n_gold = together.shape
    namesakes = np.array([gold.ids.get(name, -1) for name in predicted.names])
    # One extra step settles ties in favour of the same spelling.
    gains = np.rint(together.data * _STEPS_PER_WORD) + (namesakes[together.row] == together.col)
    # The solver matches every row, so each gets a spare column that stands for no match.
    spare = np.arange(n_predicted)
    costs = gains.max() + 1 - np.concatenate([gains, np.zeros(n_predicted)])
    rows = np.concatenate([together.row, spare])
    columns = np.concatenate([together.col, n_gold + spare])
    matched = min_weight_full_bipartite_matching(csr_matrix((costs, (rows, columns))))
    return {
        predicted.names[row]: gold.names[column]
        for row, column in zip(*matched, strict=True)
        if column < n_gold
    }


def emma(pairs: AlternativePairs, beta: float, mapping: dict[str, str]) -> Credit:
    hits = [count_shared(gold, map(mapping.get, predicted)) for gold, predicted in pairs]
    return _matched_credit(pairs, beta, hits, hits)


def emma_2(pairs: AlternativePairs, beta: float) -> Credit:
    """As morphoeval has it: a word's morphemes are counted after mapping, but not compared."""
    gold, predicted = _Morphemes(pairs.gold).counts(), _Morphemes(pairs.predicted).counts()
    together = predicted.T @ gold
    return mean_credit(
        _covered_share(predicted, gold, _best_columns(together)),
        _covered_share(gold, predicted, _best_columns(together.T)),
    )


def thesis_emma_2(pairs: AlternativePairs, beta: float) -> Credit:
    """As first defined: a morpheme is right if the one it maps to is in the same word."""
    gold, predicted = _Morphemes(pairs.gold), _Morphemes(pairs.predicted)
    together = predicted.shares().T @ gold.shares()
    to_gold = _many_to_one(predicted, gold, together)
    to_predicted = _many_to_one(gold, predicted, together.T)
    return _matched_credit(
        pairs,
        beta,
        [sum(to_gold[morph] in right for morph in guess) for right, guess in pairs],
        [sum(to_predicted[morph] in guess for morph in right) for right, guess in pairs],
    )


def _matched_credit(
    pairs: AlternativePairs, beta: float, precision_hits: list[int], recall_hits: list[int]
) -> Credit:
    precision = np.array(precision_hits) / pairs.predicted.sizes[pairs.predicted_index]
    recall = np.array(recall_hits) / pairs.gold.sizes[pairs.gold_index]
    return mean_credit(*pairs.match(precision, recall, beta))


def _covered_share(counts: Any, other_counts: Any, assigned: Int64s) -> Float64s:
    sizes = counts @ np.ones(counts.shape[1])
    covered = other_counts @ np.bincount(assigned, minlength=other_counts.shape[1])
    share: Float64s = np.minimum(covered, sizes) / sizes
    return share


def _many_to_one(source: _Morphemes, target: _Morphemes, together: Any) -> dict[str, str]:
    best = _best_columns(together)
    return {name: target.names[column] for name, column in zip(source.names, best, strict=True)}


def _best_columns(table: Any) -> Int64s:
    """The first highest column of each row. SciPy's own argmax loops in Python."""
    table = table.tocsr()
    starts = table.indptr[:-1]
    highest = np.repeat(np.maximum.reduceat(table.data, starts), np.diff(table.indptr))
    candidates = np.where(table.data == highest, table.indices, table.shape[1])
    return np.minimum.reduceat(candidates, starts).astype(np.intp)


def _sparse_rows(values: Float64s, columns: Int64s, row_sizes: Int64s) -> Any:
    from scipy.sparse import csr_matrix

    return csr_matrix((values, columns, np.concatenate([[0], np.cumsum(row_sizes)])))
