from collections.abc import Collection, Mapping, Sequence
from enum import IntEnum
from typing import final

from .characters import Characters
from .orthography import Orthography

MAX_WORD_LENGTH: int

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
    IGNORED = 134217728
    VOWEL_SIGN = 268435456
    LATIN = 536870912
    LINKER = 536870912
    LIKE_LATIN = 1073741824

@final
class Normalizer:
    @property
    def characters(self) -> Characters: ...
    @property
    def text_rules(self) -> int: ...
    def __init__(
        self,
        characters: Characters,
        units: Collection[str] = (),
        fixed: Mapping[str, Sequence[str]] | None = None,
        orthography: Orthography | None = None,
    ) -> None: ...
    def fold(self, text: str) -> str:
        """The lookup key of a token or a morph. It restores no marks."""
    def host(self, text: str) -> tuple[int, int, bool]:
        """Where a token's word lies between its clitics, and whether that is a known whole."""
    def fold_morphs(self, morphs: Sequence[str]) -> list[str]:
        """The pieces of their token's key, with any marks that it lacked."""
    def cut_as_key(self, text: str, ends: Sequence[int]) -> list[str] | None:
        """The pieces whose keys end at `ends`, or None if one would end inside a character."""
    def atom_cuts(self, morphs: Sequence[str]) -> list[int]:
        """Where the cuts between these morphs fall in the key of their word."""
