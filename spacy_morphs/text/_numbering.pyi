from collections.abc import Iterable
from enum import IntEnum
from typing import final

from .._core.arrays import Flags, Int64s, UInt32s
from .._core.strings import StringTable
from ._normalizer import Normalizer

MAX_PATTERN_LENGTH: int

class Role(IntEnum):
    FIXED = 1
    FILLER = 2
    PAUSE = 4

@final
class Numberer:
    def __init__(
        self, normalizer: Normalizer, words: StringTable | None = None, joins_codes: bool = False
    ) -> None:
        """Without `words`, it learns them. _normalizer.pxd says what a code is."""
    @property
    def words(self) -> StringTable: ...
    @property
    def too_long(self) -> int: ...
    def __len__(self) -> int:
        """Of the text so far, with its sentence ends."""
    def add_tokens(self, tokens: Iterable[str]) -> int:
        """One sentence."""
    def add_text(self, text: str, tokenized: bool) -> int: ...
    def take_text(self) -> UInt32s: ...
    def describe_words(self) -> tuple[Int64s, Flags, list[str]]:
        """After learning: the count of each, whether it is punctuation, its commonest spelling."""
    def tokens(self, text: str) -> list[str]:
        """Given `words`: those that `split` finds in text that is not tokenized."""
    def split(self, text: str, tokenized: bool) -> Int64s:
        """Given `words`: the start and end of each token. A line ends in an empty one."""
