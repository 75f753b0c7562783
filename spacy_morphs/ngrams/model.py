"""One n-gram model, trained here or imported."""

import copy
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._core.strings import StringTable
from .._core.token_index import TokenIndex
from ..checks import require_many, strings
from ..io.model_file import ModelFile
from ._scorer import SentenceScorer
from ._token_reader import CharacterModel, TokenReader
from .base import LanguageModel
from .marks import join_flags, word_starts
from .scores import Scores
from .table import NgramTable, last_log_probs
from .token_units import TokenScorer
from .tokens import END, RESERVED, START, UNKNOWN, Sentence, TokenNumbers, number_tokens
from .units import UnitSplitter

if TYPE_CHECKING:
    from ..segmentation.segmenter import Segmenter


class NgramModel(LanguageModel):
    """A model over words, letters or morphs. See docs/ngrams.md."""

    method = "kneser-ney"

    def __init__(
        self,
        units: UnitSplitter,
        vocabulary: StringTable,
        table: NgramTable,
        summary: dict[str, Any],
    ) -> None:
        self.table = table
        self.marker = units.options.marker
        self._units, self._vocabulary, self._summary = units, vocabulary, summary
        self._scorer = table.scorer()
        # An imported model scores as it does in other tools, where <unk> is the whole price.
        self._unknown_is_dear = summary.get("unknown_weight") is not None
        self.spells_unknown = not (self._unknown_is_dear or summary.get("imported"))
        if units.are_tokens:
            self._known = TokenIndex(vocabulary)
            character_model = self._character_model if self.spells_unknown else None
            # On a short sentence, a call through Python would take a quarter of the time.
            self.log_prob = SentenceScorer(self._scorer, self._known, character_model).log_prob  # type: ignore[method-assign]

    @property
    def segmenter(self) -> "Segmenter | None":
        return self._units.segmenter

    @property
    def order(self) -> int:
        return len(self._sizes)

    @cached_property
    def vocabulary(self) -> tuple[str, ...]:
        """The units, with <unk>, <s> and </s> first."""
        return tuple(self._vocabulary.texts())

    def units(self, tokens: Sentence) -> list[str]:
        """A sentence as the model sees it, and as other tools must give it to an exported file."""
        text, names = number_tokens([tokens])
        units = list(opening := self._units.opening)
        for token in text[1:-1].tolist():
            units += self._units.of_token(names[token]) if token else [RESERVED[UNKNOWN], *opening]
        return units

    def score(self, sentences: Iterable[Sentence]) -> Scores:
        """Score many sentences at once."""
        if not self._units.are_tokens:
            text, names = number_tokens(sentences)
            found = self.token_log_probs(text, names, self.spells_unknown)
            return self._scores(text, names, *found)
        require_many("sentences", sentences, "sentences")
        new, known = StringTable(), len(self._vocabulary)
        needs_new = self.spells_unknown or self.marker != "none"
        text = TokenReader(self._known, TokenIndex(new) if needs_new else None).read(sentences)
        log_probs, unknown = self._scorer.log_probs(text), text == UNKNOWN
        if len(new):
            is_new = text >= known
            unknown |= is_new
            if self.spells_unknown:
                log_probs[is_new] += self._character_model.log_probs(new)[text[is_new] - known]

        def flags() -> NDArray[np.bool_]:
            return np.concatenate([self._join_flags, join_flags(new.texts(), self.marker)])

        return Scores(text, log_probs, unknown, lambda: word_starts(text, self.marker, flags))

    def distribution(self, history: Iterable[str] = ()) -> dict[str, float]:
        """The probability of each unit after these units. A sentence's history starts with <s>."""
        numbers = [self._vocabulary.index(unit) for unit in strings("history", history)]
        recent = [max(number, UNKNOWN) for number in numbers[-self.order :]]
        ngrams = np.tile(np.array([*recent, 0], np.int32), (len(self._vocabulary), 1))
        ngrams[:, -1] = np.arange(len(ngrams))
        found = np.exp(last_log_probs(self._scorer, ngrams), dtype=np.float64).tolist()
        return {unit: p for unit, p in zip(self.vocabulary, found, strict=True) if unit != "<s>"}

    def token_log_probs(
        self, text: TokenNumbers, names: list[str], spell: bool, isolated: bool = False
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """For what `number_tokens` returns: each token's log probability, and if it is unknown.

        `spell` adds the spelling of unknown units, unless <unk> already has that in its price.
        """
        spell = spell and not self._unknown_is_dear
        return self._token_scorer.log_probs(text, names, spell, isolated)

    def __len__(self) -> int:
        return sum(self._sizes)

    def __repr__(self) -> str:
        units = self._units.options.units
        return f"<model of {len(self):,} n-grams of {units}, up to order {self.order}>"

    def _isolated_log_probs(self, text: TokenNumbers, names: list[str]) -> NDArray[np.float32]:
        return self.token_log_probs(text, names, self.spells_unknown, isolated=True)[0]

    @cached_property
    def _character_model(self) -> CharacterModel:
        return CharacterModel(self._vocabulary, len(RESERVED))

    @cached_property
    def _token_scorer(self) -> TokenScorer:
        return TokenScorer(self._units, self._vocabulary, self._scorer, self._character_model)

    @cached_property
    def _join_flags(self) -> NDArray[np.bool_]:
        return join_flags(self.vocabulary, self.marker)

    @cached_property
    def _sizes(self) -> list[int]:
        return self.table.sizes()

    def _facts(self) -> dict[str, Any]:
        summary = copy.deepcopy(self._summary)
        options = summary.pop("options", {}) | self._units.options.as_dict()
        return {"ngrams": len(self), "by_order": list(self._sizes), **summary, "options": options}

    def _fill(self, file: ModelFile) -> None:
        file.header["summary"] = self._summary
        file.put_strings("vocabulary", self.vocabulary)
        self._units.write(file)
        self.table.write(file)

    @classmethod
    def from_file(cls, file: ModelFile) -> "NgramModel":
        units, summary = UnitSplitter.read(file), file.value("summary", dict)
        vocabulary = file.string_table("vocabulary", 2**31 - 1)
        reserved = [vocabulary.index(unit) for unit in RESERVED]
        file.require(reserved == [UNKNOWN, START, END], "it lacks <unk>, <s> or </s>")
        file.require(units.options.marker != "auto", "its marker is not settled")
        file.require(isinstance(summary.get("options", {}), dict), "it has no valid options")
        table = NgramTable.read(file, len(vocabulary))
        try:
            return cls(units, vocabulary, table, summary)
        except ValueError as error:
            raise file.damaged(str(error)) from None
