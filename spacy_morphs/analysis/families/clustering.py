"""Groups the inflected forms of each word, and picks the form that stands for them all.

Three shipped networks classify the evidence. tools/fit_families.py fitted them on many languages.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..._core.arrays import Float32s, Int64s, Numbers, logistic
from ...models.network import Network, shipped_network
from ...progress import Progress, chunks
from ._linkage import link
from .cluster_merging import ClusterMerging
from .lemmas import best_members, lemma_scores
from .pair_features import PairFeatures
from .studied_words import StudiedWords, WordPairs

# The first round is cautious, as the second sees more and can only join.
_FIRST_THRESHOLD, _SECOND_THRESHOLD = 0.6, 0.5
# The commonest words are short and unlike the rest, and a false link there shows in every text.
_CAUTIOUS_RANKS, _CAUTION = 1000, 0.5


class Classifiers(NamedTuple):
    pair_features: Network
    lemmas: Network
    cluster_merging: Network

    @classmethod
    def shipped(cls) -> "Classifiers":
        return cls(*(shipped_network(__package__, f"{name}.json") for name in cls._fields))


@dataclass(frozen=True)
class Families:
    pairs: WordPairs
    chances: Float32s
    """That the words of each pair are forms of one word."""
    lemmas: Int64s
    """By word."""

    @classmethod
    def find(cls, words: StudiedWords, breadth: float, progress: Progress | None) -> "Families":
        """`breadth` is added to the log-odds of every link."""
        classifiers, pair_features = Classifiers.shipped(), PairFeatures(words)
        shifts = breadth - _caution(words)
        chances = classify_pairs(
            pair_features, classifiers.pair_features, shifts[pair_features.pairs.sides[0]], progress
        )
        founders = group(words, pair_features.pairs.both, chances)
        cluster_merging = ClusterMerging(
            words, pair_features.pairs, chances, founders, classifiers.lemmas
        )
        merging = _chances(
            classifiers.cluster_merging.log_odds(cluster_merging.features())
            + shifts[cluster_merging.founders[:, 0]]
        )
        founders = group(words, cluster_merging.founders, merging, _SECOND_THRESHOLD)[founders]
        scores = lemma_scores(words, founders, classifiers.lemmas)
        return cls(pair_features.pairs, chances, best_members(founders, scores))


def classify_pairs(
    pair_features: PairFeatures,
    network: Network,
    shifts: Numbers | float = 0,
    progress: Progress | None = None,
) -> Float32s:
    log_odds = [
        network.log_odds(pair_features.features(slice(start, stop)))
        for start, stop in chunks(len(pair_features.pairs), "comparing words", progress)
    ]
    return _chances(np.concatenate([np.zeros(0), *log_odds]) + shifts)


def group(
    words: StudiedWords, pairs: Numbers, chances: Float32s, threshold: float = _FIRST_THRESHOLD
) -> Int64s:
    """For each word, the commonest of its family."""
    clusters = link(np.exp(words.log_inverse_rank / 2), pairs, chances, threshold)
    return best_members(clusters, -np.arange(len(words)))


def _caution(words: StudiedWords) -> Numbers:
    """By the rarer word of a link. In a short list it reaches only the top of it."""
    ranks = 2 * len(words) / np.exp(words.log_inverse_rank)
    return np.asarray(_CAUTION * np.log((min(_CAUTIOUS_RANKS, len(words) / 20) / ranks).clip(1)))


def _chances(log_odds: Numbers) -> Float32s:
    return logistic(log_odds).astype(np.float32)
