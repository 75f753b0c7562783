"""The getters that lead from a morph token back to its word."""

from bisect import bisect_right

from spacy.tokens import Doc, Span, Token

from .doc_morphs import offsets, record_extent
from .doc_store import Extension, Store

WORDS = Store("words", record_extent)


def get_word(token: Token, prefix: str = "") -> Span:
    """The tokens of its word. A token that is within no whole word is its own."""
    doc, start, end = token.doc, token.idx, token.idx + len(token)
    for shift, (packed, records) in WORDS.runs_over(doc, prefix, start, end):
        starts = offsets(packed)
        if (index := bisect_right(starts, start - shift) - 1) < 0:
            continue
        first, word = starts[index] + shift, records[index][0]
        if first >= 0 and end <= first + len(word):
            span = doc.char_span(first, first + len(word))
            if span is not None and span.text == word:
                return span
    return doc[token.i : token.i + 1]


def get_word_text(token: Token, prefix: str = "") -> str:
    return get_word(token, prefix).text


def get_words(doc: Doc, prefix: str = "") -> list[Span]:
    words: list[Span] = []
    while (at := words[-1].end if words else 0) < len(doc):
        words.append(get_word(doc[at], prefix))
    return words


EXTENSIONS: list[Extension] = [
    (Token, "word", get_word),
    (Token, "word_text", get_word_text),
    (Doc, "words", get_words),
]
