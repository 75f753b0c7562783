"""What analyzers return."""

import contextlib
import gc
from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import NamedTuple

from ..results import Batch
from .mutations import Mutation

Record = tuple[str, tuple[int, ...], tuple[str, ...]]
"""The stem of a token, where its morphs end, and their base forms."""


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


class Analyses(Batch[Analysis]):
    """The analyses of many words, made into objects only when they are read."""

    def __init__(
        self, words: list[str], records: list[Record], analyze: Callable[[str], Analysis]
    ) -> None:
        self.words, self._records, self._analyze = words, records, analyze

    @property
    def stems(self) -> list[str]:
        return list(map(itemgetter(0), self._records))

    @property
    def base_forms(self) -> list[list[str]]:
        with _collection_paused():
            return list(map(list, map(itemgetter(2), self._records)))

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[Analysis]:
        return map(self._analyze, self.words)

    def _item(self, index: int) -> Analysis:
        return self._analyze(self.words[index])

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
