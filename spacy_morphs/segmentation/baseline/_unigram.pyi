from typing import final

import numpy as np
from numpy.typing import NDArray

from ..._core.strings import StringTable
from .._decoder import EdgeModel

@final
class UnigramModel(EdgeModel):
    def __init__(
        self,
        morphs: StringTable,
        counts: NDArray[np.int64],
        n_words: float,
        corpus_weight: float,
        smoothing: float,
        longest: int,
        long_fallbacks: bool,
        undoes_oversegmentation: bool,
    ) -> None:
        """`long_fallbacks` admits unseen morphs of any length when there is no smoothing."""
