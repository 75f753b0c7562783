from collections.abc import Sequence
from typing import Any, final

from ..segmentation._decoder import EdgeModel
from ..segmentation.categories.tagger import CategoryModel
from ..text._normalizer import Normalizer
from .overrides import Overrides
from .results import Analysis, Record
from .spelling import Spelling

class FormModel: ...

@final
class WordAnalyzer:
    def __init__(
        self,
        normalizer: Normalizer,
        edges: EdgeModel,
        model: FormModel,
        spelling: Spelling | None = None,
        overrides: Overrides | None = None,
        categories: CategoryModel | None = None,
    ) -> None:
        """Only `analyze` and `describe` need the categories."""
    def stem(self, word: str) -> str: ...
    def lemma(self, word: str) -> str: ...
    def analyze(self, word: str) -> Analysis: ...
    def describe(
        self, word: str, ends: tuple[int, ...] | None = None, categories: Sequence[str] = ()
    ) -> tuple[Analysis, list[tuple[str, ...]]]:
        """With the labels of each morph, and without the cache. `ends` imposes the cuts."""
    def read(self, word: str, ends: Sequence[int] | None = None) -> Record:
        """Without the cache."""
    def map(self, words: list[str], with_base_forms: bool) -> list[Any]:
        """The stem of each word, or else a tuple that starts with its record."""
    def spell(self, text: str) -> str:
        """As it would be spelled if it were a stem."""
