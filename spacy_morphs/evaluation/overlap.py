"""Metrics for base forms and stems."""

from collections import Counter
from collections.abc import Hashable, Iterable

import numpy as np

from .alternatives import AlternativePairs
from .scores import Credit, f_measure, mean_credit


def morpheme_f1(pairs: AlternativePairs, beta: float) -> Credit:
    """The micro-averaged overlap of morphemes, from each word's best pair of alternatives."""
    hits = np.array([count_shared(gold, predicted) for gold, predicted in pairs], float)
    n_gold = pairs.gold.sizes[pairs.gold_index].astype(float)
    n_predicted = pairs.predicted.sizes[pairs.predicted_index].astype(float)
    best = pairs.best(f_measure(hits / n_predicted, hits / n_gold, beta))
    return Credit(hits[best], n_predicted[best], hits[best], n_gold[best])


def b_cubed(pairs: AlternativePairs, beta: float) -> Credit:
    """How well the words that share a predicted stem agree with those that share a lemma."""
    groups = [(gold[0], predicted[0]) for gold, predicted in pairs]
    lemmas, stems = zip(*groups, strict=True)
    with_both, with_lemma, with_stem = Counter(groups), Counter(lemmas), Counter(stems)
    return mean_credit(
        np.array([with_both[lemma, stem] / with_stem[stem] for lemma, stem in groups]),
        np.array([with_both[lemma, stem] / with_lemma[lemma] for lemma, stem in groups]),
    )


def count_shared(first: Iterable[Hashable], second: Iterable[Hashable]) -> int:
    """The size of the intersection of two multisets."""
    return (Counter(first) & Counter(second)).total()
