from typing import final

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import Indices

@final
class Neighbours:
    def __init__(
        self, atoms: NDArray[np.uint32], offsets: Indices, prefixes: NDArray[np.int32], n_nodes: int
    ) -> None: ...
    def pairs(self, first: int, stop: int, changes: NDArray[np.uint32]) -> NDArray[np.int32]:
        """Rows of a word in this range and an earlier one, in order of the first.

        Each row of `changes` is a letter and another that may stand for it inside the earlier word.
        """
    def align(self, pairs: NDArray[np.int32]) -> NDArray[np.uint8]:
        """Four rows: the length of the shared start; where each word's ending starts if one
        letter after that start may differ; and how many shared letters follow that letter.

        A doubled letter, as in `running` beside `run`, counts as a middle with no changed letter.
        """
