"""Where the sentences of a `Doc` start."""

from array import array
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from spacy.attrs import SENT_START
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

from .._storage.store import table_columns

if TYPE_CHECKING:  # every start of spaCy imports this module
    from numpy.typing import NDArray

_FINAL_MARKS = frozenset(Sentencizer.default_punct_chars)
_CLOSING_MARKS = frozenset("\"')]}»’”」』）")


def _given_starts(doc: Doc) -> "NDArray[np.bool_] | None":
    """Which tokens start a sentence, if `doc` says so of any token but its first."""
    given = np.asarray(doc.to_array(SENT_START))
    return np.equal(given, 1) if np.count_nonzero(given[1:]) else None


def role_finder(text_rules: int) -> Callable[[str], int]:
    """For what a token is to the sentence rule. The first rules had their own marks for a `Doc`."""
    from spacy_morphs.text._tokenizer import SentenceRole
    from spacy_morphs.text.tokenizer import tokenizer_for

    role = tokenizer_for(None, text_rules).role

    def first_role(text: str) -> int:
        if (found := role(text)) & SentenceRole.BLANK:
            return found
        if _FINAL_MARKS.issuperset(text):
            return SentenceRole.HAS_LETTER | SentenceRole.CLINGS | SentenceRole.ENDS
        return SentenceRole.HAS_LETTER | SentenceRole.CLINGS * (text in _CLOSING_MARKS)

    return role if text_rules > 1 else first_role


def find_starts(
    docs: list[Doc], tables: list[bytes], roles: list[int]
) -> "tuple[NDArray[np.bool_], NDArray[np.bool_]]":
    """Over the tokens of all `docs`: which start a sentence, and which are not white space.

    The sentence rule serves a document that does not mark its sentences.
    """
    from spacy_morphs.text._tokenizer import SentenceRole, sentence_starts

    marked = np.frombuffer(array("H", roles), np.uint16)
    is_filled = marked & SentenceRole.BLANK == 0
    _, starts, lengths = table_columns(b"".join(tables))
    touches = (starts[:-1] + lengths[:-1] == starts[1:]) & is_filled[:-1] & is_filled[1:]
    marked[1:][touches] |= SentenceRole.TOUCHES_PREVIOUS.value
    marked[:-1][touches] |= SentenceRole.TOUCHES_NEXT.value
    firsts, offsets = np.zeros(len(roles) + 1, np.uint8), np.cumsum([0, *map(len, docs)])
    firsts[offsets] = True
    opens = sentence_starts(marked, firsts[:-1])
    for doc, first in zip(docs, offsets.tolist(), strict=False):
        if len(doc) and (given := _given_starts(doc)) is not None:
            opens[first + 1 : first + len(doc)] = given[1:]
    return opens, is_filled
