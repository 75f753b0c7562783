"""Evidence that a word is the form that its family is known by."""

from collections.abc import Iterator

import numpy as np

from ..._core.arrays import Int64s, Numbers
from ...models.network import Features, Network
from .studied_words import StudiedWords

# The network has seen citation forms of all kinds. In doubt, a short and common one is safer.
_PLAINNESS = 0.3


def best_members(families: Numbers, scores: Numbers) -> Int64s:
    """For each word, the member of its family that scores highest; of equals, the first."""
    order = np.argsort(-scores, kind="stable")[::-1]
    best = np.zeros(int(families.max(initial=-1)) + 1, np.int64)
    best[families[order]] = order
    return best[families]


def lemma_scores(words: StudiedWords, founders: Int64s, network: Network) -> Numbers:
    plainness = _PLAINNESS * (words.log_counts - words.lengths)
    return np.asarray(network.log_odds(lemma_features(words, founders)) + plainness)


def lemma_features(words: StudiedWords, founders: Int64s) -> Features:
    return dict(_lemma_features(words, founders))


def _lemma_features(words: StudiedWords, founders: Int64s) -> Iterator[tuple[str, Numbers]]:
    def total(values: Numbers | None = None) -> Numbers:
        return np.bincount(founders, values)[founders]

    everyone, sizes, lengths = np.arange(len(words)), total(), words.lengths
    yield "family.size", np.log(sizes)
    yield "family.log_inverse_rank", words.log_inverse_rank[founders]
    yield "length", np.log(lengths)
    yield "length.over_least", lengths - lengths[best_members(founders, -lengths)]
    yield "length.over_mean", lengths - total(lengths) / sizes
    yield "count.under_most", words.log_counts[founders] - words.log_counts
    yield "count.over_mean", words.log_counts - total(words.log_counts) / sizes
    yield "is_commonest", founders == everyone
    morphs = np.diff(words.cuts_so_far[words.words.offsets])
    yield "morphs.over_mean", morphs - total(morphs) / sizes
    yield "growth.over_mean", words.growth - total(words.growth) / sizes
    # How many of its family start with the word, and with all but its last letters.
    keys = words.prefixes.astype(np.int64) * len(words) + words.words.by_atom(founders)
    _, inverse, sharing = np.unique(keys, return_inverse=True, return_counts=True)
    for dropped in range(3):
        extended = sharing[inverse[words.starts + np.maximum(lengths - dropped, 1) - 1]]
        yield f"extended{dropped}", extended / sizes
    # What a word's ending says: do other words with it look like lemmas, and are they common?
    is_plain = best_members(founders, words.log_counts - lengths) == everyone
    for letters in (1, 2, 3):
        ending = words.endings[:, letters]
        for name, flags in [("plain", is_plain), ("commonest", founders == everyone)]:
            seen, expected = (np.bincount(ending, (sizes > 1) * x) for x in (flags, 1 / sizes))
            lift = np.log((seen + 1) / (expected + 1))[ending]
            yield f"ending{letters}.{name}", lift - total(lift) / sizes
        spread = np.log(np.bincount(ending)[ending])
        yield f"ending{letters}.spread", spread - total(spread) / sizes
