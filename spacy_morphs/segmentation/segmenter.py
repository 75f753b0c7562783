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

from ..checks import many_words, real_number, require_text, whole_number
from ..errors import NotTrainedError
from ..io.model_file import ModelFile, unpack_strings
from ..models.base import Model
from ..models.options import TrainingOptions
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
    """Cuts words into morphs. It comes from `train_segmenter` or `load`.

    Attributes
    ----------
    labeller : Labeller or None
        Its ``pairs(morphs)`` gives each morph with its label, if the model learned from labels.
    """

    kind = "segmenter"
    _options_class: ClassVar[type[TrainingOptions]]
    labeller: Labeller | None = None
    _spellings: tuple[str, ...] = ()
    """Of those of `words` that folding misspells, such as straße."""

    def __init__(self, state: SegmenterState, edges: EdgeModel) -> None:
        self._options: TrainingOptions = state.options
        self._words = state.words
        self._summary = state.summary
        self._categories = state.categories
        self._edges = edges
        self._use_rules(state.rules)

    @cached_property
    def lexicon(self) -> Mapping[str, int]:
        """Each folded morph with its count, commonest first."""
        pairs = sorted(self._count_morphs().items(), key=lambda pair: (-pair[1], pair[0]))
        return MappingProxyType(dict(pairs))

    def segment(self, word: str) -> list[str]:
        """Cut one token.

        Parameters
        ----------
        word : str
            One token, as it is written.

        Returns
        -------
        list of str
            Its morphs, which join to exactly the token.

        Raises
        ------
        InputError
            If `word` is not a string.
        """
        return self._decoder.segment(word)

    def segment_batch(self, words: Iterable[str]) -> Segmentations:
        """Cut many tokens, sooner than one by one.

        Parameters
        ----------
        words : iterable of str
            Tokens, as they are written.

        Returns
        -------
        Segmentations
            The morphs of each.

        Raises
        ------
        InputError
            If `words` is one string, or holds anything but strings.
        """
        words = many_words(words, "segment_batch")
        return Segmentations(words, *self._decoder.segment_batch(words))

    def segment_text(self, text: str, marker: str = DEFAULT_MARKER) -> str:
        """Mark the cuts in running text.

        Parameters
        ----------
        text : str
            Running text.
        marker : str, default "suffix"
            "suffix" (``walk@@ ed``), "prefix" (``walk @@ed``), "both" (``walk+ +ed``) or "boundary"
            (``<w> walk ed <w>``).

        Returns
        -------
        str
            The text with marks, which `join_text` undoes.

        Raises
        ------
        InputError
            If `text` is not a string.
        OptionError
            If the marker is unknown.
        """
        style = get_marker(marker)
        require_text(text)
        return style.tidy(
            mark_cuts(self._decoder, style.escape(text), style.opener, style.joiner, style.closer)
        )

    def label(self, word: str) -> list[str]:
        """Label the morphs of a token.

        Parameters
        ----------
        word : str
            One token, as it is written.

        Returns
        -------
        list of str
            Labels such as ``talo_N`` and ``+INE``.

        Raises
        ------
        NotTrainedError
            If the model learned from no labels.
        """
        if self.labeller is None:
            raise NotTrainedError("this model has no labels. Train it on morph:label annotations")
        return self.labeller.label(self.segment(word))

    def nbest(self, word: str, n: int) -> list[Candidate]:
        """List the best ways to cut a token.

        Parameters
        ----------
        word : str
            One token, as it is written.
        n : int
            How many at most, up to 1,000.

        Returns
        -------
        list of Candidate
            The best comes first.

        Raises
        ------
        OptionError
            If `n` is out of range.
        """
        found = self._decoder.nbest(word, whole_number("n", n, 1, MAX_NBEST), Candidate)
        return found or [Candidate(self.segment(word), math.inf)]

    def sample(self, word: str, seed: int | None = None, temperature: float = 1.0) -> list[str]:
        """Draw a way to cut a token.

        Parameters
        ----------
        word : str
            One token, as it is written.
        seed : int, optional
            The same word and seed give the same draw. By default each draw is new.
        temperature : float, default 1.0
            A higher one gives more variety.

        Returns
        -------
        list of str
            The morphs.

        Raises
        ------
        OptionError
            If `seed` or `temperature` is out of range.
        """
        sharpness = 1 / real_number("temperature", temperature, 1e-3, 1e6)
        seed = _fresh_seed() if seed is None else whole_number("seed", seed, 0)
        return self._decoder.sample(word, sharpness, seed) or self.segment(word)

    def cut_probabilities(self, word: str) -> list[float]:
        """Find how likely a cut is between every two characters.

        Parameters
        ----------
        word : str
            One token, as it is written.

        Returns
        -------
        list of float
            Item i is for a cut between ``word[i]`` and ``word[i + 1]``.

        Raises
        ------
        InputError
            If `word` is not a string.
        """
        return self._decoder.cut_probabilities(word)

    def categories(self, word: str) -> list[str]:
        """Find the category of each morph of a token.

        Parameters
        ----------
        word : str
            One token, as it is written.

        Returns
        -------
        list of str
            "prefix", "stem", "suffix", or "other" for punctuation and symbols.

        Raises
        ------
        InputError
            If `word` is not a string.
        """
        return list(self._tag(word)[1])

    def compound_parts(self, word: str) -> list[str]:
        """Split a compound.

        Parameters
        ----------
        word : str
            One token, as it is written.

        Returns
        -------
        list of str
            Each stem with its affixes. Punctuation between two parts is left out.

        Raises
        ------
        InputError
            If `word` is not a string.
        """
        return compound_parts(*self._tag(word))

    def morphs(self, word: str) -> list[Morph]:
        """Cut a token, and describe each morph.

        Parameters
        ----------
        word : str
            One token, as it is written.

        Returns
        -------
        list of Morph
            With their offsets, categories and confidences.

        Raises
        ------
        InputError
            If `word` is not a string.
        """
        morphs, categories = self._tag(word)
        ends, probabilities = accumulate(map(len, morphs)), [*self.cut_probabilities(word), 1.0]
        return [
            Morph(text, end - len(text), end, category, probabilities[end - 1])
            for text, end, category in zip(morphs, ends, categories, strict=True)
        ]

    def with_overrides(
        self: SegmenterT, fixed: FixedAnalyses | None = None, protected: Iterable[str] = ()
    ) -> SegmenterT:
        """Make a copy that cuts some words as it is told to.

        Parameters
        ----------
        fixed : mapping, optional
            Words with the morphs that they get.
        protected : iterable of str, optional
            Words to leave whole.

        Returns
        -------
        Segmenter
            The copy. It keeps earlier overrides of other words.

        Raises
        ------
        InputError
            If morphs do not spell their word.
        """
        changed = copy.copy(self)
        changed._use_rules(self._rules.with_fixed(fixed, protected))
        return changed

    def _without(self: SegmenterT, rare: RareWords) -> SegmenterT:
        """A copy that does not store these words, nor the morphs that only they have."""
        if not rare:
            return self
        words, categories = self._words.without(rare), self._categories.without(rare)
        rules = self._rules.with_orthography(self._rules.orthography.without(rare.__contains__))
        model = self._drop_own(
            rare, SegmenterState(rules, self._options, self._summary, words, categories)
        )
        model._spellings = tuple(
            w for w in self._spellings if self._rules.normalizer.fold(w) not in rare
        )
        model.labeller = self.labeller
        return model

    def _facts(self) -> dict[str, Any]:
        return {
            **self._summary,
            "fixed_words": len(self._rules.fixed),
            "text_rules": self._rules.options.text_rules,
            "scripts": list(self._rules.scripts or ()),
            "options": self._options.as_dict() | self._rules.options.as_dict(),
        }

    def _fill(self, file: ModelFile) -> None:
        file.header |= {"options": self._options.as_dict(), "summary": self._summary}
        self._rules.write(file)
        self._words.write(file)
        file.put_strings("spellings", self._spellings)
        self._categories.write(file)
        self._write(file)
        if self.labeller:
            self.labeller.write(file)

    @classmethod
    def _unpack(cls: type[SegmenterT], file: ModelFile) -> SegmenterT:
        state = SegmenterState(
            TextRules.read(file),
            cls._options_class.checked(file.value("options", dict)),
            file.value("summary", dict),
            AnalysedWords.read(file),
            CategoryModel.read(file),
        )
        model = cls._read(file, state)
        model._spellings = tuple(file.strings("spellings"))
        model.labeller = Labeller.read(file, model._rules.normalizer.fold)
        return model

    def __repr__(self) -> str:
        return f"<{self.method} segmenter, trained on {self._summary.get('word_types')} words>"

    def _tag(self, word: str) -> tuple[list[str], tuple[str, ...]]:
        return self._decoder.tag(word, self._categories.edges)

    def _count_morphs(self) -> Mapping[str, int]:
        return Counter(unpack_strings(self._words.text, np.diff(np.flatnonzero(self._words.cuts))))

    def _use_rules(self, rules: TextRules) -> None:
        self._rules = rules
        self._decoder = Decoder(rules.normalizer, self._edges)

    @classmethod
    @abstractmethod
    def _train(cls: type[SegmenterT], job: TrainingJob, options: Any) -> SegmenterT: ...

    @abstractmethod
    def _drop_own(self: SegmenterT, rare: RareWords, state: SegmenterState) -> SegmenterT:
        """`state` has already lost them."""

    @abstractmethod
    def _write(self, file: ModelFile) -> None: ...

    @classmethod
    @abstractmethod
    def _read(cls: type[SegmenterT], file: ModelFile, state: SegmenterState) -> SegmenterT: ...


def _fresh_seed() -> int:
    return int.from_bytes(os.urandom(8), "little")
