"""A hidden Markov model of prefixes, stems and suffixes, kept as counts.

It is the decoder of the method "categories", and tags the morphs of the other methods.
"""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress

import numpy as np

from ..._core.arrays import (
    Float64s,
    Int64s,
    UInt8s,
    count_numbers,
    examples_of,
    logistic,
    ranges,
    to_atoms,
    to_text,
)
from ..._core.strings import StringTable
from ...io.model_file import ModelFile, unpack_strings
from ...text._normalizer import MAX_WORD_LENGTH
from .._decoder import CATEGORIES
from ..rare_words import RareWords
from ..word_arrays import Cuts, WordArrays
from . import morph_usage as usage
from ._hmm import HmmModel
from .morph_usage import PREFIX, STEM, SUFFIX, Tokens

_N = len(CATEGORIES)
_LONGEST_MORPH = 30
_MOST_USES = 2**40
_ROUNDS = 2
# With no non-morphemes to keep out, the bar for an affix can be lower than in Categories-MAP.
_THRESHOLD_SHARE = 0.35
# At these lengths a morph is as likely to be part of a compound as to be an affix.
_PREFIX_LENGTH, _SUFFIX_LENGTH = 3.0, 5.0


@dataclass(frozen=True)
class CategoryModel:
    text: str
    """The morphs, end to end."""
    lengths: Int64s
    counts: Int64s
    """By morph and category."""
    transitions: Int64s
    dropped: Int64s = field(default_factory=lambda: np.zeros((_LONGEST_MORPH + 1, _N), np.int64))
    """By length and category, the uses of morphs too rare to store. They price new ones."""

    @classmethod
    def empty(cls) -> "CategoryModel":
        none = np.zeros(0, np.int64)
        return cls("", none, none.reshape(0, _N), np.zeros((_N + 1, _N + 1), np.int64))

    @classmethod
    def learn(cls, words: WordArrays, cuts: Cuts) -> "CategoryModel":
        """Find the categories of morphs that are already cut. `cuts` may go on past the words."""
        tokens = Tokens.of(words, cuts[: len(words.constraints)], StringTable())
        return cls.from_tokens(words, tokens)

    @classmethod
    def from_tokens(
        cls, words: WordArrays, tokens: Tokens, weights: Int64s | None = None
    ) -> "CategoryModel":
        """The tokens' morphs are numbered densely. A token counts as often as its weight."""
        n = int(tokens.morphs.max()) + 1
        example = examples_of(tokens.morphs, n)
        starts, lengths = tokens.bounds[example], np.diff(tokens.bounds)[example]
        states = _tag_by_usage(tokens, lengths)
        counts = np.bincount(tokens.morphs.astype(np.int64) * _N + states, weights, n * _N)
        return cls(
            to_text(words.atoms[ranges(starts, lengths)]),
            lengths,
            counts.astype(np.int64).reshape(n, _N),
            tokens.count_transitions(states, _N),
        )

    @cached_property
    def table(self) -> StringTable:
        return StringTable.unpack(self.text, self.lengths)

    @cached_property
    def edges(self) -> HmmModel:
        letters = np.append(count_numbers(to_atoms(self.text or "\0")), 0) + 0.5
        return HmmModel(
            self.table,
            usage.emission_costs(np.vstack([self.counts, self.dropped]))[: len(self.counts)],
            self._unseen_costs(),
            np.log((letters[letters > 1].sum() + 1) / letters),
            usage.transition_costs(self.transitions),
        )

    def morphs_of(self, category: int) -> set[str]:
        """The morphs that mostly have this category."""
        usual = 2 * self.counts[:, category] > self.counts.sum(axis=1)
        return set(compress(unpack_strings(self.text, self.lengths), usual))

    def without(self, rare: RareWords) -> "CategoryModel":
        kept = ~rare.betrayed_by(self.table)
        text = to_text(to_atoms(self.text)[np.repeat(kept, self.lengths)])
        dropped = self.dropped.copy()
        np.add.at(dropped, np.minimum(self.lengths[~kept], _LONGEST_MORPH), self.counts[~kept])
        return CategoryModel(text, self.lengths[kept], self.counts[kept], self.transitions, dropped)

    def write(self, file: ModelFile) -> None:
        file.put_packed_strings("categories", self.text, self.lengths)
        file.put_integers("categories.counts", self.counts.ravel())
        file.put_integers("categories.transitions", self.transitions.ravel())
        file.put_integers("categories.dropped", self.dropped.ravel())

    @classmethod
    def read(cls, file: ModelFile) -> "CategoryModel":
        text, lengths = file.packed_strings("categories")
        file.require(lengths.max(initial=0) <= MAX_WORD_LENGTH, "a morph is too long")
        counts = file.integers("categories.counts", size=len(lengths) * _N, most=_MOST_USES)
        transitions = file.integers("categories.transitions", size=(_N + 1) ** 2, most=_MOST_USES)
        dropped = file.integers(
            "categories.dropped", size=(_LONGEST_MORPH + 1) * _N, most=_MOST_USES
        )
        tables = counts.reshape(-1, _N), transitions.reshape(-1, _N + 1), dropped.reshape(-1, _N)
        model = cls(text, lengths, *tables)
        file.require(len(model.table) == len(lengths), "one of its morphs is there twice")
        return model

    def _unseen_costs(self) -> Float64s:
        """By length and category: new morphs are as common, and as long, as those seen once."""
        lengths = np.arange(_LONGEST_MORPH + 1)
        chances = np.repeat(0.3 ** lengths[:, None], _N, axis=1)
        chances[:, STEM] = lengths**2 * 0.6**lengths / 15 + 1e-6
        for category in range(_N):
            once = np.minimum(self.lengths[self.counts[:, category] == 1], _LONGEST_MORPH)
            chances[:, category] += np.bincount(once, minlength=len(lengths))
        totals = self.counts.sum(axis=0) + self.dropped.sum(axis=0)
        return np.asarray(np.log(totals + 1) - np.log(chances + self.dropped))


