"""What a model of constructions returns."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...results import Batch
from ._matching import Finder


class Match(NamedTuple):
    """`tokens[start:end]` is a use of `pattern`, and its filler starts at `tokens[slot]`."""

    start: int
    end: int
    pattern: str
    score: float
    slot: int | None


class TextMatch(NamedTuple):
    """A match in running text. Offsets are in characters."""

    start: int
    end: int
    pattern: str
    score: float
    text: str
    filler: str | None


class Construction(NamedTuple):
    """A row of the table of what was learned. See docs/constructions.md."""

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


class ConcordanceLine(NamedTuple):
    """A match in its context. `line` counts from 1."""

    line: int
    left: str
    match: str
    right: str
    filler: str | None


class Matches(Batch[list[Match]]):
    """The matches of many sentences, made into objects only when they are read.

    Those of sentence `i` are `rows[offsets[i]:offsets[i + 1]]`. A row holds the start, the end, the
    slot's start and end or -1, and the index of the pattern in the model's `patterns`.
    """

    def __init__(self, finder: Finder, offsets: NDArray[np.int64], rows: NDArray[np.void]) -> None:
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
