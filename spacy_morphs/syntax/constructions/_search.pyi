from typing import final

import numpy as np
from numpy.typing import NDArray

from ._gapped_ngrams import GappedNgrams

@final
class ConstructionSearch:
    def __init__(
        self,
        ngrams: GappedNgrams,
        unknown: int,
        counts: NDArray[np.int64],
        groups: NDArray[np.int32],
        pause_rates: NDArray[np.float64],
        candidates: NDArray[np.int64],
        least_selections: NDArray[np.float64],
        lexicon_weight: float,
    ) -> None: ...
    @property
    def cost(self) -> float: ...
    def estimate(self, indices: NDArray[np.int64]) -> NDArray[np.float64]:
        """The likely gain of each of these unused candidates. None is worth a trial at 0."""
    def try_adding(self, indices: NDArray[np.int64]) -> NDArray[np.float64]:
        """Try unused candidates in turn, and return what each gained."""
    def try_removing(self, indices: NDArray[np.int64]) -> NDArray[np.float64]:
        """Drop those of these constructions that do not pay, or whose slots have withered."""
    def uses(self) -> NDArray[np.int64]: ...
    def word_counts(self) -> NDArray[np.int64]:
        """Outside constructions."""
    def filler_counts(self) -> NDArray[np.int64]:
        """Rows of a construction, a word and a count."""
    def analysis(self) -> list[tuple[int, int]]:
        """The start and the construction of each use."""
