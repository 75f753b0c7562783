"""Taking private words out of the training text.

They are left out rather than made <unk>. That would make <unk> cheap, and other tools, which cannot
charge for spelling, would no longer agree on a word model.
"""

import re
from collections import Counter

import numpy as np

from .._core.arrays import Int64s, count_numbers
from ..errors import InputError
from ..text.privacy import private_tokens
from .corpus import TrainingText, without_empty_sentences
from .marks import join_flags, unmarked, word_starts
from .tokens import END, START

_TELLING_PIECE = re.compile(r"[\d@]|\.\w|:/")


def without_private(corpus: TrainingText, marker: str) -> TrainingText:
    """`marker` says how the tokens join into words, if the text is already cut."""
    dropped = _private_places(corpus) if marker == "none" else _private_runs(corpus, marker)
    if not len(dropped):
        return corpus
    text = without_empty_sentences(np.delete(corpus.text, dropped))
    if not (text > END).any():
        raise InputError("the training text holds only rare addresses and codes (keep_private)")
    return corpus._replace(text=text)


def _private_places(corpus: TrainingText) -> Int64s:
    counts = count_numbers(corpus.text, len(corpus.names)).tolist()
    if not (hidden := private_tokens(dict(zip(corpus.names, counts, strict=True)))):
        return np.zeros(0, np.intp)
    return np.flatnonzero(np.array([name in hidden for name in corpus.names])[corpus.text])


def _private_runs(corpus: TrainingText, marker: str) -> Int64s:
    """Only the words with a telling piece are put together, as that is slow."""
    text, pieces = corpus.text, [unmarked(name, marker) for name in corpus.names]
    starts = word_starts(text, marker, lambda: join_flags(corpus.names, marker))
    starts |= (text == START) | (text == END)
    is_telling = np.array([bool(_TELLING_PIECE.search(piece)) for piece in pieces])[text]
    # A stop tells if its word goes on.
    stops = np.flatnonzero(np.array([piece.endswith(".") for piece in pieces])[text])
    goes_on = np.array(list(map(bool, pieces)))[text[stops + 1]] & ~starts[stops + 1]
    is_telling[stops[goes_on]] = True
    bounds = np.flatnonzero(starts)
    chosen = np.unique(np.searchsorted(bounds, np.flatnonzero(is_telling), "right"))
    spans = list(map(range, bounds[chosen - 1].tolist(), bounds[chosen].tolist()))
    words = ["".join([pieces[i] for i in text[span.start : span.stop].tolist()]) for span in spans]
    hidden = private_tokens(Counter(words))
    places = [i for span, word in zip(spans, words, strict=True) if word in hidden for i in span]
    return np.array(places, np.intp)
