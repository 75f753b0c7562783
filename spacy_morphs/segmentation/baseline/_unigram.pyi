from typing import final

from ..._core.arrays import Int64s
from ..._core.strings import StringTable
from .._decoder import EdgeModel

@final
class UnigramModel(EdgeModel):
    def __init__(
        self,
        morphs: StringTable,
        counts: Int64s,
        n_words: float,
        corpus_weight: float,
        smoothing: float,
        longest: int,
        long_fallbacks: bool,
        undoes_oversegmentation: bool,
    ) -> None:
        """`long_fallbacks` admits unseen morphs of any length when there is no smoothing."""
