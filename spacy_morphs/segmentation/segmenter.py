"""What every segmenter can do, whichever method trained it."""

import copy
import math
import os
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from types import MappingProxyType
from typing import Any, ClassVar, TypeVar

import numpy as np

from ..checks import check_names, many_words, real_number, require_text, whole_number
from ..errors import NotTrainedError
from ..io.model_file import ModelFile, unpack_strings
from ..models.base import Model
from ..models.options import MethodOptions
from ..text.markers import DEFAULT_MARKER, get_marker
from ._decoder import Decoder, EdgeModel
from ._marking import mark_cuts
from .categories.tagger import CategoryModel
from .compounds import compound_parts
from .labeller import Labeller
from .rare_words import RareWords
from .results import Candidate, Morph, Segmentations
from .text_rules import FixedAnalyses, TextRules
from .training_words import AnalysedWords, TrainingJob

MAX_NBEST = 1000

SegmenterT = TypeVar("SegmenterT", bound="Segmenter")


@dataclass(frozen=True)
class SegmenterState:
    """What a segmenter holds, whatever its method."""

    rules: TextRules
    options: Any
    summary: dict[str, Any]
    words: AnalysedWords
    categories: CategoryModel


class Segmenter(Model):
    """Cuts words into morphs."""

    kind = "segmenter"
    options_class: ClassVar[type[MethodOptions]]
    labeller: Labeller | None = None
    spellings: tuple[str, ...] = ()
    """Of those of `words` that folding misspells, such as straße."""

    def __init__(self, state: SegmenterState, edges: EdgeModel) -> None:
        self.options: MethodOptions = state.options
        self.words = state.words
        self._summary = state.summary
        self.category_model = state.categories
        self.edges = edges
        self._use_rules(state.rules)

    @cached_property
    def lexicon(self) -> Mapping[str, int]:
        """Each folded morph with its count, commonest first."""
        pairs = sorted(self._count_morphs().items(), key=lambda pair: (-pair[1], pair[0]))
        return MappingProxyType(dict(pairs))

    def segment(self, word: str) -> list[str]:
        """The morphs of one token. They join to exactly that token."""
        return self._decoder.segment(word)

    def segment_batch(self, words: Iterable[str]) -> Segmentations:
        words = many_words(words, "segment_batch")
        return Segmentations(words, *self._decoder.segment_batch(words))

    def segment_text(self, text: str, marker: str = DEFAULT_MARKER) -> str:
        """Mark the cuts in running text, in a way that `join_text` undoes."""
        style = get_marker(marker)
        require_text(text)
        return style.tidy(
            mark_cuts(self._decoder, style.escape(text), style.opener, style.joiner, style.closer)
        )

    def label(self, word: str) -> list[str]:
        """The labels of a token's morphs, such as `talo_N` and `+INE`."""
        if self.labeller is None:
            raise NotTrainedError("this model has no labels. Train it on morph:label annotations")
        return self.labeller.label(self.segment(word))

    def nbest(self, word: str, n: int) -> list[Candidate]:
        """Up to `n` ways to cut a token, the best first."""
        found = self._decoder.nbest(word, whole_number("n", n, 1, MAX_NBEST), Candidate)
        return found or [Candidate(self.segment(word), math.inf)]

    def sample(self, word: str, seed: int | None = None, temperature: float = 1.0) -> list[str]:
        """Draw a way to cut a token. A higher temperature gives more variety."""
        sharpness = 1 / real_number("temperature", temperature, 1e-3, 1e6)
        seed = _fresh_seed() if seed is None else whole_number("seed", seed, 0)
        return self._decoder.sample(word, sharpness, seed) or self.segment(word)

    def cut_probabilities(self, word: str) -> list[float]:
        """Item i is the probability of a cut between `word[i]` and `word[i + 1]`."""
        return self._decoder.cut_probabilities(word)

    def categories(self, word: str) -> list[str]:
        """For each morph: "prefix", "stem", "suffix", or "other" for punctuation and symbols."""
        return list(self._tag(word)[1])

    def compound_parts(self, word: str) -> list[str]:
        """Each stem with its affixes. Punctuation between two parts is left out."""
        return compound_parts(*self._tag(word))

    def morphs(self, word: str) -> list[Morph]:
        """The morphs of a token with their offsets, categories and confidences."""
        morphs, categories = self._tag(word)
        ends, probabilities = accumulate(map(len, morphs)), [*self.cut_probabilities(word), 1.0]
        return [
            Morph(text, end - len(text), end, category, probabilities[end - 1])
            for text, end, category in zip(morphs, ends, categories, strict=True)
        ]

    def with_overrides(
        self: SegmenterT, fixed: FixedAnalyses | None = None, protected: Iterable[str] = ()
    ) -> SegmenterT:
        """A copy that gives `fixed` words these morphs, and leaves `protected` ones whole."""
        changed = copy.copy(self)
        changed._use_rules(self.rules.with_fixed(fixed, protected))
        return changed

    def without(self: SegmenterT, rare: RareWords) -> SegmenterT:
        """A copy that does not store these words, nor the morphs that only they have."""
        if not rare:
            return self
        words, categories = self.words.without(rare), self.category_model.without(rare)
        model = self._without(
            rare, SegmenterState(self.rules, self.options, self._summary, words, categories)
        )
        model.spellings = tuple(
            w for w in self.spellings if self.rules.normalizer.fold(w) not in rare
        )
        model.labeller = self.labeller
        return model

    def _facts(self) -> dict[str, Any]:
        return {
            **copy.deepcopy(self._summary),
            "fixed_words": len(self.rules.fixed),
            "scripts": list(self.rules.scripts or ()),
            "options": self.options.as_dict() | self.rules.options.as_dict(),
        }

    def _fill(self, file: ModelFile) -> None:
        file.header |= {"options": self.options.as_dict(), "summary": self._summary}
        self.rules.write(file)
        self.words.write(file)
        file.put_strings("spellings", self.spellings)
        self.category_model.write(file)
        self._write(file)
        if self.labeller:
            self.labeller.write(file)

    @classmethod
    def from_file(cls: type[SegmenterT], file: ModelFile) -> SegmenterT:
        given = file.value("options", dict)
        check_names(given, cls.options_class.names(), f"method {cls.method!r}")
        state = SegmenterState(
            TextRules.read(file),
            cls.options_class.pick(given),
            file.value("summary", dict),
            AnalysedWords.read(file),
            CategoryModel.read(file),
        )
        model = cls._read(file, state)
        model.spellings = tuple(file.strings("spellings"))
        model.labeller = Labeller.read(file, model.rules.normalizer.fold)
        return model

    def __repr__(self) -> str:
        return f"<{self.method} segmenter, trained on {self._summary.get('word_types')} words>"

    def _tag(self, word: str) -> tuple[list[str], tuple[str, ...]]:
        return self._decoder.tag(word, self.category_model.edges)

    def _count_morphs(self) -> Mapping[str, int]:
        return Counter(unpack_strings(self.words.text, np.diff(np.flatnonzero(self.words.cuts))))

    def _use_rules(self, rules: TextRules) -> None:
        self.rules = rules
        self._decoder = Decoder(rules.normalizer, self.edges)

    @classmethod
    @abstractmethod
    def train(cls: type[SegmenterT], job: TrainingJob, options: Any) -> SegmenterT: ...

    @abstractmethod
    def _without(self: SegmenterT, rare: RareWords, state: SegmenterState) -> SegmenterT:
        """`state` has already lost them."""

    @abstractmethod
    def _write(self, file: ModelFile) -> None: ...

    @classmethod
    @abstractmethod
    def _read(cls: type[SegmenterT], file: ModelFile, state: SegmenterState) -> SegmenterT: ...


def _fresh_seed() -> int:
    return int.from_bytes(os.urandom(8), "little")
