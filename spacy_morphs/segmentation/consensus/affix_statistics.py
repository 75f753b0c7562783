"""What the word list says about the two parts that a cut would leave."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import Float32s, Int32s, Int64s, count_numbers
from ...progress import Progress
from ..affix_index import AffixIndex
from ..word_arrays import WordArrays

_COMMON = 3000  # words
_PAIRS_AT_ONCE = 1 << 21


@dataclass(frozen=True)
class _Side:
    """All beginnings of words, or all endings. They are numbered as in `AffixIndex`."""

    by_atom: Int32s
    parents: Int32s
    counts: Float32s
    log_inverse_rank: Float32s
    """As a word of its own, or 0."""
    best_log_inverse_rank: Float32s
    """Of any word that has it."""

    @classmethod
    def of(
        cls, words: WordArrays, log_inverse_rank: Float32s, endings: bool, progress: Progress
    ) -> "_Side":
        by_atom, parents, first_words = AffixIndex.of(words, endings, progress)
        counts = count_numbers(by_atom, len(parents)).clip(1).astype(np.float32)
        own = np.zeros(len(parents), np.float32)
        own[by_atom[words.offsets[:-1] if endings else words.offsets[1:] - 1]] = log_inverse_rank
        return cls(by_atom, parents, counts, own, log_inverse_rank[first_words])

    @cached_property
    def entropy(self) -> Float32s:
        """Of the next atom, or of the word's edge."""
        log_counts = np.log(self.counts)
        return np.asarray(log_counts - self.sum_children(self.counts * log_counts) / self.counts)

    def sum_children(self, values: NDArray[np.generic]) -> Float32s:
        return _sum_by(self.parents, values, len(self.counts))


def affix_statistics(
    words: WordArrays, log_inverse_rank: Float32s, at: Int64s, progress: Progress
) -> Iterator[tuple[str, NDArray[np.generic]]]:
    """Evidence for cuts before the atoms `at`."""
    left, right = (
        _Side.of(words, log_inverse_rank, endings, progress) for endings in (False, True)
    )
    inner = np.ones(len(words.atoms), bool)
    inner[words.offsets[:-1]] = False
    # Every way to cut any word in two.
    lefts, rights = left.by_atom[:-1][inner[1:]], right.by_atom[inner]
    wholes = words.by_atom(log_inverse_rank)[inner]
    word_log_inverse_rank = log_inverse_rank[np.searchsorted(words.offsets, at, "right") - 1]
    yield "word log inverse rank", word_log_inverse_rank
    # This also tells the commonest words of a long list from those of a short one.
    yield (
        "word commonness",
        np.maximum(word_log_inverse_rank - np.log(4 * max(len(words) / _COMMON, 1)), 0),
    )
    before = np.maximum(at - 1, 0)
    for name, side, other, pairs, own, longer, rest in [
        ("left", left, right, (lefts, rights), before, at, at),
        ("right", right, left, (rights, lefts), at, before, before),
    ]:
        part = side.by_atom[own]
        for columns in (
            _as_stem(side, part, side.by_atom[longer], word_log_inverse_rank),
            _as_affix(side, other, *pairs, wholes, part, other.by_atom[rest]),
        ):
            for label, values in columns:
                progress("", 0, 0)
                yield f"{name} {label}", values


def _as_stem(
    side: _Side, part: Int32s, longer: Int32s, word_log_inverse_rank: Float32s
) -> Iterator[tuple[str, NDArray[np.generic]]]:
    """How word-like a part is, and how freely words branch from it."""
    log_inverse_rank = side.log_inverse_rank[part]
    crossing = side.counts[longer] / side.counts[part]
    yield "count", np.log(side.counts[part])
    yield "variety", np.log(side.sum_children(side.counts > 0)[part] + (log_inverse_rank > 0))
    yield "entropy", side.entropy[part]
    yield "crossing", crossing
    yield "log crossing", np.log(crossing)
    yield "is a word", log_inverse_rank > 0
    yield "log inverse rank", log_inverse_rank
    yield (
        "log inverse rank over the word's",
        np.where(log_inverse_rank > 0, np.tanh((log_inverse_rank - word_log_inverse_rank) / 2), -1),
    )
    # A stem may have lost or changed a letter at the cut.
    with_letter = np.zeros(len(side.counts), np.float32)
    np.maximum.at(with_letter, side.parents, side.log_inverse_rank)
    with_letter[0] = 0
    yield "log inverse rank with one more letter", with_letter[part]
    yield "that over the word's", np.tanh((with_letter[part] - word_log_inverse_rank) / 2)
    yield "log inverse rank with a changed letter", with_letter[side.parents[part]]
    yield "best relative", side.best_log_inverse_rank[part] - word_log_inverse_rank
    yield (
        "best relative lost by crossing",
        side.best_log_inverse_rank[part] - side.best_log_inverse_rank[longer],
    )


def _as_affix(
    side: _Side,
    other: _Side,
    parts: Int32s,
    rests: Int32s,
    wholes: Float32s,
    part: Int32s,
    rest: Int32s,
) -> Iterator[tuple[str, NDArray[np.generic]]]:
    """What remains of the other words that have this part, once it is taken off."""
    size, counts = len(side.counts), side.counts[part]

    def mean(values: NDArray[np.generic]) -> Float32s:
        others = _sum_by(parts, values[rests], size)[part] - values[rest].astype(np.float32)
        return np.asarray(np.maximum(others, 0) / counts, np.float32)

    leaves_word = mean(other.log_inverse_rank > 0)
    yield "leaves a word", leaves_word
    yield "log leaves a word", np.log(leaves_word + 0.02)
    yield "words left", np.log1p(leaves_word * counts)
    yield "entropy left", mean(other.entropy)
    yield "count left", mean(np.log(other.counts))
    commoner = _sum_by(parts, other.log_inverse_rank[rests] > wholes, size)
    yield "leaves a commoner word", commoner[part] / (counts + 1)
    beside_words = _sum_by(rests, (side.log_inverse_rank > 0)[parts], len(other.counts))
    yield "leaves an affix of words", mean(beside_words / (other.counts + 3))


def _sum_by(keys: Int32s, values: NDArray[np.generic], size: int) -> Float32s:
    """In pieces, as bincount copies its input to 64 bits."""
    sums = np.zeros(size, np.float32)
    for start in range(0, len(keys), _PAIRS_AT_ONCE):
        piece = np.s_[start : start + _PAIRS_AT_ONCE]
        sums += np.bincount(keys[piece], values[piece].astype(np.float64), size)
    return sums
