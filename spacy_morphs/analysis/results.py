"""What analyzers return."""

import contextlib
import gc
from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import NamedTuple

from ..batches import Batch
from ..exports import public
from .mutations import Mutation

Record = tuple[str, tuple[int, ...], tuple[str, ...]]
"""The stem of a token, where its morphs end, and their base forms."""


@public
class Analysis(NamedTuple):
    """A token's morphs, and what they stand for.

    Attributes
    ----------
    word : str
        The token.
    morphs : list of str
        They join to exactly the token.
    base_forms, categories : list of str
        One for each morph.
    mutations : list of Mutation
        Each turns its folded base form into its folded morph.
    labels : list of str
        Those that were taught, or else base forms. There may be more or fewer than morphs.
    stem : str
        The key for search: without inflection, and with all its compound parts.
    parts : list of str
        The stem's compound parts, each in its base form.
    lemma : str
        The stem as a word, with its usual capitals.
    """

    word: str
    morphs: list[str]
    base_forms: list[str]
    mutations: list[Mutation]
    categories: list[str]
    labels: list[str]
    stem: str
    parts: list[str]
    lemma: str


@public
class Analyses(Batch[Analysis]):
    """The analyses of many words: a sequence, made into objects only when they are read.

    Attributes
    ----------
    words : list of str
        As they were given.
    """

    def __init__(
        self, words: list[str], records: list[Record], analyze: Callable[[str], Analysis]
    ) -> None:
        self.words, self._records, self._analyze = words, records, analyze

    @property
    def stems(self) -> list[str]:
        """The stem of each word."""
        return list(map(itemgetter(0), self._records))

    @property
    def base_forms(self) -> list[list[str]]:
        """The base forms of each word."""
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
