from collections.abc import Iterable, Iterator
from typing import TypeVar, final

from .._core.arrays import Int32s, Int64s
from ..text._normalizer import Normalizer

_T = TypeVar("_T")

CATEGORIES: tuple[str, str, str]

class EdgeModel: ...

@final
class Decoder:
    """Methods that can return None do so for an empty or over-long token."""

    def __init__(self, normalizer: Normalizer, model: EdgeModel) -> None: ...
    def segment(self, word: str) -> list[str]: ...
    def segment_batch(self, words: list[str]) -> tuple[Int64s, Int32s]:
        """Offsets and ends: the morphs of word i end at `ends[offsets[i]:offsets[i + 1]]`."""
    def tag(self, word: str, tagger: EdgeModel) -> tuple[list[str], tuple[str, ...]]:
        """The morphs and their categories. The tagger's states are `CATEGORIES`."""
    def nbest(self, word: str, n: int, result: type[_T]) -> list[_T]:
        """`result` is a named tuple of the morphs and their cost. An over-long token has none."""
    def total_cost(self, word: str) -> float | None: ...
    def sample(self, word: str, sharpness: float, seed: int) -> list[str] | None: ...
    def cut_probabilities(self, word: str) -> list[float]: ...

def cut(word: str, ends: Iterable[int]) -> list[str]: ...
def slice_words(words: list[str], offsets: Int64s, ends: Int32s) -> Iterator[list[str]]: ...
