from typing import final

import numpy as np
from numpy.typing import NDArray

from ..._core.trie import Trie
from .._decoder import EdgeModel

FEATURE_WIDTH: int
LONGEST_MORPH: int
WORD_MARKS: tuple[int, int]

@final
class SemiCrfModel(EdgeModel):
    """It shares its weights with the caller. Their first row is zeros."""

    def __init__(
        self,
        trie: Trie,
        weights: NDArray[np.float32],
        length_weights: NDArray[np.float32],
        bias: float,
    ) -> None: ...
    def cut_probabilities(
        self,
        atoms: NDArray[np.uint32],
        constraints: NDArray[np.uint8],
        offsets: NDArray[np.int64],
        extra: NDArray[np.float32],
    ) -> NDArray[np.float64]:
        """With `extra` added to the score of a cut at each position."""

@final
class SemiCrfTrainer:
    """`targets`, `base` and the rows of `features` go by position."""

    def __init__(
        self,
        model: SemiCrfModel,
        atoms: NDArray[np.uint32],
        constraints: NDArray[np.uint8],
        offsets: NDArray[np.int64],
        targets: NDArray[np.float32],
        base: NDArray[np.float32],
        features: NDArray[np.float32],
        caution: float,
    ) -> None: ...
    @property
    def feature_weights(self) -> memoryview: ...
    def learn(self, order: NDArray[np.int64], rate: float, feature_rate: float) -> None: ...
