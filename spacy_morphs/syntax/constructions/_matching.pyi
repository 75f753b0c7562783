from collections.abc import Iterable, Mapping
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from ..._core.strings import StringTable
from ...text._normalizer import Normalizer

MATCH: np.dtype[np.void]
"""The fields start, end, slot_start and slot_end (both -1 without a slot), and construction."""

@final
class Layer:
    def __init__(
        self,
        atoms: NDArray[np.uint32],
        lengths: NDArray[np.int64],
        weights: NDArray[np.float64],
        pairs: NDArray[np.uint32],
        pair_weights: NDArray[np.float32],
        roles: NDArray[np.uint8],
        groups: NDArray[np.int32],
    ) -> None: ...
    def cover(self, text: NDArray[np.uint32]) -> NDArray[np.void]: ...

@final
class Finder:
    def __init__(
        self,
        normalizer: Normalizer,
        words: StringTable,
        lower: Layer,
        upper: Layer | None,
        patterns: tuple[str, ...],
        scores: tuple[float, ...],
        match_type: type,
        joins_codes: bool,
    ) -> None: ...
    def find(self, tokens: Iterable[str], overlapping: bool) -> list[Any]: ...
    def join(self, tokens: Iterable[str], delimiter: str) -> list[str]: ...
    def find_batch(
        self, sentences: Iterable[Iterable[str]], overlapping: bool
    ) -> tuple[NDArray[np.int64], NDArray[np.void]]:
        """Where the rows of each sentence start, and the rows."""
    def find_text(self, text: str, tokenized: bool, overlapping: bool) -> NDArray[np.void]: ...
    def find_keys(
        self, rows: NDArray[np.uint64], strings: Mapping[int, str], overlapping: bool
    ) -> NDArray[np.void]:
        """For tokens as `Numberer.add_keys` takes them."""
    def measure(
        self, sentences: Iterable[Iterable[str]], costs: NDArray[np.float64]
    ) -> tuple[float, int]:
        """The nats of the best cover by the lower layer, and the number of tokens."""
    def matches(self, rows: NDArray[np.int64], first: int, stop: int) -> list[Any]:
        """From rows with a column for each field."""

def collapse(
    text: NDArray[np.uint32], rows: NDArray[np.void], first: int
) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
    """The text with each match as word `first` plus its construction, and where each word was."""
