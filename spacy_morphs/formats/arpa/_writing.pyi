from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class LineWriter:
    def __init__(
        self,
        names: bytes,
        parents: NDArray[np.int32],
        units: NDArray[np.int32],
        log_probs: NDArray[np.float32],
        backoffs: NDArray[np.float32],
    ) -> None:
        """The name of each unit followed by a space, and the nodes of a checked `NgramTable`."""
    def lines(self, order: int, start: int, stop: int) -> bytes:
        """For these nodes, which are of this order."""
