from collections.abc import Iterable
from typing import final

from .._core.arrays import Float64s, Int32s, Int64s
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
    def read(self, sentences: Iterable[Iterable[str]]) -> Int32s:
        """A string is split at white space. Empty tokens are left out."""

@final
class CharacterModel:
    """A distribution over all strings, by the letter frequencies of a vocabulary."""

    def __init__(self, vocabulary: StringTable, skipped: int) -> None: ...
    def log_prob(self, text: str) -> float: ...
    def log_probs(self, strings: StringTable) -> Float64s: ...

def expand(text: Int32s, starts: Int64s, stops: Int64s, units: Int32s) -> Int32s:
    """Replace each token t by `units[starts[t]:stops[t]]`."""
