from typing import final

from ..._core.arrays import Int64s
from ..._core.strings import StringTable
from .._analyzer import FormModel

@final
class AllomorphModel(FormModel):
    def __init__(
        self,
        morphemes: StringTable,
        counts: Int64s,
        transformations: list[list[int]],
        uses: Int64s,
        n_words: float,
    ) -> None:
        """A row of `uses` is a morpheme, a transformation before it, and how often."""
