from collections.abc import Collection, Mapping, Sequence
from enum import IntEnum
from typing import final

from .characters import Characters

MAX_WORD_LENGTH: int
SHORTEST_CODE: int

class Kind(IntEnum):
    LETTER = 1
    FOREIGN = 2
    DIGIT = 3
    APOSTROPHE = 4
    ALONE = 5
    SPACE = 6
    SYMBOL = 7

class Trait(IntEnum):
    KIND_UNIT = 2097152
    MARK = 16777216
    ORDERED = 33554432
    COMPLEX = 67108864

@final
class Normalizer:
    def __init__(
        self,
        characters: Characters,
        units: Collection[str] = (),
        fixed: Mapping[str, Sequence[str]] | None = None,
    ) -> None: ...
    def fold(self, text: str) -> str:
        """The lookup key of a token."""
    def atom_cuts(self, morphs: Sequence[str]) -> list[int]:
        """Where the cuts between these morphs fall in the key of their word."""
