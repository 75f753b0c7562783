"""Which gapped n-grams are worth a trial, alone or with a slot at an edge.

Pauses, that is punctuation and sentence ends, show where phrases can begin and end. An edge of a
n-gram that seldom meets one is open: `of course` is whole, but `in the` needs a word after it.
"""

from dataclasses import dataclass

import numpy as np

from ..._core.arrays import Float64s, Int32s, Int64s, UInt8s, UInt32s, count_numbers
from ...text._numbering import Role
from ._gapped_ngrams import GappedNgrams
from .association import associate
from .expressions import are_expressions
from .options import ConstructionOptions

_CLASS_PRIOR = 30  # uses that the pause rate of a word borrows from its class
_PRIOR = 8  # and that of an n-gram from its edge word
_OPEN = 0.5  # of the mean pause rate
_LEANING = 0.35
# The more often an n-gram does without a word at its edge, the more selective a slot there must be.
_LEAST_SELECTION = 0.4
_SELECTION_SLOPE = 4.0
_STRONG = 0.6  # the NPMI at which a phrase stands alone, though it ends in a leaning word


@dataclass(frozen=True)
class Candidates:
    definitions: Int64s
    """An n-gram, and where a slot is added to it: -1 before, 1 after, or 0 nowhere."""
    least_selections: Float64s
    """The nats that such a slot must save on each filler."""
    patterns: UInt32s
    """Padded with 0, which within the length is the slot."""
    lengths: Int64s
    parts: Int64s
    """The counts of the n-gram, and of its two parts where they are least associated."""


def pause_rates(text: UInt32s, roles: UInt8s, counts: Int64s, groups: Int32s) -> Float64s:
    """How often a pause comes before each word, and how often after it."""
    pauses = (roles & Role.PAUSE > 0)[text]
    rates = []
    for words in (text[1:][pauses[:-1]], text[:-1][pauses[1:]]):
        paused = count_numbers(words, len(counts))
        of_class = np.bincount(groups, paused) / np.maximum(np.bincount(groups, counts), 1)
        rates.append((paused + _CLASS_PRIOR * of_class[groups]) / (counts + _CLASS_PRIOR))
    return np.column_stack(rates)


def choose_candidates(
    ngrams: GappedNgrams,
    text: UInt32s,
    roles: UInt8s,
    counts: Int64s,
    rates: Float64s,
    options: ConstructionOptions,
    needs_slot: bool,
) -> Candidates:
    words, lengths = ngrams.words()
    parts = ngrams.parts().astype(np.int64)
    n_fixed = np.count_nonzero(words, axis=1)
    parts[n_fixed == 1] = 1  # a lone word is judged later, against the fillers that it takes
    scores = associate(parts, int(counts.sum()))
    passes = options.passes(scores) | (n_fixed == 1)
    edges = np.column_stack(
        [rates[words[:, 0], 0], rates[words[np.arange(len(words)), lengths - 1], 1]]
    )
    if options.fixed_expressions:
        passes &= are_expressions(ngrams, lengths, text, edges[:, 1] - edges[:, 0], options)
    chosen = np.flatnonzero(passes & (n_fixed >= options.min_fixed))
    words, lengths, parts, edges = words[chosen], lengths[chosen], parts[chosen], edges[chosen]
    has_slot = n_fixed[chosen] < lengths

    is_word = roles & Role.PAUSE == 0
    mean = np.average(rates[is_word], axis=0, weights=counts[is_word] + 1e-9)
    own = (ngrams.count_pauses(chosen) + _PRIOR * edges) / (parts[:, :1] + _PRIOR)
    is_open = own < _OPEN * mean
    is_strong = scores["npmi"][chosen] >= _STRONG
    is_strong |= options.fixed_expressions
    # An n-gram around a slot is held together by that slot, whatever its edges.
    finished = ~is_open | (edges >= _LEANING * mean) | (is_strong | has_slot)[:, None]
    plain = finished.all(axis=1) & (lengths > 1) & (has_slot | (not needs_slot))
    extends = ~has_slot & (lengths < options.max_length) & (not options.fixed_expressions)
    extends = extends[:, None] & is_open & (finished[:, ::-1] | (lengths == 1)[:, None])
    rows, sides = np.nonzero(np.column_stack([extends[:, 0], plain, extends[:, 1]]))
    sides -= 1
    patterns = words[rows]
    patterns[sides < 0] = np.roll(patterns[sides < 0], 1, axis=1)
    closure = (own / np.maximum(mean, 1e-12))[rows, (sides > 0).astype(int)]
    return Candidates(
        np.column_stack([chosen[rows], sides]),
        _LEAST_SELECTION + _SELECTION_SLOPE * closure,
        patterns,
        lengths[rows] + abs(sides),
        parts[rows],
    )
