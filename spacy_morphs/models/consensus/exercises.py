"""What the decoder practises on: the judged words, and rows of them run together."""

from dataclasses import dataclass

import numpy as np

from ..network import Floats
from ..word_arrays import FREE, Indices, WordArrays

_LABEL_REPEATS = 3
# The commonest words fill much of any text, and are the least like other words.
_MOST_MEMORIZED, _MEMORIZED_SHARE = 2000, 0.05
_MOST_REPEATS, _RANK_OF_FEWER_REPEATS = 8, 100
# Hashtags and new compounds join words that no listed word has inside it.
_ROW_SHARE, _ROW_WORDS, _ROW_RANK = 0.125, 4, 5000
_SHORTEST_IN_ROW, _LONGEST_IN_ROW = 3, 10


@dataclass(frozen=True)
class Exercises:
    words: WordArrays
    targets: Floats
    """By position, the probability of a cut."""
    order: Indices
    """The words of an epoch, some of them several times."""
    memorized: Indices
    """The words that are also patterns."""

    @classmethod
    def of(
        cls, words: WordArrays, targets: Floats, ranks: Indices, n_labelled: int, seed: int
    ) -> "Exercises":
        """The labelled words come first."""
        common = np.flatnonzero(ranks < min(_MOST_MEMORIZED, _MEMORIZED_SHARE * len(words)))
        repeats = _MOST_REPEATS / np.sqrt(ranks[common] / _RANK_OF_FEWER_REPEATS + 1)
        words, targets = _add_rows(words, targets, ranks, seed)
        order = [
            np.arange(len(words)),
            np.tile(np.arange(n_labelled), _LABEL_REPEATS),
            np.repeat(common, repeats.astype(np.int64)),
        ]
        return cls(words, targets, np.concatenate(order), common)


def _add_rows(
    words: WordArrays, targets: Floats, ranks: Indices, seed: int
) -> tuple[WordArrays, Floats]:
    fits = (words.lengths >= _SHORTEST_IN_ROW) & (words.lengths <= _LONGEST_IN_ROW)
    pool = np.flatnonzero(fits & (ranks < _ROW_RANK))
    size = _ROW_WORDS * min(int(_ROW_SHARE * len(words)), len(pool) ** 2)
    drawn = np.random.PCG64(seed).random_raw(size) % np.uint64(max(len(pool), 1))
    every = np.append(np.arange(len(words)), pool[drawn.astype(np.int64)])
    joined, targets = words.take(every), targets[words.positions(every)]
    joints = joined.offsets[len(words) : -1].reshape(-1, _ROW_WORDS)[:, 1:].ravel()
    joined.gaps[joints], targets[joints] = FREE, 1
    return WordArrays(joined.atoms, joined.gaps, np.setdiff1d(joined.offsets, joints)), targets
