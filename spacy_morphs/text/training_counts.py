"""Asking about the counts of a language's words, without folding every one of them."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property
from heapq import nlargest
from operator import itemgetter

import numpy as np

from .._core.arrays import Float64s

_SAMPLED_WORDS = 5000


class TrainingCounts:
    """No answer depends on the order of `counts`."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        self.counts = counts

    def uses(self, word: str, *spellings: str) -> int:
        """Of a word in its usual cases."""
        forms = {word, word.capitalize(), word.upper(), *spellings}
        return sum(self.counts.get(form, 0) for form in forms)

    def count_at(self, rank: int) -> float:
        """That of the word at this rank, or of the rarest."""
        ranked = self._ranked[0]
        return float(ranked[min(rank, len(ranked)) - 1]) if len(ranked) else 0

    def commonest(
        self, size: int, holds: Callable[[str], object] | None = None, among: int = 0
    ) -> list[tuple[str, int]]:
        """So many words, or so many that something `holds` for `among` the commonest."""
        _, values, words = self._ranked
        common = map(
            words.__getitem__, np.flatnonzero(values >= self.count_at(among or size)).tolist()
        )
        found = ((word, self.counts[word]) for word in (filter(holds, common) if holds else common))
        return nlargest(size, found, key=itemgetter(1, 0))

    @property
    def are_equal(self) -> bool:
        """As in a list without counts, which cannot say what is common."""
        return self.count_at(1) == self.count_at(len(self.counts))

    def letters(self) -> Counter[str]:
        return Counter("".join(word for word, _ in self.commonest(_SAMPLED_WORDS)).lower())

    @cached_property
    def _ranked(self) -> tuple[Float64s, Float64s, list[str]]:
        values = np.fromiter(self.counts.values(), float, len(self.counts))
        return np.sort(values)[::-1], values, list(self.counts)
