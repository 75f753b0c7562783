"""What segmenters return."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..results import Batch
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


class Segmentations(Batch[list[str]]):
    """The morphs of many words, made into strings only when they are read.

    The morphs of `words[i]` end at the character offsets `ends[offsets[i]:offsets[i + 1]]`.
    """

    def __init__(self, words: list[str], offsets: NDArray[np.int64], ends: NDArray[np.int32]):
        self.words, self.offsets, self.ends = words, offsets, ends

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[list[str]]:
        return slice_words(self.words, self.offsets, self.ends)

    def _item(self, index: int) -> list[str]:
        return next(slice_words([self.words[index]], self.offsets[index : index + 2], self.ends))

    def __repr__(self) -> str:
        return f"Segmentations({self[:5]}{' ...' if len(self) > 5 else ''})"
