"""What segmenters and analyzers return."""

import contextlib
import gc
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from .analysis.mutations import Mutation
from .segmentation._decoder import slice_words
from .text.characters import has_special_letters

Record = tuple[tuple[int, ...], tuple[str, ...], str]
"""Where the morphs of a token end, their base forms, and its stem."""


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


class Analysis(NamedTuple):
    """A token's morphs, and what they stand for. `labels` may be longer or shorter than they."""

    word: str
    morphs: list[str]
    base_forms: list[str]
    mutations: list[Mutation]
    """Each turns its folded base form into its folded morph."""
    categories: list[str]
    labels: list[str]
    stem: str
    """The key for search: without inflection, and with all its compound parts."""
    parts: list[str]
    """The stem's compound parts, each in its base form."""
    lemma: str
    """The stem as a word, with its usual capitals."""


class Analyses(Sequence[Analysis]):
    """The analyses of many words, made into objects only when they are read."""

    __slots__ = ("_analyze", "_base_forms", "_records", "words")

    def __init__(
        self,
        words: list[str],
        records: list[Record],
        analyze: Callable[[str], Analysis],
        base_forms: Callable[[str, Record], Sequence[str]],
    ) -> None:
        self.words, self._records, self._analyze = words, records, analyze
        self._base_forms = base_forms

    @property
    def stems(self) -> list[str]:
        return list(map(itemgetter(2), self._records))

    @property
    def base_forms(self) -> list[list[str]]:
        found = map(itemgetter(1), self._records)
        if has_special_letters(" ".join(self.words)):
            found = map(self._base_forms, self.words, self._records)
        with _collection_paused():
            return list(map(list, found))

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[Analysis]:
        return map(self._analyze, self.words)

    @overload
    def __getitem__(self, index: int) -> Analysis: ...
    @overload
    def __getitem__(self, index: slice) -> list[Analysis]: ...
    def __getitem__(self, index: int | slice) -> Analysis | list[Analysis]:
        if isinstance(index, slice):
            return list(map(self._analyze, self.words[index]))
        return self._analyze(self.words[index])

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Sequence) else NotImplemented

    def __repr__(self) -> str:
        return f"<analyses of {len(self):,} words>"


@contextlib.contextmanager
def _collection_paused() -> Iterator[None]:
    """Searching a million new lists for cycles takes four times as long as making them."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
