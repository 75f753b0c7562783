"""What single n-gram models and their mixtures can both do."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from ..checks import many_words
from ..models.base import Model
from .marks import join_flags, word_starts
from .scores import Scores
from .tokens import END, START, Sentence, TokenNumbers, number_tokens


class LanguageModel(Model):
    """Gives every sentence a probability."""

    kind = "ngrams"
    marker: str
    """How the tokens that it takes are marked as parts of words, or "none"."""

    def log_prob(self, tokens: Sentence) -> float:
        """The natural log probability of one sentence, with its end."""
        return float(self.score([tokens]).log_probs[0])

    def surprisals(self, tokens: Sentence) -> list[float]:
        """The bits of each token of one sentence."""
        found: list[float] = self.score([tokens]).surprisals.tolist()
        return found

    def word_surprisals(self, words: Iterable[str]) -> NDArray[np.float64]:
        """The bits of each word on its own: with no context, and not as a whole sentence."""
        words = many_words(words, "word_surprisals")
        text, names = number_tokens(words if self.marker != "none" else zip(words))
        log_probs = self._isolated_log_probs(text, names)
        log_probs[text == END] = 0
        sums = np.add.reduceat(log_probs, np.flatnonzero(text == START), dtype=np.float64)
        return 0 - sums / math.log(2)

    def score_batches(self, batches: Iterable[Iterable[Sentence]]) -> Iterator[Scores]:
        """Score one long text a part at a time."""
        return map(self.score, batches)

    @abstractmethod
    def score(self, sentences: Iterable[Sentence]) -> Scores: ...

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def _isolated_log_probs(self, text: TokenNumbers, names: list[str]) -> NDArray[np.float32]:
        """For what `number_tokens` returns."""

    def _scores(
        self,
        text: TokenNumbers,
        names: list[str],
        log_probs: NDArray[np.float32],
        unknown: NDArray[np.bool_],
    ) -> Scores:
        marker = self.marker

        def flags() -> NDArray[np.bool_]:
            return join_flags(names, marker)

        return Scores(text, log_probs, unknown, lambda: word_starts(text, marker, flags))
