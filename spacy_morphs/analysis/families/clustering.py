"""Groups the inflected forms of each word, and picks the form that stands for them all.

Three shipped networks judge the evidence. tools/fit_families.py fitted them on many languages.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..._core.arrays import Indices, logistic
from ...models.network import Floats, Network, shipped_network
from ...progress import Progress, chunks
from ._linkage import link
from .cluster_merging import Mergers
from .lemmas import best_members, head_scores
from .pair_features import Kinship
from .studied_words import Numbers, Pairs, Vocabulary

# The first round is cautious, as the second sees more and can only join.
_FIRST_THRESHOLD, _SECOND_THRESHOLD = 0.6, 0.5
# The commonest words are short and unlike the rest, and a false link there shows in every text.
_CAUTIOUS_RANKS, _CAUTION = 1000, 0.5
_FILES = "pair_features", "lemmas", "cluster_merging"


class Judges(NamedTuple):
    kinship: Network
    heads: Network
    mergers: Network

    @classmethod
    def shipped(cls) -> "Judges":
        return cls(*(shipped_network(__package__, f"{name}.json") for name in _FILES))


@dataclass(frozen=True)
class Families:
    pairs: Pairs
    chances: Floats
    """That the words of each pair are forms of one word."""
    heads: Indices
    """By word."""

    @classmethod
    def find(cls, words: Vocabulary, breadth: float, progress: Progress | None) -> "Families":
        """`breadth` is added to the log-odds of every link."""
        judges, kinship = Judges.shipped(), Kinship(words)
        shifts = breadth - _caution(words)
        chances = judge_pairs(kinship, judges.kinship, shifts[kinship.pairs.sides[0]], progress)
        founders = group(words, kinship.pairs.both, chances)
        mergers = Mergers(words, kinship.pairs, chances, founders, judges.heads)
        merging = _chances(
            judges.mergers.log_odds(mergers.features()) + shifts[mergers.founders[:, 0]]
        )
        founders = group(words, mergers.founders, merging, _SECOND_THRESHOLD)[founders]
        scores = head_scores(words, founders, judges.heads)
        return cls(kinship.pairs, chances, best_members(founders, scores))


def judge_pairs(
    kinship: Kinship,
    network: Network,
    shifts: Numbers | float = 0,
    progress: Progress | None = None,
) -> Floats:
    log_odds = [
        network.log_odds(kinship.features(slice(start, stop)))
        for start, stop in chunks(len(kinship.pairs), "comparing words", progress)
    ]
    return _chances(np.concatenate([np.zeros(0), *log_odds]) + shifts)


def group(
    words: Vocabulary, pairs: Numbers, chances: Floats, threshold: float = _FIRST_THRESHOLD
) -> Indices:
    """For each word, the commonest of its family."""
    clusters = link(np.exp(words.fame / 2), pairs, chances, threshold)
    return best_members(clusters, -np.arange(len(words)))


def _caution(words: Vocabulary) -> Numbers:
    """By the rarer word of a link. In a short list it reaches only the top of it."""
    ranks = 2 * len(words) / np.exp(words.fame)
    return np.asarray(_CAUTION * np.log((min(_CAUTIOUS_RANKS, len(words) / 20) / ranks).clip(1)))


def _chances(log_odds: Numbers) -> Floats:
    return logistic(log_odds).astype(np.float32)
