from collections.abc import Iterable
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from .._core.token_index import TokenIndex
from ._token_reader import CharacterModel

@final
class NgramScorer:
    """Logarithms are natural. Threads can share it."""

    def __init__(
        self,
        n_units: int,
        parents: NDArray[np.int32],
        units: NDArray[np.int32],
        log_probs: NDArray[np.float32],
        backoffs: NDArray[np.float32],
        clusters: tuple[NDArray[Any], ...] | None = None,
    ) -> None:
        """From the nodes of a checked `NgramTable`. Raises ValueError if one is there twice."""
    def log_probs(self, text: NDArray[np.int32]) -> NDArray[np.float32]:
        """Of each unit: 0 for the start of a sentence, and that of <unk> for a new unit."""

@final
class SentenceScorer:
    """For tokens that are units as they stand. Threads can share it."""

    def __init__(
        self, scorer: NgramScorer, index: TokenIndex, character_model: CharacterModel | None
    ) -> None: ...
    def log_prob(self, tokens: Iterable[str]) -> float: ...
