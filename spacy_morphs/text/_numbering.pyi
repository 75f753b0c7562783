from collections.abc import Iterable
from enum import IntEnum
from typing import final

from .._core.arrays import Flags, Int64s, UInt32s
from .._core.strings import StringTable
from ._normalizer import Normalizer
from ._tokenizer import Tokenizer

MAX_PATTERN_LENGTH: int

class Role(IntEnum):
    FIXED = 1
    FILLER = 2
    PAUSE = 4

@final
class Numberer:
    def __init__(
        self, normalizer: Normalizer, tokenizer: Tokenizer, words: StringTable | None = None
    ) -> None:
        """Without `words`, it learns them."""
    @property
    def words(self) -> StringTable: ...
    @property
    def too_long(self) -> int: ...
    def __len__(self) -> int:
        """Of the text so far, with its sentence ends."""
    def add_tokens(self, tokens: Iterable[str]) -> int:
        """One sentence."""
    def add_text(self, text: str, splitting: int) -> int: ...
    def take_text(self) -> UInt32s: ...
    def describe_words(self) -> tuple[Int64s, Flags, list[str]]:
        """After learning: the count of each, whether it is punctuation, its commonest spelling."""
