from typing import final

from ..._core.arrays import Float64s, Int32s, Int64s
from ._gapped_ngrams import GappedNgrams

@final
class ConstructionSearch:
    def __init__(
        self,
        ngrams: GappedNgrams,
        unknown: int,
        counts: Int64s,
        groups: Int32s,
        pause_rates: Float64s,
        candidates: Int64s,
        least_selections: Float64s,
        lexicon_weight: float,
    ) -> None: ...
    @property
    def cost(self) -> float: ...
    def estimate(self, indices: Int64s) -> Float64s:
        """The likely gain of each of these unused candidates. None is worth a trial at 0."""
    def try_adding(self, indices: Int64s) -> Float64s:
        """Try unused candidates in turn, and return what each gained."""
    def try_removing(self, indices: Int64s) -> Float64s:
        """Drop those of these constructions that do not pay, or whose slots have withered."""
    def uses(self) -> Int64s: ...
    def word_counts(self) -> Int64s:
        """Outside constructions."""
    def filler_counts(self) -> Int64s:
        """Rows of a construction, a word and a count."""
    def analysis(self) -> list[tuple[int, int]]:
        """The start and the construction of each use."""
