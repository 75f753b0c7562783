"""Normalized words as flat arrays, for the passes that training makes over them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import (
    Flags,
    Float32s,
    Int32s,
    Int64s,
    UInt8s,
    UInt32s,
    offsets_of,
    ranges,
    to_atoms,
    to_text,
)
from .._core.strings import StringTable
from ..io.model_file import unpack_strings
from ..progress import chunks
from . import _batch as batch
from ._decoder import EdgeModel
from ._word_list import WordList
from .consensus._semi_crf import WORD_MARKS

FREE, FORBIDDEN, FORCED = 0, 1, 2  # the constraints of lattice.pxd

Cuts = Flags
"""Beside `constraints`: true where a morph starts, and after the last word."""

ScalarT = TypeVar("ScalarT", bound=np.generic)

_LONGEST_ORDINARY, _MOST_GIANT_LETTERS = 150, 50_000
LETTERS_PER_WORD = 16
"""What a budget in words allows for."""

_SLICES_AT_ONCE = 1 << 19


def number_rows(*columns: NDArray[np.integer]) -> Int32s:
    """Number the distinct rows densely, in order of arrival. Values must fit in 32 bits."""
    numbers = columns[0].astype(np.int32)
    for column in columns[1:]:
        numbers = batch.number_pairs(StringTable(), numbers, column.astype(np.int32), True)
    return numbers


def log_inverse_ranks(counts: Int64s) -> Float32s:
    """The log of how many times more words there are than rank as high. Ties share a rank."""
    ranks = np.searchsorted(-counts, -counts, "left") + np.searchsorted(-counts, -counts, "right")
    return np.log(4 * len(counts) / (ranks + 1)).astype(np.float32)


def with_few_giants(lengths: Int64s) -> Int64s:
    """The places of all ordinary words, and of the first few that no language has.

    Every stretch of such a word could be a morph, so its letters take the longest to learn from.
    """
    is_giant = lengths > _LONGEST_ORDINARY
    return np.flatnonzero(~is_giant | (np.cumsum(lengths * is_giant) <= _MOST_GIANT_LETTERS))


def affordable(lengths: Int64s, n: int) -> int:
    """How many of these words fit a budget for `n`. Runs of unspaced text can be very long."""
    return int(np.searchsorted(np.cumsum(lengths[:n]), n * LETTERS_PER_WORD, "right"))


@dataclass(frozen=True)
class WordArrays:
    """Laid out as _word_list.pxd says. A position is the gap before the atom of that index."""

    atoms: UInt32s
    constraints: UInt8s
    offsets: Int64s

    @classmethod
    def of(cls, words: WordList) -> "WordArrays":
        return cls(
            np.asarray(words.atoms), np.asarray(words.constraints), np.asarray(words.offsets)
        )

    @classmethod
    def of_texts(cls, texts: Sequence[str]) -> "WordArrays":
        """Folded words with every cut free."""
        return cls.of_packed("".join(texts), np.fromiter(map(len, texts), np.int64))

    @classmethod
    def of_packed(cls, text: str, lengths: Int64s) -> "WordArrays":
        offsets = offsets_of(lengths)
        constraints = np.full(offsets[-1] + 1, FREE, np.uint8)
        constraints[offsets] = FORCED
        return cls(to_atoms(text), constraints, offsets)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def lengths(self) -> Int64s:
        return np.diff(self.offsets)

    def texts(self) -> list[str]:
        return unpack_strings(to_text(self.atoms), self.lengths)

    def first(self, n: int) -> "WordArrays":
        """The first `n` words, or fewer if they are very long."""
        offsets = self.offsets[: affordable(self.lengths, n) + 1]
        return WordArrays(self.atoms[: offsets[-1]], self.constraints[: offsets[-1] + 1], offsets)

    def positions(self, words: Int64s) -> Int64s:
        """The positions of these words, and one at the end."""
        return np.append(ranges(self.offsets[words], self.lengths[words]), len(self.atoms))

    def take(self, words: Int64s) -> "WordArrays":
        at = self.positions(words)
        return WordArrays(
            self.atoms[at[:-1]], self.constraints[at], offsets_of(self.lengths[words])
        )

    def chopped(self, longest: int) -> "WordArrays":
        """With each longer word broken about every `longest / 2` atoms, where a cut is allowed."""
        behind = np.arange(len(self.atoms)) - self.by_atom(self.offsets[:-1])
        breaks = self.by_atom(self.lengths > longest) & (behind % (longest // 2) == 0)
        breaks = np.flatnonzero(breaks & (self.constraints[:-1] != FORBIDDEN))
        constraints = self.constraints.copy()
        constraints[breaks] = FORCED
        return WordArrays(self.atoms, constraints, np.union1d(self.offsets, breaks))

    def with_edge_marks(self) -> "WordArrays":
        """With an atom for the start and one for the end of each word, as the semi-CRF has."""
        marks = np.tile(np.array(WORD_MARKS, np.uint32), len(self))
        atoms = np.insert(self.atoms, np.repeat(self.offsets, 2)[1:-1], marks)
        return WordArrays(atoms, np.zeros(len(atoms) + 1, np.uint8), offsets_of(self.lengths + 2))

    def by_atom(self, by_word: NDArray[ScalarT]) -> NDArray[ScalarT]:
        return np.repeat(by_word, self.lengths)

    def number(self, table: StringTable, starts: Int64s, stops: Int64s, add: bool = True) -> Int32s:
        """Each slice's number in the table. Without `add`, it is -1 for a new one."""
        numbers = np.empty(len(starts), np.int32)
        for at in range(0, len(starts), _SLICES_AT_ONCE):
            part = np.s_[at : at + _SLICES_AT_ONCE]
            numbers[part] = batch.number_slices(table, self.atoms, starts[part], stops[part], add)
        return numbers

    def found_in(self, table: StringTable) -> Flags:
        return self.number(table, self.offsets[:-1], self.offsets[1:], add=False) >= 0

    def cut_by(self, model: EdgeModel) -> Cuts:
        cuts = np.zeros(len(self.constraints), np.uint8)
        cuts[0] = 1
        for offsets in self._chunks():
            batch.best_cuts(model, self.atoms, self.constraints, offsets, cuts)
        return cuts.view(bool)

    def cut_probabilities(self, model: EdgeModel) -> Float32s:
        found = np.zeros(len(self.constraints), np.float32)
        for offsets in self._chunks():
            batch.cut_probabilities(model, self.atoms, self.constraints, offsets, found)
        return found

    def _chunks(self) -> Iterator[Int64s]:
        return (self.offsets[start : stop + 1] for start, stop in chunks(len(self), "", None))
