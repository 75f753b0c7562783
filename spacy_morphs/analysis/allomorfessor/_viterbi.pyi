from typing import final

import numpy as np
from numpy.typing import NDArray

from ..._core.strings import StringTable
from .._analyzer import FormModel

@final
class AllomorphModel(FormModel):
    def __init__(
        self,
        morphemes: StringTable,
        counts: NDArray[np.int64],
        transformations: list[list[int]],
        uses: NDArray[np.int64],
        n_words: float,
    ) -> None:
        """A row of `uses` is a morpheme, a transformation before it, and how often."""
