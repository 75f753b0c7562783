from typing import final

from ..._core.arrays import Float32s, Int32s
from ..._core.token_index import TokenIndex

@final
class SectionReader:
    def __init__(self, vocabulary: TokenIndex, order: int, line: int, size: int) -> None:
        """New words are added to `vocabulary`. `line` is the first, and `size` a hint."""
    @property
    def line(self) -> int:
        """The number of the line at which it stands."""
    def __len__(self) -> int: ...
    def read(self, block: str, start: int) -> int:
        """Returns where the next section's heading starts, or else the end of the block.

        Raises ValueError with the cause, and cannot be used after that.
        """
    def take_arrays(self) -> tuple[Int32s, Float32s, Float32s]:
        """For each n-gram: its units, and the natural logs of its probability and back-off."""
    def line_of(self, index: int) -> int: ...

@final
class NodeIndex:
    """Finds the n-grams of one order, by the place of the history and the last unit."""

    def __init__(self, parents: Int32s, units: Int32s) -> None: ...
    @property
    def repeated(self) -> int:
        """The first that came before, or -1. Those after it are left out."""
    def find(self, parents: Int32s, units: Int32s) -> Int32s:
        """The place of each, or -1."""
