"""What a model of constructions returns."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import Int64s
from ...batches import Batch
from ...exports import public
from ._matching import Finder


@public
class Match(NamedTuple):
    """A use of a construction in a sentence.

    Attributes
    ----------
    start, end : int
        It is ``tokens[start:end]``.
    pattern : str
        With ``_`` for the slot.
    score : float
        The construction's association.
    slot : int or None
        The first token of the filler.
    """

    start: int
    end: int
    pattern: str
    score: float
    slot: int | None


@public
class TextMatch(NamedTuple):
    """A use of a construction in running text.

    Attributes
    ----------
    start, end : int
        In characters.
    pattern : str
        With ``_`` for the slot.
    score : float
        The construction's association.
    text : str
        What it covers.
    filler : str or None
        What its slot covers.
    """

    start: int
    end: int
    pattern: str
    score: float
    text: str
    filler: str | None


@public
class Construction(NamedTuple):
    """A row of `Constructions.table`.

    Attributes
    ----------
    pattern : str
        With ``_`` for the slot.
    count : int
        Its uses in the training text.
    salience : float
        Grows with its association, its length and its evenly spread uses.
    npmi, pmi, llr : float
        Its association: normalised PMI, PMI in bits, and Dunning's likelihood ratio.
    documents : int
        How many hold it. A single document is cut into 100 stretches.
    spread : float
        Their share of all.
    level : int
        2 if its slot takes another construction, and else 1.
    filler_types : int
        How many different fillers it had.
    fillers : tuple
        The commonest, with their counts.
    words : tuple
        With None for the slot.
    """

    pattern: str
    count: int  # type: ignore[assignment]
    salience: float
    npmi: float
    pmi: float
    llr: float
    documents: int
    spread: float
    level: int
    filler_types: int
    fillers: tuple[tuple[str, int], ...]
    words: tuple[str | None, ...]


@public
class ConcordanceLine(NamedTuple):
    """A match in its context.

    Attributes
    ----------
    line : int
        Counting from 1.
    left, match, right : str
        The text before it, its own, and that after it.
    filler : str or None
        What its slot covers.
    """

    line: int
    left: str
    match: str
    right: str
    filler: str | None


class Matches(Batch[list[Match]]):
    """The matches of many sentences: a sequence of lists, made into objects when they are read.

    Attributes
    ----------
    offsets, rows : numpy.ndarray
        Those of sentence i are ``rows[offsets[i]:offsets[i + 1]]``. A row holds the start, the end,
        the slot's start and end or -1, and the index into the model's `patterns`.
    """

    def __init__(self, finder: Finder, offsets: Int64s, rows: NDArray[np.void]) -> None:
        self._finder, self.offsets = finder, offsets
        self.rows = rows.view(np.int64).reshape(-1, rows.itemsize // 8)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __iter__(self) -> Iterator[list[Match]]:
        make, rows = self._finder.matches, self.rows
        return (make(rows, first, stop) for first, stop in pairwise(self.offsets.tolist()))

    def _item(self, index: int) -> list[Match]:
        return self._finder.matches(self.rows, self.offsets[index], self.offsets[index + 1])

    def __repr__(self) -> str:
        return f"<{len(self.rows)} matches in {len(self)} sentences>"
