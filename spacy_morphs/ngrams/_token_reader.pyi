from collections.abc import Iterable
from typing import final

import numpy as np
from numpy.typing import NDArray

from .._core.strings import StringTable
from .._core.token_index import TokenIndex

@final
class TokenReader:
    def __init__(
        self,
        known: TokenIndex | None,
        new: TokenIndex | None,
        character_model: CharacterModel | None = None,
    ) -> None:
        """The first vocabulary that it has starts with <unk>, <s> and </s>."""
    def read(self, sentences: Iterable[Iterable[str]]) -> NDArray[np.int32]:
        """A string is split at white space. Empty tokens are left out."""

@final
class CharacterModel:
    """A distribution over all strings, by the letter frequencies of a vocabulary."""

    def __init__(self, vocabulary: StringTable, skipped: int) -> None: ...
    def log_prob(self, text: str) -> float: ...
    def log_probs(self, strings: StringTable) -> NDArray[np.float64]: ...

def expand(
    text: NDArray[np.int32],
    starts: NDArray[np.int64],
    stops: NDArray[np.int64],
    units: NDArray[np.int32],
) -> NDArray[np.int32]:
    """Replace each token t by `units[starts[t]:stops[t]]`."""
