"""The options of Morfessor Baseline."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...checks import real_number, require_choice, whole_number
from ...errors import OptionError
from ...models.options import MethodOptions
from ...text._normalizer import MAX_WORD_LENGTH

WEIGHTINGS = ("types", "log", "tokens")
ALGORITHMS = ("recursive", "viterbi")
WEIGHT_RANGE = 1e-6, 1e6


@dataclass(frozen=True)
class BaselineOptions(MethodOptions):
    """See docs/python.md. A weight that is None is tuned where there is something to tune it to."""

    corpus_weight: float | None = None
    annotation_weight: float | None = None
    target_morphs: int | None = None
    target_morph_length: float | None = None
    weighting: str = "types"
    algorithm: str = "recursive"
    max_epochs: int | None = None
    tolerance: float = 0.005
    smoothing: float = 1.0
    max_morph_length: int = 30

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check("corpus_weight", real_number, *WEIGHT_RANGE, optional=True)
        self._check("annotation_weight", real_number, 0, 1e20, optional=True)
        self._check("target_morphs", whole_number, 1, optional=True)
        self._check("target_morph_length", real_number, 1, MAX_WORD_LENGTH, optional=True)
        self._check("max_epochs", whole_number, 0, optional=True)
        self._check("tolerance", real_number, 0, 1e6)
        self._check("smoothing", real_number, 0, 1e6)
        self._check("max_morph_length", whole_number, 1, MAX_WORD_LENGTH)
        require_choice("weighting", self.weighting, WEIGHTINGS)
        require_choice("algorithm", self.algorithm, ALGORITHMS)
        if self.target_morphs and self.target_morph_length:
            raise OptionError("give target_morphs or target_morph_length, not both")

    def weigh(self, counts: NDArray[np.int64]) -> NDArray[np.int64]:
        """How many times each word is counted."""
        if self.weighting == "log":
            return np.rint(np.log2(counts + 1)).astype(np.int64)
        return counts if self.weighting == "tokens" else np.ones(len(counts), np.int64)
