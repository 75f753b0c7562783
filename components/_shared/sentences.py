"""Where the sentences of a `Doc` start."""

from typing import TYPE_CHECKING

import numpy as np
from spacy.attrs import SENT_START, SPACY
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

if TYPE_CHECKING:  # every start of spaCy imports this module
    from numpy.typing import NDArray

_FINAL_MARKS = frozenset(Sentencizer.default_punct_chars)
_CLOSING_MARKS = frozenset("\"')]}»’”」』）")


def _given_starts(doc: Doc) -> "NDArray[np.bool_] | None":
    """Which tokens start a sentence, if `doc` says so of any token but its first."""
    given = np.asarray(doc.to_array(SENT_START))
    return np.equal(given, 1) if np.count_nonzero(given[1:]) else None


def role(text_rules: int, text: str) -> int:
    """What a token is to the sentence rule. The first rules had marks of their own for a `Doc`."""
    from spacy_morphs.text._tokenizer import SentenceRole
    from spacy_morphs.text.tokenizer import tokenizer_for

    found = tokenizer_for(None, text_rules).role(text)
    if text_rules > 1 or found & SentenceRole.BLANK:
        return found
    if _FINAL_MARKS.issuperset(text):
        return SentenceRole.HAS_LETTER | SentenceRole.CLINGS | SentenceRole.ENDS
    return SentenceRole.HAS_LETTER | SentenceRole.CLINGS * (text in _CLOSING_MARKS)


def find_starts(docs: list[Doc], roles: list[int]) -> "tuple[NDArray[np.bool_], NDArray[np.bool_]]":
    """Over the tokens of all `docs`: which start a sentence, and which are not white space.

    The sentence rule serves a document that does not mark its sentences.
    """
    from spacy_morphs.text._tokenizer import SentenceRole, sentence_starts

    marked = np.array(roles, np.uint16)
    is_filled = marked & SentenceRole.BLANK == 0
    spaced = np.concatenate([np.zeros(0, np.uint64), *(doc.to_array(SPACY) for doc in docs)])
    touches = (spaced[:-1] == 0) & is_filled[:-1] & is_filled[1:]
    marked[1:][touches] |= SentenceRole.TOUCHES_PREVIOUS.value
    firsts, offsets = np.zeros(len(roles) + 1, np.uint8), np.cumsum([0, *map(len, docs)])
    firsts[offsets] = True
    marked[:-1][touches & (firsts[1:-1] == 0)] |= SentenceRole.TOUCHES_NEXT.value
    starts = sentence_starts(marked, firsts[:-1])
    for doc, first in zip(docs, offsets.tolist(), strict=False):
        if len(doc) and (given := _given_starts(doc)) is not None:
            starts[first + 1 : first + len(doc)] = given[1:]
    return starts, is_filled
