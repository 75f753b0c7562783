from enum import IntEnum
from typing import final

from ..._core.arrays import Flags, Float32s, Int64s, UInt32s
from ..._core.strings import StringTable
from .._analyzer import FormModel

class Context(IntEnum):
    STEMS = 0
    PREFIXES = 1
    SUFFIXES = 2
    ANY_MORPH = 3
    FIRST_MORPH = 4

@final
class Rules:
    def __init__(
        self,
        texts: StringTable,
        contexts: Int64s,
        endings: Int64s,
        replacements: Int64s,
        weights: Float32s,
    ) -> None: ...

@final
class Lexicon:
    def __init__(self, words: StringTable, lemmas: Int64s, rules: Rules) -> None:
        """Words past the end of `lemmas` are their own."""
    def admit(self, atoms: UInt32s, offsets: Int64s) -> Flags:
        """Add each new word that is no form of an earlier one, and say which they are."""

@final
class RewritingModel(FormModel):
    def __init__(
        self,
        lexicon: Lexicon,
        known: Rules,
        contexts: StringTable,
        log_shares: Float32s,
        log_unlisted: Float32s,
        letter_cost: float,
    ) -> None: ...
