"""What single n-gram models and their mixtures can both do."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Iterator

import numpy as np

from .._core.arrays import Flags, Float32s, Float64s
from ..checks import many_words
from ..models.base import Model
from ..text._tokenizer import Tokenizer
from .marks import join_flags, word_starts
from .scores import Scores
from .tokens import END, START, Sentence, TokenNumbers, number_tokens


class LanguageModel(Model):
    """Gives every sentence a probability. Its length is its number of n-grams.

    Attributes
    ----------
    marker : str
        How the tokens that it takes are marked as parts of words, or "none".
    """

    kind = "ngrams"
    marker: str
    _text_rules: int

    def log_prob(self, tokens: Sentence) -> float:
        """Score one sentence, with its end.

        Parameters
        ----------
        tokens : iterable of str
            A list of tokens, or a string with white space between them.

        Returns
        -------
        float
            The natural logarithm of its probability.

        Raises
        ------
        InputError
            If a sentence is not a list of strings.
        """
        return float(self.score([tokens]).log_probs[0])

    def surprisals(self, tokens: Sentence) -> list[float]:
        """Score each token of one sentence.

        Parameters
        ----------
        tokens : iterable of str
            A list of tokens, or a string with white space between them.

        Returns
        -------
        list of float
            The bits of each.

        Raises
        ------
        InputError
            If a sentence is not a list of strings.
        """
        found: list[float] = self.score([tokens]).surprisals.tolist()
        return found

    def word_surprisals(self, words: Iterable[str]) -> Float64s:
        """Score words on their own: with no context, and not as whole sentences.

        Parameters
        ----------
        words : iterable of str
            Tokens, as they are written.

        Returns
        -------
        numpy.ndarray
            The bits of each.

        Raises
        ------
        InputError
            If `words` is one string, or holds anything but strings.
        """
        words = many_words(words, "word_surprisals")
        text, names = number_tokens(words if self.marker != "none" else zip(words))
        log_probs = self._isolated_log_probs(text, names)
        log_probs[text == END] = 0
        sums = np.add.reduceat(log_probs, np.flatnonzero(text == START), dtype=np.float64)
        return 0 - sums / math.log(2)

    def score_batches(self, batches: Iterable[Iterable[Sentence]]) -> Iterator[Scores]:
        """Score one long text a part at a time. A cache lasts from one part to the next.

        Parameters
        ----------
        batches : iterable
            Each is a list of sentences.

        Returns
        -------
        iterator of Scores
            Those of each batch.

        Raises
        ------
        InputError
            If a sentence is not a list of strings.
        """
        return map(self.score, batches)

    @abstractmethod
    def score(self, sentences: Iterable[Sentence]) -> Scores:
        """Score many sentences at once. A cache starts empty, and lasts from one to the next.

        Parameters
        ----------
        sentences : iterable
            Each is a list of tokens, or a string with white space between them.

        Returns
        -------
        Scores
            Figures by sentence and by token.

        Raises
        ------
        InputError
            If a sentence is not a list of strings.
        """

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def _isolated_log_probs(self, text: TokenNumbers, names: list[str]) -> Float32s:
        """For what `number_tokens` returns."""

    @property
    @abstractmethod
    def _tokenizer(self) -> Tokenizer | None:
        """That of running text, or None if the model takes lines as they are written."""

    @property
    @abstractmethod
    def _cuts_tokens(self) -> bool:
        """Whether its units are letters or morphs, so that it sets punctuation apart itself."""

    def _scores(
        self, text: TokenNumbers, names: list[str], log_probs: Float32s, unknown: Flags
    ) -> Scores:
        marker = self.marker

        def flags() -> Flags:
            return join_flags(names, marker)

        return Scores(text, log_probs, unknown, lambda: word_starts(text, marker, flags))
