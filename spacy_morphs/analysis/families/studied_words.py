"""The words that an analyzer studies, with what is known of each on its own."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..._core.arrays import Flags, Int32s, Int64s, Numbers, UInt8s, UInt32s
from ...segmentation._word_list import WordList
from ...segmentation.affix_index import AffixIndex
from ...segmentation.segmenter import Segmenter
from ...segmentation.word_arrays import Cuts, WordArrays, log_inverse_ranks, number_rows
from ._neighbours import Neighbours

NO_CHANGES = np.zeros((0, 2), np.uint32)
STUDIED_WORDS = 80_000
_LONGEST_ENDING, _LONGEST_WORD = 12, 60


class IndexedWords:
    """Words of up to 255 letters, indexed by how they start and how they end."""

    def __init__(self, words: WordArrays) -> None:
        self.words, self.lengths, self.starts = words, words.lengths, words.offsets[:-1]
        prefixes, parents, _ = AffixIndex.of(words, suffixes=False)
        self.prefixes = prefixes - 1
        self.neighbours = Neighbours(words.atoms, words.offsets, self.prefixes, len(parents) - 1)
        sizes = np.minimum(np.arange(_LONGEST_ENDING + 1), self.lengths[:, None])
        suffixes = AffixIndex.of(words, suffixes=True).by_atom
        self.endings = suffixes.take(words.offsets[1:, None] - sizes, mode="clip") * (sizes > 0)
        """By word and length, a number for that ending. The empty one is 0."""
        self.n_endings = int(self.endings.max(initial=0)) + 1

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def texts(self) -> list[str]:
        return self.words.texts()

    def ending(self, words: Numbers, starts: Numbers) -> Int32s:
        length = np.minimum(self.lengths[words] - starts, _LONGEST_ENDING)
        return np.asarray(self.endings.ravel()[words * (_LONGEST_ENDING + 1) + length])

    def prefix(self, words: Numbers, lengths: Numbers) -> Int32s:
        return np.asarray(self.prefixes[self.starts[words] + np.maximum(lengths, 1) - 1])

    def sum_by_ending(self, weights: Numbers | None = None, least_start: int = 2) -> Numbers:
        """Over the words that have each ending after at least so many letters."""
        fits = self.lengths[:, None] - np.arange(_LONGEST_ENDING + 1) >= least_start
        repeated = None if weights is None else np.repeat(weights, fits.sum(axis=1))
        return np.bincount(self.endings[fits], repeated, self.n_endings).astype(np.float32)


class StudiedWords(IndexedWords):
    """The commonest come first. `cuts` are the segmenter's."""

    def __init__(self, words: WordArrays, counts: Int64s, cuts: Cuts) -> None:
        super().__init__(words)
        self.counts, self.cuts = counts, cuts
        self.cuts_so_far = np.cumsum(cuts, dtype=np.int32)
        self.log_inverse_rank = log_inverse_ranks(counts)
        self.log_counts = np.log(counts).astype(np.float32)
        self.nodes = self.prefix(np.arange(len(words)), self.lengths)
        # By prefix: the words that start with it, and their counts.
        self.log_breadth = np.log(np.bincount(self.prefixes), dtype=np.float32)
        self.log_mass = np.log(np.bincount(self.prefixes, words.by_atom(counts))).astype("f4")
        self.growth = self.log_mass[self.nodes] - self.log_counts
        """How much commoner a word is with all that start with it."""

    @classmethod
    def choose(cls, listed: WordList, segmenter: Segmenter) -> "StudiedWords":
        order = by_importance(listed)[:STUDIED_WORDS]
        words = WordArrays.of(listed).take(order)
        return cls(words, np.asarray(listed.counts)[order], words.cut_by(segmenter._edges))


def by_importance(listed: WordList) -> Int64s:
    """The commonest first, and of equally common words the shortest, as it may be a base form."""
    lengths = np.diff(listed.offsets)
    order = np.lexsort((lengths, -np.asarray(listed.counts)))
    return order[lengths[order] <= _LONGEST_WORD]


@dataclass(frozen=True)
class WordPairs:
    """Each word with a commoner one. After a shared start they may differ in one letter, go on
    alike for a `middle`, and then have their own endings."""

    both: Int32s
    shape: UInt8s

    @classmethod
    def find(cls, words: IndexedWords, first: int, stop: int, changes: UInt32s) -> "WordPairs":
        both = words.neighbours.pairs(first, stop, changes)
        return cls(both, words.neighbours.align(both))

    def __len__(self) -> int:
        return len(self.both)

    def __getitem__(self, chosen: Any) -> "WordPairs":
        return WordPairs(self.both[chosen], self.shape[:, chosen])

    @cached_property
    def sides(self) -> tuple[Int64s, Int64s]:
        return self.both[:, 0].astype(np.int64), self.both[:, 1].astype(np.int64)

    @cached_property
    def shared(self) -> Int64s:
        return np.array(self.shape[0], np.int64)

    @property
    def middle(self) -> UInt8s:
        return np.asarray(self.shape[3])

    def are_doubled(self, words: IndexedWords) -> Flags:
        """Whether one word doubles the last shared letter, as `running` does beside `run`."""
        first, second = self.changed_letters(words)
        return np.asarray((self.middle > 0) & (first == 0) & (second == 0))

    def endings(self, words: IndexedWords, context: int = 0) -> list[Int32s]:
        """All that follows the shared start, with its last letters as context."""
        return [words.ending(side, np.maximum(self.shared - context, 0)) for side in self.sides]

    def last_endings(self, words: IndexedWords) -> list[Int32s]:
        """What follows the middle."""
        return [words.ending(side, self.shape[1 + i]) for i, side in enumerate(self.sides)]

    def changed_letters(self, words: IndexedWords) -> list[UInt32s]:
        """The letter before the middle, or 0 on a side that has none."""
        atoms = words.words.atoms
        return [
            atoms.take(words.starts[side] + self.shared, mode="clip")
            * (self.shape[1 + i] - self.middle > self.shared)
            for i, side in enumerate(self.sides)
        ]

    def alternations(self, words: IndexedWords) -> Int32s:
        """A number for each two letters that stand for each other, with the letter before them."""
        first, second = self.changed_letters(words)
        before = words.words.atoms[words.starts[self.sides[0]] + np.maximum(self.shared, 1) - 1]
        return number_rows(
            before * (self.middle > 0), np.minimum(first, second), np.maximum(first, second)
        )

    def changes(self, words: IndexedWords) -> Int32s:
        """A number for each changed letter together with its last endings. 0 for no middle."""
        numbers, changed = np.zeros(len(self), np.int32), np.flatnonzero(self.middle)
        some = self[changed]
        numbers[changed] = number_rows(*some.changed_letters(words), *some.last_endings(words)) + 1
        return numbers
