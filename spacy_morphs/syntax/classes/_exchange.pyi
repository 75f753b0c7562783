from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class Exchange:
    def __init__(self, text: NDArray[np.uint32], n_words: int, n_classes: int) -> None:
        """The text starts and ends with 0. The last word stands for all higher numbers too."""
    def sweep(self, stop: int) -> int:
        """Visit the words below `stop`, and return how many moved."""
    def log_likelihood(self) -> float: ...
    def word_classes(self) -> NDArray[np.int32]: ...
    def class_pairs(self) -> NDArray[np.int32]:
        """How often the class of each row is followed by that of each column."""
