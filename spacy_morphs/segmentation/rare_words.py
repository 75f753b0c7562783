"""The words that a model has learned from but must not store, and the strings that betray them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from .._core.arrays import Flags, Int64s
from .._core.strings import StringTable
from .._core.trie import Trie
from ..progress import chunks
from ._batch import count_occurrences
from .word_arrays import WordArrays


@dataclass(frozen=True)
class RareWords:
    words: WordArrays
    """All the folded words that were learned from."""
    counts: Int64s
    is_rare: Flags
    least: int
    """A piece of a rare word may be stored if the text has it this often, in whatever words."""

    def __bool__(self) -> bool:
        return bool(self.is_rare.any())

    def among(self, words: WordArrays) -> Flags:
        """Which of these folded words are rare."""
        return words.found_in(self._table)

    def __contains__(self, folded: str) -> bool:
        return self._table.index(folded) >= 0

    def betrayed_by(self, strings: StringTable) -> Flags:
        """Which strings lie only in rare words, and too seldom. They may hold a word's edges."""
        words, totals = self._marked, np.zeros(len(strings), np.int64)
        trie, weights = Trie(strings), np.where(self.is_rare, self.counts, self.least)
        for start, stop in chunks(len(words), "", None):
            offsets = words.offsets[start : stop + 1]
            count_occurrences(trie, words.atoms, offsets, weights[start:stop], totals)
        return (totals > 0) & (totals < self.least)

    def drop_from(self, strings: StringTable) -> tuple[StringTable, Flags]:
        """The strings that betray no rare word, and which of `strings` those are."""
        is_kept = ~self.betrayed_by(strings)
        return StringTable(list(compress(strings.texts(), is_kept))), is_kept

    @cached_property
    def _marked(self) -> WordArrays:
        return self.words.with_edge_marks()

    @cached_property
    def _table(self) -> StringTable:
        table, rare = StringTable(), np.flatnonzero(self.is_rare)
        self.words.number(table, self.words.offsets[rare], self.words.offsets[rare + 1])
        return table
