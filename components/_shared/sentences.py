"""Where the sentences of a `Doc` start."""

from typing import TYPE_CHECKING

import numpy as np
from spacy.attrs import SENT_START
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

if TYPE_CHECKING:  # every start of spaCy imports this module
    from numpy.typing import NDArray

_FINAL_MARKS = frozenset(Sentencizer.default_punct_chars)
_CLOSING_MARKS = frozenset("\"')]}»’”」』）")

# What a token is to the sentence around it.
WORD, FINAL, CLOSING, SPACE, LINE_BREAK = range(5)


def given_starts(doc: Doc) -> "NDArray[np.bool_] | None":
    """Which tokens start a sentence, if `doc` says so of any token but its first."""
    given = np.asarray(doc.to_array(SENT_START))
    return np.equal(given, 1) if np.count_nonzero(given[1:]) else None


def role(text: str) -> int:
    if not text or text.isspace():
        return LINE_BREAK if len(f".{text}.".splitlines()) > 1 else SPACE
    if _FINAL_MARKS.issuperset(text):
        return FINAL
    return CLOSING if text in _CLOSING_MARKS else WORD


def guessed_starts(roles: "NDArray[np.int8]", firsts: list[int]) -> "NDArray[np.bool_]":
    """At the `firsts` of documents, a line break, and the first word after final punctuation."""
    opens: NDArray[np.bool_] = roles == LINE_BREAK
    opens[firsts] = True
    telling = np.flatnonzero((roles <= FINAL) | opens)
    opens[telling[1:]] |= (roles[telling[1:]] == WORD) & (roles[telling[:-1]] == FINAL)
    return opens
