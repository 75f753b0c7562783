"""The words that a model learns from, before and after it has cut them."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import Int64s, UInt8s, count_numbers, to_text
from ..about import __version__
from ..annotations import Annotations
from ..errors import InputError, excerpt
from ..io.model_file import ModelFile, unpack_strings
from ..progress import Progress
from ..text._normalizer import MAX_WORD_LENGTH
from ..text.scripts import main_scripts
from ..text.word_counts import WordCounts
from ._word_list import MAX_TOTAL_COUNT, WordList
from .rare_words import RareWords
from .text_rules import TextRules
from .word_arrays import WordArrays

Words = Mapping[str, int] | Iterable[str]


@dataclass(frozen=True)
class TrainingJob:
    """What a method is given to learn from."""

    words: WordList
    rules: TextRules
    annotations: Annotations
    dev: Annotations
    earlier: "AnalysedWords | None"
    progress: Progress | None
    rare: RareWords
    """Among `words`, those to learn from but not to store."""

    @cached_property
    def counts(self) -> Int64s:
        return np.asarray(self.words.counts)

    @cached_property
    def lengths(self) -> Int64s:
        return np.diff(self.words.offsets)

    def final_rules(self) -> TextRules:
        counts = count_numbers(np.asarray(self.words.atoms))
        letters = {chr(atom): int(counts[atom]) for atom in np.flatnonzero(counts)}
        return dataclasses.replace(self.rules, scripts=main_scripts(letters))

    def summary(self) -> dict[str, Any]:
        return {
            "version": __version__,
            "word_types": len(self.words),
            "word_tokens": int(self.counts.sum()),
            "labelled_words": len(self.annotations),
        }


def as_counts(words: Words) -> Mapping[str, int]:
    if isinstance(words, str | bytes | PathLike) or not isinstance(words, Iterable):
        raise InputError(
            f"expected a mapping of counts or an iterable of words, not {type(words).__name__}. "
            "Use read_counts for a word list and count_words for running text"
        )
    if hasattr(words, "items"):  # a pandas Series is no mapping
        return words if isinstance(words, Mapping) else _summed(words.items())
    try:
        counts = Counter(words)
    except TypeError as error:
        raise InputError(f"words must be strings ({error})") from None
    # Lines would be learned as if each were one word.
    sample = [word for word in islice(counts, 100) if isinstance(word, str)]
    lines = [word for word in sample if len(word.split()) > 2 or word.lstrip().endswith("\n")]
    if 2 * len(lines) > len(sample):
        raise InputError(
            f"{excerpt(lines[0])} looks like a line rather than a word. "
            "Use count_words for running text and read_counts for a word list"
        )
    return WordCounts._of_tokens(counts)


def _summed(items: Iterable[tuple[str, int]]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for word, count in items:
        totals[word] = totals[word] + count if word in totals else count
    return totals


@dataclass(frozen=True)
class AnalysedWords:
    """Folded words end to end. `cuts` is 1 where a morph starts, and at the very end."""

    text: str
    lengths: Int64s
    counts: Int64s
    cuts: UInt8s

    @classmethod
    def from_arrays(cls, words: WordArrays, counts: Int64s, cuts: NDArray[Any]) -> "AnalysedWords":
        """`counts` may go on past the words."""
        own_counts = counts[: len(words)].copy()
        return cls(to_text(words.atoms), words.lengths, own_counts, cuts.view(np.uint8))

    @classmethod
    def from_analyses(cls, analyses: Iterable[tuple[int, list[str]]]) -> "AnalysedWords":
        analyses = list(analyses)
        words = ["".join(morphs) for _, morphs in analyses]
        cuts = np.zeros(sum(map(len, words)) + 1, np.uint8)
        cuts[np.cumsum([0, *(len(morph) for _, morphs in analyses for morph in morphs)])] = 1
        counts = np.array([count for count, _ in analyses], np.int64)
        return cls("".join(words), np.array(list(map(len, words)), np.int64), counts, cuts)

    def __len__(self) -> int:
        return len(self.lengths)

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        """Each word's count and morphs."""
        morphs = iter(unpack_strings(self.text, np.diff(np.flatnonzero(self.cuts))))
        sizes = np.diff(np.cumsum(self.cuts, dtype=np.int64)[np.cumsum(self.lengths)], prepend=1)
        for count, size in zip(self.counts.tolist(), sizes.tolist(), strict=True):
            yield count, list(islice(morphs, size))

    def items(self) -> Iterator[tuple[str, int]]:
        return zip(unpack_strings(self.text, self.lengths), self.counts.tolist(), strict=True)

    @property
    def arrays(self) -> WordArrays:
        return WordArrays.of_packed(self.text, self.lengths)

    def without(self, rare: RareWords) -> "AnalysedWords":
        words = self.arrays
        kept = np.flatnonzero(~rare.among(words))
        cuts = self.cuts[words.positions(kept)]
        return AnalysedWords.from_arrays(words.take(kept), self.counts[kept], cuts)

    def write(self, file: ModelFile) -> None:
        file.put_packed_strings("words", self.text, self.lengths)
        file.put_integers("words.counts", self.counts)
        file.put_flags("words.cuts", self.cuts)

    @classmethod
    def read(cls, file: ModelFile) -> "AnalysedWords":
        text, lengths = file.packed_strings("words")
        file.require(lengths.max(initial=0) <= MAX_WORD_LENGTH, "a word is too long")
        counts = file.integers("words.counts", size=len(lengths), least=1, most=MAX_TOTAL_COUNT)
        cuts = file.flags("words.cuts", len(text) + 1)
        file.require(cuts[0] and cuts[np.cumsum(lengths)].all(), "a morph runs across two words")
        return cls(text, lengths, counts, cuts)
