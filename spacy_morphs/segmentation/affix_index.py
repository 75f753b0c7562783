"""A number for every prefix of some words, or for every suffix."""

from typing import NamedTuple

import numpy as np

from .._core.arrays import Int32s, Int64s
from .._core.strings import StringTable
from ..progress import Progress
from ._batch import number_pairs
from .word_arrays import WordArrays


class AffixIndex(NamedTuple):
    """Affix 0 is the empty one. The others go by length, and then by the first word with each."""

    by_atom: Int32s
    """The affix that reaches up to and including each atom."""
    parents: Int32s
    """Each affix, shorter by an atom."""
    first_words: Int64s

    @classmethod
    def of(cls, words: WordArrays, suffixes: bool, check: Progress | None = None) -> "AffixIndex":
        by_atom, reached = np.empty(len(words.atoms), np.int32), np.zeros(len(words), np.int32)
        parents, first_words = [np.zeros(1, np.int32)], [np.zeros(1, np.int64)]
        alive, size, depth = np.arange(len(words)), 1, 0
        while len(alive):
            at = words.offsets[alive + 1] - 1 - depth if suffixes else words.offsets[alive] + depth
            letters = words.atoms[at].view(np.int32)
            numbers = number_pairs(StringTable(), reached[alive], letters, True)
            first_words.append(alive[np.diff(np.maximum.accumulate(numbers), prepend=-1) > 0])
            parents.append(reached[first_words[-1]])
            by_atom[at] = reached[alive] = numbers + size
            size, depth = size + len(parents[-1]), depth + 1
            alive = alive[words.lengths[alive] > depth]
            if check:
                check("", 0, 0)
        return cls(by_atom, np.concatenate(parents), np.concatenate(first_words))
