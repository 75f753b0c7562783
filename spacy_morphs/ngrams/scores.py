"""What a language model says about a text."""

import math
from collections.abc import Callable
from dataclasses import astuple, dataclass
from functools import cached_property
from operator import add

import numpy as np

from .._core.arrays import Flags, Float32s, Float64s, Int32s, Int64s
from ..exports import public
from .tokens import END, START


@public
@dataclass(frozen=True)
class Totals:
    """The figures of a text, which add up over its parts with ``+``.

    Attributes
    ----------
    log_prob : float
        The natural logarithm of its probability.
    sentences, words, unknown_words : int
        How many it has.
    """

    log_prob: float = 0.0
    sentences: int = 0
    words: int = 0
    unknown_words: int = 0

    @property
    def cross_entropy(self) -> float:
        """Bits per word. The ends of sentences are paid for, and are not words."""
        return -self.log_prob / math.log(2) / self.words if self.words else math.nan

    @property
    def perplexity(self) -> float:
        """Two to the power of the cross-entropy."""
        return math.inf if self.cross_entropy >= 1024 else float(2**self.cross_entropy)

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(*map(add, astuple(self), astuple(other)))


class Scores:
    """What a language model says about sentences. Each array is made when it is first read."""

    def __init__(
        self,
        text: Int32s,
        log_probs: Float32s,
        unknown: Flags,
        find_word_starts: Callable[[], Flags],
    ) -> None:
        # All by place in the text, where each sentence has its <s> and </s>.
        self._text, self._log_probs, self._unknown = text, log_probs, unknown
        self._find_word_starts = find_word_starts
        self._starts = np.flatnonzero(text == START)

    @cached_property
    def log_probs(self) -> Float64s:
        """The natural log probability of each sentence, with its end."""
        return np.add.reduceat(self._log_probs, self._starts, dtype=np.float64)

    @cached_property
    def words(self) -> Int64s:
        """How many each sentence has."""
        return np.add.reduceat(self._word_starts, self._starts, dtype=np.int64)

    @cached_property
    def unknown_words(self) -> Int64s:
        """How many words of each sentence have a unit that the model does not know."""
        starts = np.flatnonzero(self._word_starts)
        words = np.searchsorted(starts, np.flatnonzero(self._unknown), "right") - 1
        words = words[np.diff(words, prepend=-1) > 0]
        sentences = np.searchsorted(self._starts, starts[words]) - 1
        return np.bincount(sentences, minlength=len(self))

    @cached_property
    def surprisals(self) -> Float32s:
        """Bits for each token, sentence after sentence, without their ends."""
        of_tokens = self._log_probs[(self._text != START) & (self._text != END)]
        return np.asarray(of_tokens / -math.log(2))

    @cached_property
    def offsets(self) -> Int64s:
        """Sentence i has `surprisals[offsets[i]:offsets[i + 1]]`."""
        return np.asarray(np.append(self._starts, len(self._text)) - 2 * np.arange(len(self) + 1))

    @cached_property
    def total(self) -> Totals:
        """The figures of the whole text."""
        words, unknown = int(self.words.sum()), int(self.unknown_words.sum())
        return Totals(float(self.log_probs.sum()), len(self), words, unknown)

    @property
    def cross_entropy(self) -> float:
        """Of the whole text, in bits per word."""
        return self.total.cross_entropy

    @property
    def perplexity(self) -> float:
        """Two to the power of the cross-entropy."""
        return self.total.perplexity

    def __len__(self) -> int:
        return len(self._starts)

    def __repr__(self) -> str:
        return (
            f"<{self.cross_entropy:.2f} bits per word over {self.total.words:,} words, "
            f"{self.total.unknown_words:,} unknown>"
        )

    @cached_property
    def _word_starts(self) -> Flags:
        return self._find_word_starts()
