"""One n-gram model, trained here or imported."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from .._core.arrays import Flags, Float32s
from .._core.strings import StringTable
from .._core.token_index import TokenIndex
from ..checks import require_many, strings
from ..io.model_file import ModelFile
from ..text._tokenizer import Tokenizer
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

_JUDGED_WORDS, _MOST_SPLIT_SHARE = 2000, 0.005


class NgramModel(LanguageModel):
    """A Kneser-Ney model over words, letters or morphs, trained here or imported."""

    method = "kneser-ney"

    def __init__(
        self,
        units: UnitSplitter,
        vocabulary: StringTable,
        table: NgramTable,
        summary: dict[str, Any],
    ) -> None:
        self._table = table
        self.marker, self._text_rules = units.options.marker, units.options.text_rules
        self._units, self._vocabulary, self._summary = units, vocabulary, summary
        self._scorer = table.scorer()
        # An imported model scores as it does in other tools, where <unk> is the whole price.
        self._unknown_is_dear = summary.get("unknown_weight") is not None
        self._spells_unknown = not (self._unknown_is_dear or summary.get("imported"))
        if units.are_tokens:
            self._known = TokenIndex(vocabulary)
            character_model = self._character_model if self._spells_unknown else None
            # On a short sentence, a call through Python would take a quarter of the time.
            self.log_prob = SentenceScorer(self._scorer, self._known, character_model).log_prob  # type: ignore[method-assign]

    @property
    def segmenter(self) -> "Segmenter | None":
        """The one that cuts words into its units, if they are morphs."""
        return self._units.segmenter

    @property
    def order(self) -> int:
        """The length of its longest n-grams."""
        return len(self._sizes)

    @cached_property
    def vocabulary(self) -> tuple[str, ...]:
        """The units, with <unk>, <s> and </s> first."""
        return tuple(self._vocabulary.texts())

    def units(self, tokens: Sentence) -> list[str]:
        """Show a sentence as the model sees it.

        Parameters
        ----------
        tokens : iterable of str
            A list of tokens, or a string with white space between them.

        Returns
        -------
        list of str
            Its units, as other tools must give them to an exported file.

        Raises
        ------
        InputError
            If a sentence is not a list of strings.
        """
        text, names = number_tokens([tokens])
        units = list(opening := self._units.opening)
        for token in text[1:-1].tolist():
            units += self._units.of_token(names[token]) if token else [RESERVED[UNKNOWN], *opening]
        return units

    def score(self, sentences: Iterable[Sentence]) -> Scores:
        if not self._units.are_tokens:
            text, names = number_tokens(sentences)
            found = self._token_log_probs(text, names, self._spells_unknown)
            return self._scores(text, names, *found)
        require_many("sentences", sentences, "sentences")
        new, known = StringTable(), len(self._vocabulary)
        needs_new = self._spells_unknown or self.marker != "none"
        text = TokenReader(self._known, TokenIndex(new) if needs_new else None).read(sentences)
        log_probs, unknown = self._scorer.log_probs(text), text == UNKNOWN
        if len(new):
            is_new = text >= known
            unknown |= is_new
            if self._spells_unknown:
                log_probs[is_new] += self._character_model.log_probs(new)[text[is_new] - known]

        def flags() -> Flags:
            return np.concatenate([self._join_flags, join_flags(new.texts(), self.marker)])

        return Scores(text, log_probs, unknown, lambda: word_starts(text, self.marker, flags))

    def distribution(self, history: Iterable[str] = ()) -> dict[str, float]:
        """Predict the next unit.

        Parameters
        ----------
        history : iterable of str, optional
            The units before it. That of a sentence starts with ``<s>``.

        Returns
        -------
        dict
            The probability of each unit.

        Raises
        ------
        OptionError
            If `history` is not a list of strings.
        """
        numbers = [self._vocabulary.index(unit) for unit in strings("history", history)]
        recent = [max(number, UNKNOWN) for number in numbers[-self.order :]]
        ngrams = np.tile(np.array([*recent, 0], np.int32), (len(self._vocabulary), 1))
        ngrams[:, -1] = np.arange(len(ngrams))
        found = np.exp(last_log_probs(self._scorer, ngrams), dtype=np.float64).tolist()
        return {unit: p for unit, p in zip(self.vocabulary, found, strict=True) if unit != "<s>"}

    def _token_log_probs(
        self, text: TokenNumbers, names: list[str], spell: bool, isolated: bool = False
    ) -> tuple[Float32s, Flags]:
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

    def _isolated_log_probs(self, text: TokenNumbers, names: list[str]) -> Float32s:
        return self._token_log_probs(text, names, self._spells_unknown, isolated=True)[0]

    @cached_property
    def _tokenizer(self) -> Tokenizer | None:
        if self._text_rules == 1 or self.marker != "none" or self._summary.get("imported"):
            return None
        tokenizer = self._units.options.tokenizer
        if self._cuts_tokens:
            return tokenizer
        # With words such as `home.` among its commonest, it learned from lines as they are.
        common = self.vocabulary[len(RESERVED) : _JUDGED_WORDS]
        n_split = sum(len(tokenizer.tokens(word)) > 1 for word in common)
        return tokenizer if n_split <= _MOST_SPLIT_SHARE * len(common) else None

    @property
    def _cuts_tokens(self) -> bool:
        return self._units.options.units != "words"

    @cached_property
    def _character_model(self) -> CharacterModel:
        return CharacterModel(self._vocabulary, len(RESERVED))

    @cached_property
    def _token_scorer(self) -> TokenScorer:
        return TokenScorer(self._units, self._vocabulary, self._scorer, self._character_model)

    @cached_property
    def _join_flags(self) -> Flags:
        return join_flags(self.vocabulary, self.marker)

    @cached_property
    def _sizes(self) -> list[int]:
        return self._table.sizes()

    def _facts(self) -> dict[str, Any]:
        summary = dict(self._summary)
        options = summary.pop("options", {}) | self._units.options.as_dict()
        return {
            "ngrams": len(self),
            "by_order": list(self._sizes),
            **summary,
            "text_rules": self._text_rules,
            "options": options,
        }

    def _fill(self, file: ModelFile) -> None:
        file.header["summary"] = self._summary
        file.put_strings("vocabulary", self.vocabulary)
        self._units.write(file)
        self._table.write(file)

    @classmethod
    def _unpack(cls, file: ModelFile) -> "NgramModel":
        units, summary = UnitSplitter.read(file), file.value("summary", dict)
        vocabulary = file.string_table("vocabulary", 2**31 - 1)
        reserved = [vocabulary.index(unit) for unit in RESERVED]
        file.require(reserved == [UNKNOWN, START, END], "it lacks <unk>, <s> or </s>")
        file.require(units.options.marker != "auto", "its marker is not settled")
        file.require(isinstance(summary.get("options", {}), dict), "it has no valid options")
        table = NgramTable.read(file, len(vocabulary))
        return cls(units, vocabulary, table, summary)
