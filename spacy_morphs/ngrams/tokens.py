"""Sentences as one array of token numbers, in which each has its <s> and </s>."""

from collections.abc import Iterable

from .._core.arrays import Int32s
from .._core.strings import StringTable
from .._core.token_index import TokenIndex
from ..checks import require_many
from ._token_reader import TokenReader

RESERVED = ("<unk>", "<s>", "</s>")
FORGET, UNKNOWN, START, END = -1, 0, 1, 2  # as in _token_reader.pxd
BOUNDARY = "<w>"

Sentence = Iterable[str]
"""Tokens, or a string with white space between them."""
TokenNumbers = Int32s


def new_vocabulary() -> TokenIndex:
    return TokenIndex(StringTable(RESERVED))


def number_tokens(sentences: Iterable[Sentence]) -> tuple[TokenNumbers, list[str]]:
    """The text, and the name of each number."""
    require_many("sentences", sentences, "sentences")
    vocabulary = new_vocabulary()
    return TokenReader(None, vocabulary).read(sentences), vocabulary.strings.texts()
