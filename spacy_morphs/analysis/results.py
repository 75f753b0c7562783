"""What analyzers return."""

import contextlib
import gc
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple, overload

from ..text.characters import has_special_letters
from .mutations import Mutation

Record = tuple[tuple[int, ...], tuple[str, ...], str]
"""Where the morphs of a token end, their base forms, and its stem."""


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
