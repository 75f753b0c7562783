"""What the word list says about the letters and the shorter words around a cut."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import Float32s, Int64s
from ..._core.strings import StringTable
from ..._core.trie import Trie
from ...progress import Progress
from .._batch import best_matches
from ..word_arrays import WordArrays

_COUNTED_WORDS = 100_000
_LONGEST_CONTEXT = 3
_SHORTEST_INNER_WORD, _LONG_INNER_WORD = 3, 9


@dataclass(frozen=True)
class _Ngrams:
    """The strings of one length. The last number stands for any that the words lack."""

    length: int
    table: StringTable
    by_start: Int64s
    counts: Int64s

    @classmethod
    def of(cls, words: WordArrays, length: int) -> "_Ngrams":
        table, by_start = StringTable(), np.full(len(words.atoms), -1)
        starts = np.flatnonzero(_room(words)[1] >= length)
        by_start[starts] = words.number(table, starts, starts + length)
        return cls(length, table, by_start, np.bincount(by_start[starts], minlength=len(table) + 1))

    def find(self, words: WordArrays, shift: int) -> Int64s:
        """The one that starts `shift` atoms from each position, if it lies inside the word."""
        behind, ahead = _room(words)
        at = np.flatnonzero((behind + shift >= 0) & (ahead - shift >= self.length))
        found = np.full(len(words.atoms), -1)
        found[at] = words.number(self.table, at + shift, at + shift + self.length, add=False)
        return found


def context_statistics(
    words: WordArrays, log_inverse_rank: Float32s, classified: WordArrays, progress: Progress
) -> Iterator[tuple[str, NDArray[np.generic]]]:
    counted = words.first(_COUNTED_WORDS)
    longer = _Ngrams.of(counted, 1)
    for length in range(1, _LONGEST_CONTEXT + 1):
        shorter, longer = longer, _Ngrams.of(counted, length + 1)
        for label, values in _letters(counted, shorter, longer, classified):
            progress("", 0, 0)
            yield f"{length} letters {label}", values
    yield from _inner_words(counted, log_inverse_rank, classified)
    for name, room in zip(("start", "end"), _room(classified), strict=True):
        yield f"log distance from the {name}", np.log(np.maximum(room, 1))
        for distance in (1, 2, 3):
            yield f"{distance} from the {name}", room == distance
    yield "doubled letter", classified.atoms == np.roll(classified.atoms, 1)


def _room(words: WordArrays) -> tuple[Int64s, Int64s]:
    """How many of its word's atoms lie before each position, and how many after."""
    behind = np.arange(len(words.atoms)) - words.by_atom(words.offsets[:-1])
    return behind, words.by_atom(words.lengths) - behind


def _letters(
    words: WordArrays, ngrams: _Ngrams, longer: _Ngrams, classified: WordArrays
) -> Iterator[tuple[str, NDArray[np.generic]]]:
    length, counts, size = ngrams.length, ngrams.counts, len(ngrams.counts)
    fits = words.lengths >= length
    usual = len(words) / len(words.atoms)
    edge_odds = {
        verb: np.log((np.bincount(ngrams.by_start[at], minlength=size) / usual + 1) / (counts + 1))
        for verb, at in [
            ("start", words.offsets[:-1][fits]),
            ("end", words.offsets[1:][fits] - length),
        ]
    }
    starts = np.flatnonzero(longer.by_start >= 0)
    spread = longer.counts * np.log(np.maximum(longer.counts, 1))
    for name, shift, longer_shift, inset in [("before", -length, -length, 0), ("after", 0, -1, 1)]:
        found, crossing = ngrams.find(classified, shift), longer.find(classified, longer_shift)
        parents = np.zeros(len(longer.counts), np.int64)
        parents[longer.by_start[starts]] = ngrams.by_start[starts + inset]
        totals = np.maximum(counts, 1)
        entropy = np.log(totals) - np.bincount(parents, spread, size) / totals
        yield f"{name}: entropy", entropy[found]
        chance = (longer.counts[crossing] + 0.5) / (counts[found] + 1)
        yield f"{name}: crossing", np.log(chance) * (found >= 0)
        for verb, odds in edge_odds.items():
            yield f"{name}: {verb} words", odds[found]


def _inner_words(
    words: WordArrays, log_inverse_rank: Float32s, classified: WordArrays
) -> Iterator[tuple[str, NDArray[np.generic]]]:
    """The best known and the longest words that end at a cut, start at it, or run across it."""
    listed = np.flatnonzero(words.lengths >= _SHORTEST_INNER_WORD)
    table, lengths = StringTable(), words.lengths[listed]
    words.number(table, words.offsets[listed], words.offsets[listed + 1])
    scores = {
        "log inverse rank of 3 letters": log_inverse_rank[listed] * (lengths == 3),
        "log inverse rank of 4 letters": log_inverse_rank[listed] * (lengths == 4),
        "log inverse rank of more letters": log_inverse_rank[listed] * (lengths > 4),
        "length": np.minimum(lengths, _LONG_INNER_WORD),
    }
    by_word = np.stack(list(scores.values()), axis=1).astype(np.float32)
    best = best_matches(Trie(table), by_word, classified.atoms, classified.offsets)
    for i, place in enumerate(("ending", "starting", "crossing")):
        for k, name in enumerate(scores):
            yield f"word {place}: {name}", best[:-1, i, k]
