"""Refusing text in which a model of word order would find no words, or no order."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from .._core.arrays import Flags, Int64s
from ..errors import InputError, excerpt

_SAMPLED_TOKENS = 100_000
_LEAST_FOLLOWED = 0.1  # of the words, by another word
_FEWEST_WORDS, _FEWEST_LETTERS = 10, 20  # to judge by
_WORD_GAPS = "\u0f0b\u1361"  # what Tibetan and Ethiopic have for a space
# Longer than nearly any word: in ideographs and kana, or in Thai and the scripts like it.
_UNSPACED_RUN = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]{7}|\p{Line_Break=SA}{18}")


def check_word_order(
    text: NDArray[np.integer[Any]], counts: Int64s, is_punctuation: Flags, words: Sequence[str]
) -> None:
    """`text` numbers the `words`. The end of a sentence counts as punctuation."""
    check_spaced(words, counts)
    is_word = ~is_punctuation[text]
    if gaps := [words.index(mark) for mark in _WORD_GAPS if mark in words]:
        is_word = is_word[~np.isin(text, gaps)]
    n_words, n_followed = np.count_nonzero(is_word), np.count_nonzero(is_word[:-1] & is_word[1:])
    if (
        np.count_nonzero(~is_punctuation) >= _FEWEST_WORDS
        and n_followed < _LEAST_FOLLOWED * n_words
    ):
        raise InputError(
            "hardly any word is followed by another, so this is a word list, or text with no "
            "spaces that must be tokenized first. This model learns from running text"
        )


def check_spaced(words: Sequence[str], counts: Int64s) -> None:
    step = len(words) // _SAMPLED_TOKENS + 1
    sample = words[::step]
    letters = np.fromiter(map(len, sample), np.int64) * counts[::step]
    runs = [i for i, word in enumerate(sample) if not word.isascii() and _UNSPACED_RUN.search(word)]
    if letters[runs].sum() > max(letters.sum() / 2, _FEWEST_LETTERS):
        raise InputError(
            f"the text has no spaces between its words, as in {excerpt(sample[runs[0]], 20)}. "
            "Tokenize it first, with white space between the tokens"
        )
