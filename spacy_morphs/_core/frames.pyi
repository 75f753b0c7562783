from typing import final

import numpy as np
from numpy.typing import NDArray

MAX_PATTERN_LENGTH: int

@final
class Frames:
    def __init__(
        self,
        text: NDArray[np.uint32],
        roles: NDArray[np.uint8],
        min_count: int,
        max_length: int,
        slots: bool,
    ) -> None: ...
    def __len__(self) -> int: ...
    def describe(self) -> tuple[NDArray[np.uint32], NDArray[np.int32], NDArray[np.int64]]:
        """Padded words, lengths, and the counts of the frame and its least associated parts."""
    def count_pauses(self, chosen: NDArray[np.int64]) -> NDArray[np.int64]:
        """How often a pause comes before each of these frames, and how often after it."""
