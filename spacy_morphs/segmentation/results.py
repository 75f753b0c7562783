"""What segmenters return."""

from collections.abc import Iterator
from typing import NamedTuple

from .._core.arrays import Int32s, Int64s
from ..batches import Batch
from ..exports import public
from ._decoder import slice_words


@public
class Candidate(NamedTuple):
    """One way to cut a word.

    Attributes
    ----------
    morphs : list of str
        They join to the word.
    cost : float
        In nats.
    """

    morphs: list[str]
    cost: float


@public
class Morph(NamedTuple):
    """A morph in its token.

    Attributes
    ----------
    text : str
        As it is written.
    start, end : int
        Offsets into the token.
    category : str
        "prefix", "stem", "suffix" or "other".
    confidence : float
        The probability of the cut at its end.
    """

    text: str
    start: int
    end: int
    category: str
    confidence: float


@public
class Segmentations(Batch[list[str]]):
    """The morphs of many words: a sequence of lists, made into strings only when they are read.

    Attributes
    ----------
    words : list of str
        As they were given.
    offsets, ends : numpy.ndarray
        The morphs of ``words[i]`` end at the characters ``ends[offsets[i]:offsets[i + 1]]``.
    """

    def __init__(self, words: list[str], offsets: Int64s, ends: Int32s):
        self.words, self.offsets, self.ends = words, offsets, ends

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[list[str]]:
        return slice_words(self.words, self.offsets, self.ends)

    def _item(self, index: int) -> list[str]:
        return next(slice_words([self.words[index]], self.offsets[index : index + 2], self.ends))

    def __repr__(self) -> str:
        return f"Segmentations({self[:5]}{' ...' if len(self) > 5 else ''})"
