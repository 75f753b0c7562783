from collections.abc import Sequence
from typing import Any, final

from ..segmentation._decoder import EdgeModel
from ..text._normalizer import Normalizer

_Record = tuple[tuple[int, ...], tuple[str, ...], str]

class FormModel: ...

@final
class WordAnalyzer:
    def __init__(
        self,
        normalizer: Normalizer,
        edges: EdgeModel,
        model: FormModel,
        spellings: dict[str, str],
        fixed: dict[str, _Record],
    ) -> None:
        """Both mappings are by folded word. The ends of a fixed record are in that word too."""
    def spell(self, text: str) -> str:
        """As it would be spelled if it were a stem."""
    def stem(self, word: str) -> str: ...
    def read(self, word: str, ends: Sequence[int] | None = None) -> _Record:
        """Where the token's morphs end, their base forms, and its stem."""
    def map(self, words: list[str], in_full: bool) -> list[Any]:
        """The record of each word, or only its stem."""
