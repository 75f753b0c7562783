from enum import IntEnum
from typing import final

from ..._core.arrays import Int64s
from ...segmentation._word_list import WordList

class Limit(IntEnum):
    MOST_TRANSFORMATIONS = 1024

@final
class AllomorphTrainer:
    def __init__(self, words: WordList, corpus_weight: float) -> None: ...
    @property
    def n_parts(self) -> int:
        """Words, and the parts of words that have forced cuts."""
    def improve(self, parts: Int64s, epoch: int) -> None: ...
    def cost(self) -> float: ...
    def morphemes(self) -> list[tuple[str, int, dict[tuple[int, ...], int]]]:
        """Each with its count, and how often it follows each transformation that is not empty."""
