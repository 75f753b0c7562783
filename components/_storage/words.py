"""The getters that lead from a morph token back to its word."""

from spacy.strings import get_string_id
from spacy.tokens import Doc, Span, Token

from .. import _kernels
from .attributes import Attribute, TokenAttribute, need_string
from .store import Store, table_row

WORDS = Store("words")
"""A run holds only the token table of the words."""


def get_word(token: Token, prefix: str = "") -> Span:
    """The tokens of its word. A token that is within no whole word is its own."""
    doc, start, end = token.doc, token.idx, token.idx + len(token)
    for shift, (table,) in WORDS.runs_over(doc, prefix, start, end):
        if (row := _kernels.token_table.row_at(table, start - shift)) < 0:
            continue
        key, first, length = table_row(table, row)
        first += shift
        if first >= 0 and end <= first + length:
            span = doc.char_span(first, first + length)
            if span is not None and get_string_id(span.text) == key:
                return span
    return doc[token.i : token.i + 1]


def get_word_text(token: Token, prefix: str = "") -> str:
    return get_word(token, prefix).text


def get_words(doc: Doc, prefix: str = "") -> list[Span]:
    words: list[Span] = []
    while (at := words[-1].end if words else 0) < len(doc):
        words.append(get_word(doc[at], prefix))
    return words


ATTRIBUTES = [
    Attribute(Token, "word", get_word),
    TokenAttribute(Token, "word_text", get_word_text, need_string),
    Attribute(Doc, "words", get_words),
]
