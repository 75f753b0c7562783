"""Which phrases are bound tightly enough to be fixed expressions.

Most expressions are rare, so these are judged from as few as two uses. That takes more care than
NPMI alone: a sentence that was copied is little further evidence, and a long phrase needs more
uses than a pair. A word that is seldom seen elsewhere, as in `a lot`, binds a phrase from one side,
whereas words that are all common elsewhere, as in `i have`, meet by grammar. And
a word that often follows a pause starts a clause rather than an expression, as `if` does, while one
that often comes before a pause ends a phrase well.

In a large text, the function words stand out by their frequency alone. Where both parts are such
words, as in `had been`, the phrase is grammar unless it accounts for much of the use of each.
"""

from itertools import pairwise

import numpy as np

from ..._core.arrays import Flags, Float32s, Float64s, Int32s, UInt32s
from ._gapped_ngrams import GappedNgrams
from .association import associate
from .options import ConstructionOptions

_COPY_WEIGHT = 0.1
_SHORTEST_COPY = 4  # tokens. A shorter sentence comes again by itself
_ONE_SIDED = 0.25
_PAUSING = 0.2
_DOUBT = 0.45
_COMMON = 0.25
_COMMON_SHARE = 0.001
_LEAST_BOND = 0.42
_FUNCTION_WORD_USES = 1000  # in a small text, the words of its topic are as common
_MUTUAL_SHARE = 0.25


def are_expressions(
    ngrams: GappedNgrams,
    lengths: Int32s,
    text: UInt32s,
    pausing: Float64s,
    options: ConstructionOptions,
) -> Flags:
    """`pausing` is the pause rate after the last word, less that before the first."""
    weights = _weigh_copies(text)
    parts = np.where(lengths[:, None] > 1, ngrams.parts(weights), 1)
    uses, rarer = parts[:, 0], parts[:, 1:].min(axis=1)
    bonds = (
        associate(parts, float(weights.sum(dtype=float)))["npmi"]
        + _ONE_SIDED * uses / (rarer + 2)
        + _PAUSING * pausing
        - _DOUBT * (lengths - 1.5) / uses**0.5
        - _COMMON * np.log1p((rarer - uses) / len(text) / _COMMON_SHARE)
    )
    is_grammar = rarer > max(_COMMON_SHARE * len(text), _FUNCTION_WORD_USES)
    is_grammar &= uses < _MUTUAL_SHARE * parts[:, 1:].max(axis=1)
    return np.asarray((bonds >= _LEAST_BOND + options.added_npmi()) & ~is_grammar)


def _weigh_copies(text: UInt32s) -> Float32s:
    weights = np.ones(len(text), np.float32)
    seen = set()
    for start, end in pairwise(np.flatnonzero(text == 0).tolist()):
        if end - start > _SHORTEST_COPY:
            key = hash(text[start:end].tobytes())
            if key in seen:
                weights[start:end] = _COPY_WEIGHT
            seen.add(key)
    return weights
