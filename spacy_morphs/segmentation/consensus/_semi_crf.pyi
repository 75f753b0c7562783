from typing import final

from ..._core.arrays import Float32s, Float64s, Int64s, UInt8s, UInt32s
from ..._core.trie import Trie
from .._decoder import EdgeModel

FEATURE_WIDTH: int
LONGEST_MORPH: int
WORD_MARKS: tuple[int, int]

@final
class SemiCrfModel(EdgeModel):
    """It shares its weights with the caller. Their first row is zeros."""

    def __init__(
        self, trie: Trie, weights: Float32s, length_weights: Float32s, bias: float
    ) -> None: ...
    def cut_probabilities(
        self, atoms: UInt32s, constraints: UInt8s, offsets: Int64s, extra: Float32s
    ) -> Float64s:
        """With `extra` added to the score of a cut at each position."""

@final
class SemiCrfTrainer:
    """`targets`, `base` and the rows of `features` go by position."""

    def __init__(
        self,
        model: SemiCrfModel,
        atoms: UInt32s,
        constraints: UInt8s,
        offsets: Int64s,
        targets: Float32s,
        base: Float32s,
        features: Float32s,
        caution: float,
    ) -> None: ...
    @property
    def feature_weights(self) -> memoryview: ...
    def learn(self, order: Int64s, rate: float, feature_rate: float) -> None: ...
