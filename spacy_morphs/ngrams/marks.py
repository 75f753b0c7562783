"""Text that is already cut into morphs: how it marks them, and where its words start."""

from collections.abc import Callable, Sequence

import numpy as np

from .._core.arrays import Flags, Int32s
from .tokens import BOUNDARY, END, RESERVED, START

# How a token says that its word goes on: (a start that joins left, an end that joins right).
_JOINS = {"suffix": ("", "@@"), "prefix": ("@@", ""), "both": ("+", "+")}
_LEAST_MARKED = 0.05  # of the vocabulary, so that C++ and +358 are not taken for markers


def guess_marker(vocabulary: Sequence[str]) -> str:
    """The style in which the tokens were cut into morphs, or "none"."""
    if BOUNDARY in vocabulary:
        return "boundary"
    suspects = [token for token in vocabulary if "@" in token or "+" in token]
    marked = {name: join_flags(suspects, name).any(axis=1).sum() for name in _JOINS}
    best = max(marked, key=marked.__getitem__)
    return best if marked[best] > _LEAST_MARKED * (len(vocabulary) - len(RESERVED)) else "none"


def join_flags(tokens: Sequence[str], marker: str) -> Flags:
    """For each token: whether it joins the one before, and the one after."""
    if marker == "boundary":
        flags = [(token != BOUNDARY,) * 2 for token in tokens]
    else:
        start, end = _JOINS[marker]
        flags = [
            (
                bool(start) and token.startswith(start) and token != start,
                bool(end) and token.endswith(end) and token != end,
            )
            for token in tokens
        ]
    return np.array(flags, bool).reshape(-1, 2)


def unmarked(token: str, marker: str) -> str:
    """What a token adds to the spelling of its word."""
    if marker == "boundary":
        return "" if token == BOUNDARY else token
    start, end = _JOINS[marker]
    return token.removeprefix(start).removesuffix(end) or token


def word_starts(text: Int32s, marker: str, flags: Callable[[], Flags]) -> Flags:
    """Where in a text a word starts. `flags` gives the `join_flags` of all its tokens."""
    starts: Flags = (text != START) & (text != END)
    if marker == "none":
        return starts
    left, right = (column.take(text) for column in flags().T)
    if marker == "boundary":
        starts &= left
        starts[1:] &= ~starts[:-1]
    else:
        starts[1:] &= ~(starts[:-1] & (left[1:] | right[:-1]))
    return starts
