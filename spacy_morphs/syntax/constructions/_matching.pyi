from collections.abc import Iterable, Mapping
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import Float32s, Float64s, Int32s, Int64s, UInt8s, UInt32s
from ..._core.strings import StringTable
from ...text._normalizer import Normalizer
from ...text._tokenizer import Tokenizer

MATCH: np.dtype[np.void]
"""The fields start, end, slot_start and slot_end (both -1 without a slot), and construction."""

@final
class Layer:
    def __init__(
        self,
        atoms: UInt32s,
        lengths: Int64s,
        weights: Float64s,
        pairs: UInt32s,
        pair_weights: Float32s,
        roles: UInt8s,
        groups: Int32s,
    ) -> None: ...
    def cover(self, text: UInt32s) -> NDArray[np.void]: ...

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
        tokenizer: Tokenizer,
    ) -> None: ...
    def find(self, tokens: Iterable[str], overlapping: bool) -> list[Any]: ...
    def join(self, tokens: Iterable[str], delimiter: str) -> list[str]: ...
    def find_batch(
        self, sentences: Iterable[Iterable[str]], overlapping: bool
    ) -> tuple[Int64s, NDArray[np.void]]:
        """Where the rows of each sentence start, and the rows."""
    def find_text(self, text: str, splitting: int, overlapping: bool) -> NDArray[np.void]: ...
    def find_keys(
        self, rows: NDArray[np.uint64], strings: Mapping[int, str], overlapping: bool
    ) -> NDArray[np.void]:
        """For tokens as `Numberer.add_keys` takes them."""
    def measure(self, sentences: Iterable[Iterable[str]], costs: Float64s) -> tuple[float, int]:
        """The nats of the best cover by the lower layer, and the number of tokens."""
    def matches(self, rows: Int64s, first: int, stop: int) -> list[Any]:
        """From rows with a column for each field."""

def collapse(text: UInt32s, rows: NDArray[np.void], first: int) -> tuple[UInt32s, Int64s]:
    """The text with each match as word `first` plus its construction, and where each word was."""
