"""One n-gram model, trained here or imported."""

import copy
import math
import struct
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..._core.ngram_units import Speller, TokenReader, Vocabulary, expand
from ..._core.strings import StringTable
from ...model_file import ModelFile
from ..options import strings
from .base import LanguageModel, Sentence, check_sentences
from .scores import Scores
from .table import NgramTable, last_log_probs
from .units import (
    BOUNDARY,
    END,
    FORGET,
    RESERVED,
    START,
    UNKNOWN,
    Units,
    join_flags,
    token_reader,
    word_starts,
)

if TYPE_CHECKING:
    from ..segmenter import Segmenter

_CACHED_TOKENS = 1 << 17
_LONGEST_CACHED = 100


def _entry(numbers: list[int], spelling: float = 0.0) -> bytes:
    """A token's units, after the log probability of spelling the unknown ones.

    That has its sign bit set if any is unknown. As bytes, many entries are joined in one call.
    """
    return struct.pack(f"=f{len(numbers)}i", spelling, *numbers)


class NgramModel(LanguageModel):
    """A model over words, letters or morphs. See docs/ngrams.md."""

    method = "kneser-ney"

    def __init__(
        self, units: Units, vocabulary: StringTable, table: NgramTable, summary: dict[str, Any]
    ) -> None:
        self.table = table
        self.marker = units.options.marker
        self._units, self._vocabulary, self._summary = units, vocabulary, summary
        self._scorer, self._known = table.scorer(), Vocabulary(vocabulary)
        self._speller = Speller(vocabulary, len(RESERVED))
        # An imported model scores as it does in other tools, where <unk> is the whole price.
        self._unknown_is_dear = summary.get("unknown_weight") is not None
        self.spells_unknown = not (self._unknown_is_dear or summary.get("imported"))
        self._entries: dict[str, bytes] = {}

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
        reader = token_reader()
        text = reader.read([tokens])[1:-1].tolist()
        names = [*RESERVED, *reader.new_tokens()]
        return [*self._units.opening, *(unit for t in text for unit in self._split(names[t]))]

    def log_prob(self, tokens: Sentence) -> float:
        """The natural log probability of one sentence, with its end."""
        if not self._units.are_tokens:
            return super().log_prob(tokens)
        speller = self._speller if self.spells_unknown else None
        return self._scorer.sentence_log_prob(tokens, self._known, speller)

    def score(self, sentences: Iterable[Sentence]) -> Scores:
        """Score many sentences at once."""
        check_sentences(sentences)
        if not self._units.are_tokens:
            reader = token_reader()
            text, tokens = reader.read(sentences), reader.new_tokens()
            return self._scores(
                text, tokens, *self.token_log_probs(text, tokens, self.spells_unknown)
            )
        reader = TokenReader(self._known)
        text, new, known = reader.read(sentences), reader.new_tokens(), len(self._vocabulary)
        log_probs, unknown = self._scorer.log_probs(text), text >= known
        if new and self.spells_unknown:
            spellings = np.fromiter(map(self._speller.log_prob, new), np.float32)
            log_probs[unknown] += spellings[text[unknown] - known]
        unknown |= text == UNKNOWN

        def flags() -> NDArray[np.bool_]:
            return np.concatenate([self._join_flags, join_flags(new, self.marker)])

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
        self, text: NDArray[np.int32], tokens: list[str], spell: bool, isolated: bool = False
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """For a text from `token_reader`: each token's log probability, and if it is unknown.

        `spell` adds the spelling of unknown units, unless <unk> already has that in its price.
        """
        cached = self._entries.get
        entries = self._reserved[isolated] + [cached(t) or self._look_up(t) for t in tokens]
        packed = np.frombuffer(b"".join(entries), np.int32)
        stops = np.cumsum(np.fromiter(map(len, entries), np.int64, len(entries)) // 4)
        firsts = np.append(0, stops[:-1]) + 1
        spellings = packed.view(np.float32)[firsts - 1][text]
        sizes = (stops - firsts)[text]
        units = expand(text, firsts, stops, packed)
        log_probs = np.add.reduceat(self._scorer.log_probs(units), sizes.cumsum() - sizes)
        if spell and not self._unknown_is_dear:
            log_probs += spellings
        # The <w> that opens a sentence is paid for with what follows it.
        starts = np.flatnonzero(text == START)
        if not isolated:
            log_probs[starts + 1] += log_probs[starts]
        log_probs[starts] = 0
        return log_probs, np.signbit(spellings)

    def __len__(self) -> int:
        return sum(self._sizes)

    def __repr__(self) -> str:
        units = self._units.options.units
        return f"<model of {len(self):,} n-grams of {units}, up to order {self.order}>"

    def _isolated_log_probs(
        self, text: NDArray[np.int32], tokens: list[str]
    ) -> NDArray[np.float32]:
        return self.token_log_probs(text, tokens, self.spells_unknown, isolated=True)[0]

    def _split(self, token: str) -> list[str]:
        if token == RESERVED[UNKNOWN]:
            return [token, *self._units.opening]
        return self._units.of_token(token)

    def _look_up(self, token: str) -> bytes:
        units = self._split(token)
        numbers = list(map(self._vocabulary.index, units))
        spelling = 0.0
        if min(numbers) <= END:
            new = (unit for unit, number in zip(units, numbers, strict=True) if number < 0)
            spelling = -abs(math.fsum(map(self._speller.log_prob, new)))
            numbers = [number if number > END else UNKNOWN for number in numbers]
        entry = _entry(numbers, spelling)
        if len(token) <= _LONGEST_CACHED:
            if len(self._entries) >= _CACHED_TOKENS:
                self._entries.clear()
            self._entries[token] = entry
        return entry

    @cached_property
    def _reserved(self) -> list[list[bytes]]:
        """The entries of <unk>, <s> and </s>: in a sentence, and around an isolated word."""
        boundary = max(self._vocabulary.index(BOUNDARY), UNKNOWN)
        opening = [boundary] * len(self._units.opening)
        before_word = [boundary] if self.marker == "boundary" else opening
        starts = [_entry([START, *opening]), _entry([FORGET, *before_word])]
        return [[self._look_up(RESERVED[UNKNOWN]), start, _entry([END])] for start in starts]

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
        units, summary = Units.read(file), file.value("summary", dict)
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
