"""What every analyzer can do, whichever method trained it."""

import copy
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any, ClassVar, TypeVar

from ..annotations import AnalysesLike
from ..checks import check_names, strings
from ..errors import InputError, OptionError
from ..io.model_file import ModelFile
from ..models.base import Model
from ..models.options import MethodOptions
from ..segmentation._decoder import Decoder, EdgeModel
from ..segmentation.categories.tagger import CategoryModel
from ..segmentation.compounds import part_ranges
from ..segmentation.segmenter import Segmenter
from ..segmentation.text_rules import TextRules
from ..segmentation.training_words import TrainingJob
from ._analyzer import FormModel, WordAnalyzer
from .alignment import align_annotations
from .morphemes import Morpheme, list_morphemes
from .mutations import Mutation
from .overrides import Overrides
from .results import Analyses, Analysis, Record
from .spelling import Spelling

_CACHED_ANALYSES, _LONGEST_CACHED = 1 << 16, 64
_CACHED_MUTATIONS = 1 << 14
_NO_CHANGE = Mutation()

_Texts = tuple[str, ...]
_Fields = tuple[_Texts, _Texts, tuple[Mutation, ...], _Texts, _Texts, str, _Texts, str]
"""An analysis without its word. No caller can change tuples, and the collector soon skips them."""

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
        self.rules, self.fold = rules, rules.normalizer.fold
        self._categories, self._tagger = categories, Decoder(rules.normalizer, edges)
        self._state = state
        self._analyses: dict[str, _Fields] = {}
        self._mutation = lru_cache(_CACHED_MUTATIONS)(partial(_mutation, self.fold))
        respellings = state.spelling.respellings(self.fold)
        self._reader = WordAnalyzer(
            rules.normalizer, edges, forms, respellings, state.overrides.records
        )

    def analyze(self, word: str) -> Analysis:
        fields = self._analyses.get(word) if isinstance(word, str) else None
        if fields is None:
            fields = self._analyze(word)
            if len(self._analyses) >= _CACHED_ANALYSES:
                self._analyses.clear()
            if len(word) <= _LONGEST_CACHED:
                self._analyses[word] = fields
        morphs, bases, mutations, categories, labels, stem, parts, lemma = fields
        lists = [*morphs], [*bases], [*mutations], [*categories], [*labels]
        return tuple.__new__(Analysis, (word, *lists, stem, [*parts], lemma))

    def analyze_batch(self, words: Iterable[str]) -> Analyses:
        words = _many(words, "analyze")
        return Analyses(words, self._reader.map(words, True), self.analyze, self._base_forms)

    def stem(self, word: str) -> str:
        """The key for search, the same for all inflected forms of a word."""
        return self._reader.stem(word)

    def stem_batch(self, words: Iterable[str]) -> list[str]:
        return self._reader.map(_many(words, "stem"), False)

    def lemma(self, word: str) -> str:
        """The stem as a word: in real spelling, and with its usual capitals."""
        return self._state.spelling.lemma(word, self.stem(word), self.fold)

    def read(self, word: str, ends: Sequence[int] | None = None) -> Record:
        """Where the morphs end, their base forms, and the stem. `ends` imposes the cuts."""
        record = self._reader.read(word, ends)
        return record[0], self._base_forms(word, record), record[2]

    def labels_by_morph(
        self, morphs: list[str], record: Record, categories: Sequence[str]
    ) -> list[tuple[str, ...]]:
        """A taught morph can have no label, or several."""
        return self._state.overrides.label(morphs, record[1], categories)

    def parts(self, morphs: list[str], record: Record, categories: Sequence[str]) -> list[str]:
        _, bases, stem = record
        if categories.count("stem") < 2:
            return [stem] if stem else []
        # A long suffix can pass for a stem, but is no part if the word's stem has lost it.
        size = len(self.fold(stem))
        ranges = [
            r for r in part_ranges(categories) if len(self.fold("".join(morphs[: r[0]]))) < size
        ]
        if len(ranges) < 2:
            return [stem]
        return [
            self.stem("".join(morphs[first:stop]) if stop - first > 1 else bases[first])
            for first, stop in ranges
        ]

    def categories(self, word: str, ends: tuple[int, ...]) -> tuple[str, ...]:
        return self._categories.tag(self._tagger, word, ends)[1]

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
        speller = WordAnalyzer(
            self.rules.normalizer, EdgeModel(), FormModel(), spelling.respellings(self.fold), {}
        )
        overrides = self._state.overrides.extended(self, speller.spell, aligned, stems, protected)
        return self._taught(replace(self._state, spelling=spelling, overrides=overrides))

    def __repr__(self) -> str:
        return f"<{self.method} analyzer, trained on {self._state.summary.get('word_types')} words>"

    def _base_forms(self, word: str, record: Record) -> tuple[str, ...]:
        return self._state.spelling.base_forms(word, record[0], record[1], self.fold)

    def _analyze(self, word: str) -> _Fields:
        record = ends, bases, stem = self.read(word)
        morphs = [word[start:end] for start, end in pairwise((0, *ends))]
        categories = self.categories(word, ends)
        return (
            tuple(morphs),
            bases,
            tuple(map(self._mutation, bases, morphs)),
            categories,
            sum(self.labels_by_morph(morphs, record, categories), ()),
            stem,
            tuple(self.parts(morphs, record, categories)),
            self._state.spelling.lemma(word, stem, self.fold),
        )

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


def _mutation(fold: Callable[[str], str], base_form: str, morph: str) -> Mutation:
    return _NO_CHANGE if base_form == morph else Mutation.between(fold(base_form), fold(morph))


def _many(words: Iterable[str], single: str) -> list[str]:
    if isinstance(words, str) or not isinstance(words, Iterable):
        raise InputError(f"{single}_batch takes many words. For one, use {single}")
    return list(words)
