"""What the decoder is distilled from: classified words, and rows of them run together."""

from dataclasses import dataclass

import numpy as np

from ..._core.arrays import Flags, Float32s, Int64s
from ..word_arrays import FORCED, FREE, WordArrays

_LABEL_REPEATS = 3
# The commonest words fill much of any text, and are the least like other words.
_MOST_MEMORIZED, _MEMORIZED_SHARE = 2000, 0.05
_MOST_REPEATS, _RANK_OF_FEWER_REPEATS = 8, 100
# Hashtags and new compounds join words that no listed word has inside it.
_ROW_SHARE, _ROW_WORDS, _ROW_RANK = 0.125, 4, 5000
# Rows alone would teach that any strange string has cuts. Read backwards, they are like names.
_NAMES_PER_ROW, _NAME_WORDS = 0.25, 2
_SHORTEST_IN_ROW, _LONGEST_IN_ROW = 3, 10


@dataclass(frozen=True)
class DistillationData:
    words: WordArrays
    targets: Float32s
    """By position, the probability of a cut."""
    order: Int64s
    """The words of an epoch, some of them several times."""
    memorized: Int64s
    """The words that are also features."""

    @classmethod
    def of(
        cls,
        words: WordArrays,
        targets: Float32s,
        ranks: Int64s,
        n_labelled: int,
        seed: int,
        is_rare: Flags,
    ) -> "DistillationData":
        """The labelled words come first. Rare ones stay out of rows, which would hide them."""
        common = np.flatnonzero(ranks < min(_MOST_MEMORIZED, _MEMORIZED_SHARE * len(words)))
        repeats = _MOST_REPEATS / np.sqrt(ranks[common] / _RANK_OF_FEWER_REPEATS + 1)
        words, targets = _add_rows(words, targets, (ranks < _ROW_RANK) & ~is_rare, seed)
        order = [
            np.arange(len(words)),
            np.tile(np.arange(n_labelled), _LABEL_REPEATS),
            np.repeat(common, repeats.astype(np.int64)),
        ]
        return cls(words, targets, np.concatenate(order), common)


def _add_rows(
    words: WordArrays, targets: Float32s, is_usable: Flags, seed: int
) -> tuple[WordArrays, Float32s]:
    """The words, then rows that are cut at their joints, then names that are not cut at all."""
    fits = (words.lengths >= _SHORTEST_IN_ROW) & (words.lengths <= _LONGEST_IN_ROW)
    pool = np.flatnonzero(fits & is_usable)
    n_rows = min(int(_ROW_SHARE * len(words)), len(pool) ** 2)
    n_in_rows, n_in_names = _ROW_WORDS * n_rows, _NAME_WORDS * int(_NAMES_PER_ROW * n_rows)
    drawn = np.random.PCG64(seed).random_raw(n_in_rows + n_in_names) % np.uint64(max(len(pool), 1))
    every = np.append(np.arange(len(words)), pool[drawn.astype(np.int64)])
    joined, targets = words.take(every), targets[words.positions(every)]
    row_starts, name_starts = np.split(joined.offsets[len(words) : -1], [n_in_rows])
    row_joints = row_starts.reshape(-1, _ROW_WORDS)[:, 1:].ravel()
    joints = np.append(row_joints, name_starts.reshape(-1, _NAME_WORDS)[:, 1:])
    # The names are one stretch of the arrays, so they are turned round together.
    names = np.s_[joined.offsets[len(words) + n_in_rows] :]
    joined.atoms[names], joined.constraints[names][1:-1] = joined.atoms[names][::-1].copy(), FREE
    joined.constraints[name_starts] = FORCED
    joined.constraints[joints], targets[row_joints], targets[names] = FREE, 1, 0
    return WordArrays(
        joined.atoms, joined.constraints, np.setdiff1d(joined.offsets, joints)
    ), targets
