"""The options of Morfessor Baseline."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np

from ..._core.arrays import Int64s
from ...errors import OptionError
from ...models.options import Range, TrainingOptions
from ...text._normalizer import MAX_WORD_LENGTH

Weighting = Literal["types", "log", "tokens"]
Algorithm = Literal["recursive", "viterbi"]
WEIGHT_RANGE = 1e-6, 1e6


@dataclass(frozen=True)
class BaselineOptions(TrainingOptions):
    """A weight that is None is tuned where there is something to tune it to."""

    corpus_weight: Annotated[float | None, Range(*WEIGHT_RANGE)] = None
    annotation_weight: Annotated[float | None, Range(0, 1e20)] = None
    target_morphs: Annotated[int | None, Range(1)] = None
    target_morph_length: Annotated[float | None, Range(1, MAX_WORD_LENGTH)] = None
    weighting: Weighting = "types"
    algorithm: Algorithm = "recursive"
    max_epochs: Annotated[int | None, Range(0)] = None
    tolerance: Annotated[float, Range(0, 1e6)] = 0.005
    smoothing: Annotated[float, Range(0, 1e6)] = 1.0
    max_morph_length: Annotated[int, Range(1, MAX_WORD_LENGTH)] = 30

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.target_morphs and self.target_morph_length:
            raise OptionError("give target_morphs or target_morph_length, not both")

    def weigh(self, counts: Int64s) -> Int64s:
        """How many times each word is counted."""
        if self.weighting == "log":
            return np.rint(np.log2(counts + 1)).astype(np.int64)
        return counts if self.weighting == "tokens" else np.ones(len(counts), np.int64)
