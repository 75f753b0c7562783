"""Asking about the counts of a language's words, without folding every one of them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import islice, takewhile

import numpy as np

from .._core.arrays import Float64s

_SAMPLED_WORDS = 3000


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

    def commonest(self, size: int, among: Iterable[str] | None = None) -> list[tuple[str, int]]:
        """So many words with their counts. `among` are some of `ranked`, in that order."""
        words = iter(self.ranked(size) if among is None else among)
        taken, count = list(islice(words, size)), self.counts.__getitem__
        taken += takewhile(lambda word: count(word) == count(taken[-1]), words)
        taken.sort()
        taken.sort(key=count, reverse=True)
        return list(zip(taken[:size], map(count, taken), strict=False))

    def ranked(self, size: int) -> list[str]:
        """So many, commonest first, and any as common as the last. Ties are in any order."""
        values, words = self._ranked
        return words[: np.count_nonzero(values >= self.count_at(size))]

    @property
    def are_equal(self) -> bool:
        """As in a list without counts, which cannot say what is common."""
        return self.count_at(1) == self.count_at(len(self.counts))

    def letters(self) -> Counter[str]:
        return Counter("".join(self.ranked(_SAMPLED_WORDS)).lower())

    @cached_property
    def _ranked(self) -> tuple[Float64s, list[str]]:
        values = np.fromiter(self.counts.values(), float, len(self.counts))
        order = np.argsort(-values, kind="stable")
        return values[order], np.fromiter(self.counts, object, len(values))[order].tolist()
