"""Everything that is known about each possible cut in some of the training words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import Float32s, Int64s
from ...progress import Progress, run_in_threads
from .._word_list import WordList
from ..word_arrays import FREE, WordArrays, affordable, log_inverse_ranks
from .affix_statistics import affix_statistics
from .context_statistics import context_statistics
from .voters import Columns, voters

MOST_WORDS = 1_000_000
"""Rarer words than these add little, and statistics over them would take much memory."""

_POSITIONS_AT_ONCE = 2048


@dataclass(frozen=True)
class Evidence:
    words: WordArrays
    columns: Columns

    @classmethod
    def gather(
        cls, word_list: WordList, classified: Int64s, seed: int, progress: Progress | None = None
    ) -> "Evidence":
        everything = WordArrays.of(word_list)
        counted = np.union1d(np.arange(affordable(everything.lengths, MOST_WORDS)), classified)
        words = everything if len(counted) == len(everything) else everything.take(counted)
        log_inverse_rank = log_inverse_ranks(np.asarray(word_list.counts)[counted])
        chosen = np.searchsorted(counted, classified)
        sample, at = words.take(chosen), words.positions(chosen)[:-1]
        tasks = [
            lambda check: _compact(affix_statistics(words, log_inverse_rank, at, check)),
            *voters(word_list, log_inverse_rank, sample, seed),
            lambda check: _compact(context_statistics(words, log_inverse_rank, sample, check)),
        ]
        found = run_in_threads(tasks, "gathering evidence", progress)
        return cls(sample, {name: values for columns in found for name, values in columns.items()})

    def moments(self) -> tuple[Float32s, Float32s]:
        """The mean and the deviation of each column, over the free positions."""
        free = np.flatnonzero(self.words.constraints == FREE)
        free = free[:: len(free) // 50_000 + 1]
        values = np.array([column[free] for column in self.columns.values()], np.float32)
        return values.mean(axis=1), values.std(axis=1)

    def standardized(self, start: int, stop: int, means: Float32s, scales: Float32s) -> Float32s:
        """By column, for some positions and one more at each end. 0 where a cut is not free."""
        first, last = max(start - 1, 0), min(stop + 1, len(self.words.atoms))
        block = np.zeros((len(self.columns), stop - start + 2), np.float32)
        inside = block[:, first - start + 1 : last - start + 1]
        for row, column in zip(inside, self.columns.values(), strict=True):
            row[:] = column[first:last]
        inside -= means[:, None]
        inside /= scales[:, None]
        inside *= self.words.constraints[first:last] == FREE
        return np.clip(block, -5, 5, out=block)

    def features(self, stop: int, means: Float32s, scales: Float32s) -> Float32s:
        """By position, up to `stop`: its columns with those of its two neighbours."""
        block = self.standardized(0, stop, means, scales)
        return np.ascontiguousarray(np.vstack([block[:, :-2], block[:, 1:-1], block[:, 2:]]).T)

    def project(self, weights: Float32s, means: Float32s, scales: Float32s) -> Iterator[Float32s]:
        """`features` times a matrix, transposed, a range of positions at a time.

        This avoids BLAS, whose rounding can depend on its number of threads.
        """
        by_place = weights.reshape(3, len(self.columns), -1)
        for start in range(0, len(self.words.constraints), _POSITIONS_AT_ONCE):
            size = min(_POSITIONS_AT_ONCE, len(self.words.constraints) - start)
            block = self.standardized(start, start + size, means, scales)
            yield np.sum(
                [np.einsum("fh,fi->hi", by_place[k], block[:, k : k + size]) for k in range(3)],
                axis=0,
            )


def _compact(columns: Iterable[tuple[str, NDArray[np.generic]]]) -> Columns:
    # The first position of a word has no cut to classify, and its values can be anything.
    with np.errstate(divide="ignore", invalid="ignore"):
        return {name: np.nan_to_num(values.clip(-99, 99)).astype("f2") for name, values in columns}
