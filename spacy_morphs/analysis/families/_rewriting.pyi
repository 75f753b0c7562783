from enum import IntEnum
from typing import final

import numpy as np
from numpy.typing import NDArray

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
        contexts: NDArray[np.int64],
        endings: NDArray[np.int64],
        replacements: NDArray[np.int64],
        weights: NDArray[np.float32],
    ) -> None: ...

@final
class Lexicon:
    def __init__(self, words: StringTable, lemmas: NDArray[np.int64], rules: Rules) -> None:
        """Words past the end of `lemmas` are their own."""
    def admit(self, atoms: NDArray[np.uint32], offsets: NDArray[np.int64]) -> NDArray[np.bool_]:
        """Add each new word that is no form of an earlier one, and say which they are."""

@final
class RewritingModel(FormModel):
    def __init__(
        self,
        lexicon: Lexicon,
        known: Rules,
        contexts: StringTable,
        log_shares: NDArray[np.float32],
        log_unlisted: NDArray[np.float32],
        letter_cost: float,
    ) -> None: ...
