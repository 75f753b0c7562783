"""Running text as sentences of tokens."""

from collections.abc import Iterable, Iterator

import regex

from .._core.strings import StringTable
from ..errors import InputError
from ._normalizer import Normalizer
from ._numbering import Numberer
from .characters import Characters

_SENTENCE_END = regex.compile(r"(?=\W*$)\W*?[\p{Sentence_Terminal}…]")


def ends_sentence(token: str) -> bool:
    """Whether this is a full stop, a question mark or the like, in any script."""
    return not any(map(str.isalnum, token)) and bool(_SENTENCE_END.match(token))


def split_sentences(text: str | Iterable[str], *, tokenized: bool = False) -> Iterator[list[str]]:
    """Split running text into sentences of tokens.

    Parameters
    ----------
    text : str or iterable of str
        A text, or its lines. A line break ends a sentence.
    tokenized : bool, default False
        Take only white space as separating tokens.

    Returns
    -------
    iterator of list of str
        The tokens of each sentence. Punctuation makes tokens of its own.

    Raises
    ------
    InputError
        If a line is not a string.
    """
    splitter = token_splitter(joins_codes=True)
    for block in [text] if isinstance(text, str) else text:
        if not isinstance(block, str):
            raise InputError(f"lines of text must be strings, not {type(block).__name__}")
        for spans in sentence_spans(block, tokenized, splitter):
            yield [block[start:end] for start, end in spans]


def sentence_spans(
    block: str, tokenized: bool, splitter: Numberer | None = None
) -> Iterator[list[list[int]]]:
    """For each sentence, the start and end of each token."""
    spans: list[list[int]] = []
    ended = False
    splitter = token_splitter() if splitter is None else splitter
    for span in splitter.split(block, tokenized).tolist():
        token = block[span[0] : span[1]]
        # A closing quote or bracket stays with the sentence that it touches.
        if spans and (not token or (ended and (span[0] > spans[-1][1] or token[0].isalnum()))):
            yield spans
            spans, ended = [], False
        if token:
            spans.append(span)
            ended = ended or ends_sentence(token)
    if spans:
        yield spans


def token_splitter(joins_codes: bool = False) -> Numberer:
    return Numberer(Normalizer(Characters()), StringTable([""]), joins_codes)
