from typing import final

import numpy as np
from numpy.typing import NDArray

from .strings import StringTable

@final
class SectionReader:
    def __init__(self, vocabulary: StringTable, order: int) -> None:
        """The words of order 1 are added to `vocabulary`."""
    def add(self, line: str) -> None:
        """Raises ValueError with the cause, and cannot be used after that."""
    def arrays(self) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
        """A row for each line: its units, and its log probability and back-off weight."""
