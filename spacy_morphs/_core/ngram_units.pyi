from collections.abc import Iterable
from typing import final

import numpy as np
from numpy.typing import NDArray

from .strings import StringTable

@final
class Vocabulary:
    def __init__(self, strings: StringTable) -> None:
        """They start with <unk>, <s> and </s>, and must not change."""
    @property
    def strings(self) -> StringTable: ...

@final
class TokenReader:
    def __init__(self, known: Vocabulary) -> None: ...
    def read(self, sentences: Iterable[Iterable[str]]) -> NDArray[np.int32]:
        """A string is split at white space. Empty tokens are left out."""
    def new_tokens(self) -> list[str]:
        """Those that were not known, in the order of their numbers."""

@final
class Speller:
    """A distribution over all strings, by the letter frequencies of a vocabulary."""

    def __init__(self, vocabulary: StringTable, skipped: int) -> None: ...
    def log_prob(self, text: str) -> float: ...

def expand(
    text: NDArray[np.int32],
    starts: NDArray[np.int64],
    stops: NDArray[np.int64],
    units: NDArray[np.int32],
) -> NDArray[np.int32]:
    """Replace each token t by `units[starts[t]:stops[t]]`."""
