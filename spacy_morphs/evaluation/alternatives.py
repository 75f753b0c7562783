"""Pairs each gold analysis of a word with each predicted one, and chooses among the pairs."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

import numpy as np

from .._core.arrays import Float64s, Int64s, ranges
from ..annotations import AlternativesByWord
from ._alternatives import measure
from .scores import f_measure


class Side:
    """The alternatives of all words in one list, word after word."""

    def __init__(self, analyses: AlternativesByWord, words: list[str]) -> None:
        self.analyses = analyses
        in_order = list(analyses) == words  # as is usual, which saves looking up every word
        self.by_word = list(analyses.values() if in_order else map(analyses.__getitem__, words))
        self.counts, self.sizes, self.morph_lengths = measure(self.by_word)
        self.starts = starts_of(self.counts)

    @cached_property
    def alternatives(self) -> list[list[str]]:
        return list(chain.from_iterable(self.by_word))


class AlternativePairs:
    """Every gold alternative beside every predicted alternative of the same word."""

    def __init__(self, gold: AlternativesByWord, predicted: AlternativesByWord) -> None:
        self.words = list(gold)
        self.gold, self.predicted = Side(gold, self.words), Side(predicted, self.words)
        self.counts = self.gold.counts * self.predicted.counts
        self.starts = starts_of(self.counts)
        word, rank = expand(self.counts)
        gold_rank, predicted_rank = np.divmod(rank, self.predicted.counts[word])
        self.gold_index = self.gold.starts[word] + gold_rank
        self.predicted_index = self.predicted.starts[word] + predicted_rank

    def __iter__(self) -> Iterator[tuple[list[str], list[str]]]:
        for gold, predicted in zip(self.gold_index, self.predicted_index, strict=True):
            yield self.gold.alternatives[gold], self.predicted.alternatives[predicted]

    def highest(self, values: Float64s) -> Float64s:
        """Each word's highest value over its pairs."""
        return np.maximum.reduceat(values, self.starts)

    def best(self, values: Float64s) -> Int64s:
        """Each word's first pair with that value."""
        winners = np.flatnonzero(values == np.repeat(self.highest(values), self.counts))
        return winners[np.searchsorted(winners, self.starts)]

    def match(
        self, precision: Float64s, recall: Float64s, beta: float
    ) -> tuple[Float64s, Float64s]:
        """Each word's precision and recall, with its alternatives matched one to one by F-score.

        An alternative that is left over scores nothing, so guessing many does not pay.
        """
        costs = 1 - f_measure(precision, recall, beta)
        chosen = self.best(-costs)
        precision_sum, recall_sum = precision[chosen], recall[chosen]
        for word in np.flatnonzero((self.gold.counts > 1) & (self.predicted.counts > 1)):
            from scipy.optimize import linear_sum_assignment

            start, width = self.starts[word], self.predicted.counts[word]
            table = costs[start : start + self.counts[word]].reshape(-1, width)
            rows, columns = linear_sum_assignment(table)
            matched = start + rows * width + columns
            precision_sum[word], recall_sum[word] = precision[matched].sum(), recall[matched].sum()
        return precision_sum / self.predicted.counts, recall_sum / self.gold.counts


def starts_of(counts: Int64s) -> Int64s:
    return np.cumsum(counts) - counts


def expand(counts: Int64s) -> tuple[Int64s, Int64s]:
    """For groups of these sizes: each member's group, and its rank in the group."""
    return np.repeat(np.arange(len(counts)), counts), ranges(np.zeros_like(counts), counts)
