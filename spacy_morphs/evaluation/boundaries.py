"""Boundary precision and recall (BPR), for surface segmentations."""

import numpy as np

from .._core.arrays import Float64s, Int64s
from .alternatives import AlternativePairs, Side, expand, starts_of
from .scores import Credit, mean_credit, ratio


def bpr(pairs: AlternativePairs, beta: float) -> Credit:
    """Precision and recall each take the pair of alternatives that suits them best."""
    precision, recall = _pair_scores(pairs)
    return _credit(pairs, pairs.highest(precision), pairs.highest(recall))


def strict_bpr(pairs: AlternativePairs, beta: float) -> Credit:
    return _credit(pairs, *pairs.match(*_pair_scores(pairs), beta))


def _credit(pairs: AlternativePairs, precision: Float64s, recall: Float64s) -> Credit:
    can_be_cut = np.fromiter(map(len, pairs.words), np.intp, len(pairs.words)) > 1
    return mean_credit(precision, recall, can_be_cut, can_be_cut)


def _pair_scores(pairs: AlternativePairs) -> tuple[Float64s, Float64s]:
    gold_edges, predicted_edges = _morph_edges(pairs.gold), _morph_edges(pairs.predicted)
    is_predicted_edge = np.zeros(predicted_edges[-1] + 1, bool)
    is_predicted_edge[predicted_edges] = True

    gold_first = starts_of(pairs.gold.sizes)[pairs.gold_index]
    predicted_first = starts_of(pairs.predicted.sizes)[pairs.predicted_index]
    shift = predicted_edges[predicted_first] - gold_edges[gold_first]
    n_gold = pairs.gold.sizes[pairs.gold_index] - 1
    n_predicted = pairs.predicted.sizes[pairs.predicted_index] - 1

    pair, rank = expand(n_gold)
    gold_cuts = gold_edges[gold_first[pair] + rank + 1]
    hits = np.bincount(pair[is_predicted_edge[gold_cuts + shift[pair]]], minlength=len(n_gold))
    return ratio(hits, n_predicted, 1.0), ratio(hits, n_gold, 1.0)


def _morph_edges(side: Side) -> Int64s:
    """Where each morph starts, and the last one ends, with all analyses written end to end."""
    return np.concatenate([[0], np.cumsum(side.morph_lengths)])
