from collections.abc import Callable, Collection
from enum import IntEnum
from typing import final

import numpy as np
from numpy.typing import NDArray

from ._normalizer import Normalizer

SHORTEST_CODE: int

class Splitting(IntEnum):
    BY_RULE = 0
    AT_SPACES = 1
    AS_LINES = 2

class Property(IntEnum):
    DESCRIBED = 1
    EXTENDS = 2
    INVISIBLE = 4
    PICTOGRAPH = 8
    REGIONAL = 16
    TERMINAL = 32
    CLOSES = 64
    OPENS = 128
    FINAL_QUOTE = 256
    PAUSES = 512
    UNSPACED = 1024
    WORDLIKE = 2048

class SentenceRole(IntEnum):
    HAS_LETTER = 1
    UPPER = 2
    LOWER = 4
    ENDS = 8
    CONTINUES = 16
    CLINGS = 32
    CLINGS_IF_TOUCHING = 64
    CLINGS_IF_FREE = 128
    TOUCHES_PREVIOUS = 256
    TOUCHES_NEXT = 512
    BLANK = 1024
    ENDS_LINE = 2048
    UNABBREVIATED = 4096
    FULL_STOP = 8192
    SURELY_ENDS = 16384

def sentence_starts(roles: NDArray[np.uint16], firsts: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """The sentence rule for another's tokens. `firsts` marks those that start a document."""

@final
class Tokenizer:
    """`splitting` is a `Splitting`, or whether the text is tokenized."""

    @property
    def text_rules(self) -> int: ...
    def __init__(
        self,
        normalizer: Normalizer,
        describe_character: Callable[[str], int],
        abbreviations: Collection[str] = (),
        has_ordinals: bool = False,
    ) -> None: ...
    def spans(self, text: str, splitting: int = 0) -> list[list[tuple[int, int]]]:
        """For each sentence, the start and end of each token."""
    def tokens(self, text: str, splitting: int = 0) -> list[str]: ...
    def sentences(self, text: str, splitting: int = 0) -> list[list[str]]: ...
    def sentence_lines(self, text: str, splitting: int = 0) -> list[str]:
        """Each sentence, with a space between its tokens."""
    def role(self, token: str) -> int:
        """Its `SentenceRole`s, but for those that depend on its neighbours."""
