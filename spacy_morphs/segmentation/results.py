"""What segmenters return."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from ._decoder import slice_words


class Candidate(NamedTuple):
    """One way to cut a word, and its cost in nats."""

    morphs: list[str]
    cost: float


class Morph(NamedTuple):
    """A morph in its token. `confidence` is the probability of the cut at its end."""

    text: str
    start: int
    end: int
    category: str
    confidence: float


class Segmentations(Sequence[list[str]]):
    """The morphs of many words, made into strings only when they are read.

    The morphs of `words[i]` end at the character offsets `ends[offsets[i]:offsets[i + 1]]`.
    """

    __slots__ = ("ends", "offsets", "words")

    def __init__(self, words: list[str], offsets: NDArray[np.int64], ends: NDArray[np.int32]):
        self.words = words
        self.offsets = offsets
        self.ends = ends

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[list[str]]:
        return slice_words(self.words, self.offsets, self.ends)

    @overload
    def __getitem__(self, index: int) -> list[str]: ...
    @overload
    def __getitem__(self, index: slice) -> list[list[str]]: ...
    def __getitem__(self, index: int | slice) -> list[str] | list[list[str]]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        i = range(len(self))[index]
        return next(slice_words([self.words[i]], self.offsets[i : i + 2], self.ends))

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Sequence) else NotImplemented

    def __repr__(self) -> str:
        return f"Segmentations({self[:5]}{' ...' if len(self) > 5 else ''})"