def _tag_by_usage(tokens: Tokens, lengths: Int64s) -> UInt8s:
    morphs, n = tokens.morphs.astype(np.int64), len(lengths)
    chances = usage.category_probabilities(
        lengths,
        usage.perplexities(morphs, tokens.before(morphs, n), n),
        usage.perplexities(morphs, tokens.after(morphs, n), n),
        usage.perplexity_threshold(len(tokens.offsets)) * _THRESHOLD_SHARE,
    )
    # The cuts are given, so what is like nothing else is a short stem or a rare affix.
    chances = chances[:, :_N] + chances[:, _N:] * [0.05, 0.7, 0.25]
    uses = np.bincount(morphs)
    starting, ending = (
        np.bincount(morphs[at], minlength=n) / uses
        for at in (tokens.offsets[:-1], tokens.offsets[1:] - 1)
    )
    # What is like a suffix and never starts a word is hardly a stem, however long it is.
    chances[:, STEM] *= 1 - 0.95 * chances[:, SUFFIX] / chances.sum(axis=1) * (starting < 0.02)
    chances[:, PREFIX] *= logistic(2 * (_PREFIX_LENGTH - lengths)) * (1.01 - ending) ** 3
    chances[:, SUFFIX] *= logistic(2 * (_SUFFIX_LENGTH - lengths)) * (1.01 - starting) ** 3
    chances *= (uses / chances.sum(axis=1))[:, None]
    emissions = usage.emission_costs(chances)
    # At first, a category is as likely anywhere as it is overall.
    transitions = np.tile(np.append(chances.sum(axis=0), len(tokens.offsets) - 1), (_N + 1, 1))
    for _ in range(_ROUNDS):
        states = tokens.tag(emissions, usage.transition_costs(transitions))
        transitions = tokens.count_transitions(states, _N)
    return states
