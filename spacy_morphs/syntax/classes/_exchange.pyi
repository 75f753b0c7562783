from typing import final

from ..._core.arrays import Int32s, UInt32s

@final
class Exchange:
    def __init__(self, text: UInt32s, n_words: int, n_classes: int) -> None:
        """The text starts and ends with 0. The last word stands for all higher numbers too."""
    def sweep(self, stop: int) -> int:
        """Visit the words below `stop`, and return how many moved."""
    def log_likelihood(self) -> float: ...
    def word_classes(self) -> Int32s: ...
    def class_pairs(self) -> Int32s:
        """How often the class of each row is followed by that of each column."""
