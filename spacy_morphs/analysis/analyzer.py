"""What every analyzer can do, whichever method trained it."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, TypeVar

from ..annotations import AnalysesLike
from ..checks import many_words, strings
from ..errors import OptionError
from ..io.model_file import ModelFile
from ..models.base import Model
from ..models.options import TrainingOptions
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
    """Finds the base forms of a word's morphs, and its stem.

    It comes from `train_analyzer` or `load`.

    Attributes
    ----------
    segmenter : Segmenter or None
        The one whose cuts it uses, unless it makes its own.
    """

    kind = "analyzer"
    _options_class: ClassVar[type[TrainingOptions]]
    _uses_segmenter: ClassVar[bool] = False
    segmenter: Segmenter | None = None

    def __init__(
        self,
        state: AnalyzerState,
        rules: TextRules,
        categories: CategoryModel,
        edges: EdgeModel,
        forms: FormModel,
    ) -> None:
        self._options: TrainingOptions = state.options
        self._rules = rules = rules.with_orthography(
            rules.orthography.keeping_apart(state.overrides.records)
        )
        self._categories, self._state = categories, state
        self._kernel = WordAnalyzer(
            rules.normalizer, edges, forms, state.spelling, state.overrides, categories
        )

    def analyze(self, word: str) -> Analysis:
        """Analyze one token.

        Parameters
        ----------
        word : str
            One token, as it is written.

        Returns
        -------
        Analysis
            Its morphs, base forms, stem and the rest.

        Raises
        ------
        InputError
            If `word` is not a string.
        """
        return self._kernel.analyze(word)

    def analyze_batch(self, words: Iterable[str]) -> Analyses:
        """Analyze many tokens.

        Parameters
        ----------
        words : iterable of str
            Tokens, as they are written.

        Returns
        -------
        Analyses
            Their stems and base forms are found now, and the other fields when they are read.

        Raises
        ------
        InputError
            If `words` is one string, or holds anything but strings.
        """
        words = many_words(words, "analyze_batch")
        return Analyses(words, self._kernel.map(words, True), self.analyze)

    def stem(self, word: str) -> str:
        """Find the key for search, which all inflected forms of a word share.

        Parameters
        ----------
        word : str
            One token, as it is written.

        Returns
        -------
        str
            In lower case, with derivation and compound parts kept.

        Raises
        ------
        InputError
            If `word` is not a string.
        """
        return self._kernel.stem(word)

    def stem_batch(self, words: Iterable[str]) -> list[str]:
        """Find the stems of many tokens, sooner than one by one.

        Parameters
        ----------
        words : iterable of str
            Tokens, as they are written.

        Returns
        -------
        list of str
            The stem of each.

        Raises
        ------
        InputError
            If `words` is one string, or holds anything but strings.
        """
        return self._kernel.map(many_words(words, "stem_batch"), False)

    def lemma(self, word: str) -> str:
        """Find the stem as a word.

        Parameters
        ----------
        word : str
            One token, as it is written.

        Returns
        -------
        str
            In real spelling, and with its usual capitals.

        Raises
        ------
        InputError
            If `word` is not a string.
        """
        return self._kernel.lemma(word)

    def fold(self, text: str) -> str:
        """Fold case and spelling variants as the model does.

        Parameters
        ----------
        text : str
            Any string.

        Returns
        -------
        str
            The form that the model looks up, and that a `Mutation` applies to.
        """
        return self._rules.normalizer.fold(text)

    def morphemes(self) -> list[Morpheme]:
        """List the morphemes of the commonest training words.

        Returns
        -------
        list of Morpheme
            Each with its variants, commonest first.
        """
        return list_morphemes((self.analyze(word), count) for word, count in self._counted_words())

    def with_overrides(
        self: AnalyzerT,
        annotations: AnalysesLike | None = None,
        stems: Mapping[str, str] | None = None,
        protected: Iterable[str] = (),
    ) -> AnalyzerT:
        """Make a copy that analyzes some words as it is told to. Their relatives follow.

        Parameters
        ----------
        annotations : mapping, optional
            Words with their morphs, base forms or labels.
        stems : mapping, optional
            Words with the stems that they get.
        protected : iterable of str, optional
            Words that stay whole, and are their own stems.

        Returns
        -------
        Analyzer
            The copy. It keeps earlier overrides of other words.

        Raises
        ------
        InputError
            If an annotation is faulty, or a word is too long.
        OptionError
            If `stems` or `protected` holds anything but strings.
        """
        protected = strings("protected", protected)
        if not isinstance(stems, Mapping | None):
            raise OptionError("stems must map each word to its stem")
        stems = dict(stems or {})
        strings("stems", [*stems, *stems.values()])
        aligned = align_annotations({} if annotations is None else annotations)
        pieces = (piece for each in aligned.values() for option in each for piece in option)
        base_forms = [piece.base_form for piece in pieces if piece.base_form]
        normalizer = self._rules.normalizer
        spelling = self._state.spelling.taught(
            [*stems.values(), *protected], base_forms, normalizer
        )
        spell = WordAnalyzer(normalizer, EdgeModel(), FormModel(), spelling).spell
        overrides = self._state.overrides.extended(
            self._kernel, normalizer, spell, aligned, stems, protected
        )
        return self._taught(replace(self._state, spelling=spelling, overrides=overrides))

    def __repr__(self) -> str:
        return f"<{self.method} analyzer, trained on {self._state.summary.get('word_types')} words>"

    def _facts(self) -> dict[str, Any]:
        return {
            **self._state.summary,
            "fixed_words": len(self._state.overrides.records),
            "text_rules": self._rules.options.text_rules,
            "options": self._options.as_dict() | self._rules.options.as_dict(),
        }

    def _fill(self, file: ModelFile) -> None:
        file.header |= {"options": self._options.as_dict(), "summary": self._state.summary}
        self._state.spelling.write(file)
        self._state.overrides.write(file)
        self._write(file)

    @classmethod
    def _read_state(cls, file: ModelFile, rules: TextRules) -> AnalyzerState:
        options = cls._options_class.checked(file.value("options", dict))
        summary = file.value("summary", dict)
        return AnalyzerState(
            options, summary, Spelling.read(file), Overrides.read(file, rules.normalizer.fold)
        )

    @classmethod
    @abstractmethod
    def _train(
        cls: type[AnalyzerT], job: TrainingJob, segmenter: Segmenter | None, state: AnalyzerState
    ) -> AnalyzerT: ...

    @abstractmethod
    def _counted_words(self) -> Iterator[tuple[str, int]]:
        """Training words with their counts, commonest first."""

    @abstractmethod
    def _write(self, file: ModelFile) -> None: ...

    @abstractmethod
    def _taught(self: AnalyzerT, state: AnalyzerState) -> AnalyzerT: ...
