from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class GappedNgrams:
    def __init__(
        self,
        text: NDArray[np.uint32],
        roles: NDArray[np.uint8],
        min_count: int,
        max_length: int,
        slots: bool,
    ) -> None: ...
    def __len__(self) -> int: ...
    def words(self) -> tuple[NDArray[np.uint32], NDArray[np.int32]]:
        """The atoms of each n-gram, padded with 0, and its length."""
    def parts(self, weights: NDArray[np.float32] | None = None) -> NDArray[np.float64]:
        """The count of each n-gram, and of its two parts where their product is largest.

        With `weights`, each place counts for its weight.
        """
    def count_pauses(self, chosen: NDArray[np.int64]) -> NDArray[np.int64]:
        """How often a pause comes before each of these n-grams, and how often after it."""
