from typing import final

from ..._core.arrays import Float32s, Int32s

@final
class LineWriter:
    def __init__(
        self, names: bytes, parents: Int32s, units: Int32s, log_probs: Float32s, backoffs: Float32s
    ) -> None:
        """The name of each unit followed by a space, and the nodes of a checked `NgramTable`."""
    def lines(self, order: int, start: int, stop: int) -> bytes:
        """For these nodes, which are of this order."""
