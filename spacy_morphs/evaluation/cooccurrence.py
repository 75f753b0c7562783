"""CoMMA and MC: do the words that share a predicted morpheme share a gold one?

The word-by-word matrix is made a row at a time, so memory grows only with the number of words.
"""

from collections import Counter, defaultdict
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import Float64s
from .alternatives import AlternativePairs, Side
from .scores import Credit, mean_credit, ratio

_Row = NDArray[np.unsignedinteger]
# A morpheme and how often it came earlier in its analysis. This turns multisets into sets.
_Occurrence = tuple[str, int]

# Adding a whole row is quicker than indexing once a morpheme is in one analysis of this many.
_DENSE_FROM = 128


class _WordGraph:
    """Counts the morphemes that an analysis shares with each word, at that word's best."""

    def __init__(self, by_word: list[list[list[str]]], with_self: bool) -> None:
        self.analyses = [[_occurrences(morphs) for morphs in word] for word in by_word]
        self._with_self = with_self
        # A column for each word's first analysis, and then one for each further analysis.
        columns = [word[0] for word in self.analyses]
        columns += [analysis for word in self.analyses for analysis in word[1:]]
        self._further_words = np.repeat(
            np.arange(len(by_word)), [len(word) - 1 for word in by_word]
        )
        self._zeros: _Row = np.zeros(len(columns), np.min_scalar_type(max(map(len, columns))))
        postings = defaultdict(list)
        for column, analysis in enumerate(columns):
            for occurrence in analysis:
                postings[occurrence].append(column)
        self._arrays = {key: np.array(found) for key, found in postings.items() if len(found) > 1}
        self._dense: dict[_Occurrence, _Row] = {}
        for key, found in self._arrays.items():
            if len(found) * _DENSE_FROM >= len(columns):
                self._dense[key] = self._zeros.copy()
                self._dense[key][found] = 1

    def row(self, word: int, analysis: list[_Occurrence]) -> _Row:
        shared = self._zeros.copy()
        for key in analysis:
            if key in self._dense:
                shared += self._dense[key]
            elif key in self._arrays:
                shared[self._arrays[key]] += 1
        row = shared[: len(self.analyses)]
        if len(self._further_words):
            np.maximum.at(row, self._further_words, shared[len(self.analyses) :])
        row[word] = len(analysis) if self._with_self else 0
        return row

    def rows(self, word: int) -> list[_Row]:
        return [self.row(word, analysis) for analysis in self.analyses[word]]


def comma_b(pairs: AlternativePairs, beta: float, *, with_self: bool) -> Credit:
    """A word's alternatives are pooled into one set of morphemes."""
    hits, n_gold, n_predicted = _count_links(
        _WordGraph(_pooled(pairs.gold), with_self), _WordGraph(_pooled(pairs.predicted), with_self)
    )
    return mean_credit(ratio(hits, n_predicted), ratio(hits, n_gold), n_predicted > 0, n_gold > 0)


def comma_s(pairs: AlternativePairs, beta: float, *, with_self: bool) -> Credit:
    """A word's alternatives are matched one to one."""
    hits, n_gold, n_predicted = _count_links(
        _WordGraph(pairs.gold.by_word, with_self), _WordGraph(pairs.predicted.by_word, with_self)
    )
    precision, recall = pairs.match(ratio(hits, n_predicted), ratio(hits, n_gold), beta)
    return mean_credit(precision, recall, pairs.highest(n_predicted) > 0, pairs.highest(n_gold) > 0)


def mc(pairs: AlternativePairs, beta: float) -> Credit:
    """The Morpho Challenge score, averaged over all the word pairs that it could sample."""
    gold, predicted = (_WordGraph(side.by_word, False) for side in (pairs.gold, pairs.predicted))
    credit = np.zeros((4, len(pairs.words)))
    for word in range(len(pairs.words)):
        gold_rows, predicted_rows = gold.rows(word), predicted.rows(word)
        credit[:2, word] = _confirmed_share(predicted, word, predicted_rows, gold_rows)
        credit[2:, word] = _confirmed_share(gold, word, gold_rows, predicted_rows)
    return Credit(*credit)


def _confirmed_share(
    graph: _WordGraph, word: int, rows: list[_Row], other_rows: list[_Row]
) -> tuple[float, bool]:
    """The mean over alternatives, morphemes and partners; and whether there is any partner."""
    confirmed = np.maximum.reduce(other_rows)
    by_alternative = []
    for analysis, row in zip(graph.analyses[word], rows, strict=True):
        agreed = np.minimum(row, confirmed)
        by_morpheme = []
        for morpheme, _ in analysis:
            partners = np.flatnonzero(graph.row(word, [(morpheme, 0)]) > 0)
            if len(partners):
                by_morpheme.append((agreed[partners] / row[partners]).sum() / len(partners))
        if by_morpheme:
            by_alternative.append(sum(by_morpheme) / len(by_morpheme))
    return sum(by_alternative) / max(len(by_alternative), 1), bool(by_alternative)


def _count_links(gold: _WordGraph, predicted: _WordGraph) -> Float64s:
    """For each pair of alternatives: links to other words in both, in gold, and predicted."""
    counts = []
    for word in range(len(gold.analyses)):
        predicted_rows = predicted.rows(word)
        for gold_row in gold.rows(word):
            for predicted_row in predicted_rows:
                shared = np.minimum(gold_row, predicted_row)
                counts.append((_total(shared), _total(gold_row), _total(predicted_row)))
    return np.array(counts, float).T


def _total(row: _Row) -> int:
    return int(np.add.reduce(row, dtype=np.uint32))


def _pooled(side: Side) -> list[list[list[str]]]:
    return [[list(dict.fromkeys(chain.from_iterable(word)))] for word in side.by_word]


def _occurrences(morphs: list[str]) -> list[_Occurrence]:
    if len(set(morphs)) == len(morphs):
        return [(morph, 0) for morph in morphs]
    return [(morph, rank) for morph, count in Counter(morphs).items() for rank in range(count)]
