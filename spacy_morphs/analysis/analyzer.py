"""What every analyzer can do, whichever method trained it."""

import copy
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, TypeVar

from ..annotations import AnalysesLike
from ..checks import check_names, many_words, strings
from ..errors import OptionError
from ..io.model_file import ModelFile
from ..models.base import Model
from ..models.options import MethodOptions
from ..segmentation._decoder import EdgeModel
from ..segmentation.categories.tagger import CategoryModel
from ..segmentation.segmenter import Segmenter
from ..segmentation.text_rules import TextRules
from ..segmentation.training_words import TrainingJob
from ._analyzer import FormModel, WordAnalyzer
from .alignment import align_annotations
from .morphemes import Morpheme, list_morphemes
from .overrides import Overrides
from .results import Analyses, Analysis
from .spelling import Spelling

AnalyzerT = TypeVar("AnalyzerT", bound="Analyzer")


@dataclass(frozen=True)
class AnalyzerState:
    """What an analyzer holds, whatever its method."""

    options: Any
    summary: dict[str, Any]
    spelling: Spelling
    overrides: Overrides


class Analyzer(Model):
    """Finds the base forms of a word's morphs, and its stem."""

    kind = "analyzer"
    options_class: ClassVar[type[MethodOptions]]
    uses_segmenter: ClassVar[bool] = False
    segmenter: Segmenter | None = None
    """The one whose cuts it uses, unless it makes its own."""

    def __init__(
        self,
        state: AnalyzerState,
        rules: TextRules,
        categories: CategoryModel,
        edges: EdgeModel,
        forms: FormModel,
    ) -> None:
        self.options: MethodOptions = state.options
        self.rules = rules
        self._categories, self._state = categories, state
        self._kernel = WordAnalyzer(
            rules.normalizer, edges, forms, state.spelling, state.overrides, categories
        )

    def analyze(self, word: str) -> Analysis:
        return self._kernel.analyze(word)

    def analyze_batch(self, words: Iterable[str]) -> Analyses:
        words = many_words(words, "analyze_batch")
        return Analyses(words, self._kernel.map(words, True), self._kernel.analyze)

    def stem(self, word: str) -> str:
        """The key for search, the same for all inflected forms of a word."""
        return self._kernel.stem(word)

    def stem_batch(self, words: Iterable[str]) -> list[str]:
        return self._kernel.map(many_words(words, "stem_batch"), False)

    def lemma(self, word: str) -> str:
        """The stem as a word: in real spelling, and with its usual capitals."""
        return self._kernel.lemma(word)

    def fold(self, text: str) -> str:
        return self.rules.normalizer.fold(text)

    def morphemes(self) -> list[Morpheme]:
        """Each morpheme of the commonest training words with its variants, commonest first."""
        return list_morphemes((self.analyze(word), count) for word, count in self._words())

    def with_overrides(
        self: AnalyzerT,
        annotations: AnalysesLike | None = None,
        stems: Mapping[str, str] | None = None,
        protected: Iterable[str] = (),
    ) -> AnalyzerT:
        """A copy that gives words these analyses or `stems`, and leaves `protected` ones whole."""
        protected = strings("protected", protected)
        if not isinstance(stems, Mapping | None):
            raise OptionError("stems must map each word to its stem")
        stems = dict(stems or {})
        strings("stems", [*stems, *stems.values()])
        aligned = align_annotations({} if annotations is None else annotations)
        pieces = (piece for each in aligned.values() for option in each for piece in option)
        base_forms = [piece.base_form for piece in pieces if piece.base_form]
        spelling = self._state.spelling.taught([*stems.values(), *protected], base_forms, self.fold)
        normalizer = self.rules.normalizer
        spell = WordAnalyzer(normalizer, EdgeModel(), FormModel(), spelling).spell
        overrides = self._state.overrides.extended(
            self._kernel, normalizer, spell, aligned, stems, protected
        )
        return self._taught(replace(self._state, spelling=spelling, overrides=overrides))

    def __repr__(self) -> str:
        return f"<{self.method} analyzer, trained on {self._state.summary.get('word_types')} words>"

    def _facts(self) -> dict[str, Any]:
        return {
            **copy.deepcopy(self._state.summary),
            "fixed_words": len(self._state.overrides.records),
            "options": self.options.as_dict() | self.rules.options.as_dict(),
        }

    def _fill(self, file: ModelFile) -> None:
        file.header |= {"options": self.options.as_dict(), "summary": self._state.summary}
        self._state.spelling.write(file)
        self._state.overrides.write(file)
        self._write(file)

    @classmethod
    def _read_state(cls, file: ModelFile, rules: TextRules) -> AnalyzerState:
        given = file.value("options", dict)
        check_names(given, cls.options_class.names(), f"method {cls.method!r}")
        options, summary = cls.options_class.pick(given), file.value("summary", dict)
        return AnalyzerState(
            options, summary, Spelling.read(file), Overrides.read(file, rules.normalizer.fold)
        )

    @classmethod
    @abstractmethod
    def train(
        cls: type[AnalyzerT], job: TrainingJob, segmenter: Segmenter | None, state: AnalyzerState
    ) -> AnalyzerT: ...

    @abstractmethod
    def _words(self) -> Iterator[tuple[str, int]]:
        """Training words with their counts, commonest first."""

    @abstractmethod
    def _write(self, file: ModelFile) -> None: ...

    @abstractmethod
    def _taught(self: AnalyzerT, state: AnalyzerState) -> AnalyzerT: ...
