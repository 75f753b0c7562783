from collections.abc import Iterable
from typing import Any, final

from numpy.typing import NDArray

from .._core.arrays import Float32s, Int32s
from .._core.token_index import TokenIndex
from ._token_reader import CharacterModel

@final
class NgramScorer:
    """Logarithms are natural. Threads can share it."""

    def __init__(
        self,
        n_units: int,
        parents: Int32s,
        units: Int32s,
        log_probs: Float32s,
        backoffs: Float32s,
        clusters: tuple[NDArray[Any], ...] | None = None,
    ) -> None:
        """From the nodes of a checked `NgramTable`. Raises ValueError if one is there twice."""
    def log_probs(self, text: Int32s) -> Float32s:
        """Of each unit: 0 for the start of a sentence, and that of <unk> for a new unit."""

@final
class SentenceScorer:
    """For tokens that are units as they stand. Threads can share it."""

    def __init__(
        self, scorer: NgramScorer, index: TokenIndex, character_model: CharacterModel | None
    ) -> None: ...
    def log_prob(self, tokens: Iterable[str]) -> float: ...
