"""Sentences as one array of token numbers, in which each has its <s> and </s>."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from .._core.strings import StringTable
from .._core.token_index import TokenIndex
from ..errors import InputError
from ._token_reader import TokenReader

RESERVED = ("<unk>", "<s>", "</s>")
FORGET, UNKNOWN, START, END = -1, 0, 1, 2  # as in _token_reader.pxd
BOUNDARY = "<w>"

Sentence = Iterable[str]
"""Tokens, or a string with white space between them."""
TokenNumbers = NDArray[np.int32]


def check_sentences(sentences: object, name: str = "sentences") -> None:
    if isinstance(sentences, str | bytes | Mapping) or not isinstance(sentences, Iterable):
        raise InputError(f"{name} must be a list of sentences, not {type(sentences).__name__}")


def new_vocabulary() -> TokenIndex:
    return TokenIndex(StringTable(RESERVED))


def number_tokens(sentences: Iterable[Sentence]) -> tuple[TokenNumbers, list[str]]:
    """The text, and the name of each number."""
    check_sentences(sentences)
    vocabulary = new_vocabulary()
    return TokenReader(None, vocabulary).read(sentences), vocabulary.strings.texts()
