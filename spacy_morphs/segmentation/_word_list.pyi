from collections.abc import Iterable
from typing import final

from ..text._normalizer import Normalizer

MAX_TOTAL_COUNT: int

@final
class WordList:
    def __init__(
        self,
        normalizer: Normalizer,
        items: Iterable[tuple[str, int]],
        min_count: int,
        seed: int,
        required: Iterable[str] = (),
    ) -> None:
        """`required` words are raised to `min_count` if they are rarer or missing."""
    def __len__(self) -> int: ...
    def texts(self) -> list[str]: ...
    @property
    def atoms(self) -> memoryview: ...
    @property
    def constraints(self) -> memoryview: ...
    @property
    def offsets(self) -> memoryview: ...
    @property
    def counts(self) -> memoryview: ...
    @property
    def too_long(self) -> int: ...
    @property
    def spellings(self) -> list[str]: ...
