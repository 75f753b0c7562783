from typing import final

from ..text._normalizer import Shaper
from ._decoder import Decoder

@final
class WordCounter:
    def __init__(self, shaper: Shaper) -> None: ...
    @property
    def too_long(self) -> int: ...
    def add(self, text: str) -> None: ...
    def counts(self) -> dict[str, int]: ...

def mark_cuts(decoder: Decoder, text: str, opener: str, joiner: str, closer: str) -> str:
    """The text with `joiner` at every cut, and the other two around every token."""
