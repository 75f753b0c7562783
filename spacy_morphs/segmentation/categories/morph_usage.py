"""How morphs are used in words, and the categories that this suggests (thesis 6.4.1.5)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import Float32s, Float64s, Int32s, Int64s, UInt8s, logistic
from ..._core.strings import StringTable
from ..word_arrays import Cuts, WordArrays
from ._hmm import tag_tokens

PREFIX, STEM, SUFFIX, NON_MORPHEME = range(4)


_STEM_LENGTH, _STEM_SLOPE = 3.0, 2.0
_PERPLEXITY_STEEPNESS = 6.0
_LEAST_NON_MORPHEME = 1e-3


@dataclass(frozen=True)
class Tokens:
    """The morphs of all words in a row. Those of word i are `offsets[i]` to `offsets[i + 1]`."""

    bounds: Int64s
    morphs: Int32s
    offsets: Int64s

    @classmethod
    def of(cls, words: WordArrays, cuts: Cuts, table: StringTable) -> "Tokens":
        bounds = np.flatnonzero(cuts)
        morphs = words.number(table, bounds[:-1], bounds[1:])
        return cls(bounds, morphs, np.searchsorted(bounds, words.offsets))

    def __len__(self) -> int:
        return len(self.morphs)

    def before(self, values: NDArray[np.integer], at_edge: int) -> Int64s:
        """For each token, the value of the one before it in its word."""
        shifted = np.roll(values, 1).astype(np.int64)
        shifted[self.offsets[:-1]] = at_edge
        return shifted

    def after(self, values: NDArray[np.integer], at_edge: int) -> Int64s:
        shifted = np.roll(values, -1).astype(np.int64)
        shifted[self.offsets[1:] - 1] = at_edge
        return shifted

    def count_transitions(self, states: UInt8s, n_states: int) -> Int64s:
        size = n_states + 1
        counts = np.bincount(self.before(states, n_states) * size + states, minlength=size * size)
        counts = counts.reshape(size, size)
        counts[:, n_states] = np.bincount(states[self.offsets[1:] - 1], minlength=size)
        return counts

    def tag(self, emissions: Float32s, transitions: Float64s) -> UInt8s:
        return tag_tokens(self.morphs, self.offsets, emissions, transitions)


def perplexities(morphs: Int64s, neighbours: Int64s, n_morphs: int) -> Float64s:
    """Of the neighbours of each morph (equation 6.38). The edge of a word is `n_morphs`."""
    pairs, counts = np.unique(morphs * (n_morphs + 1) + neighbours, return_counts=True)
    owners = pairs // (n_morphs + 1)
    totals = np.maximum(np.bincount(owners, counts, n_morphs), 1)
    return np.exp(np.log(totals) - np.bincount(owners, counts * np.log(counts), n_morphs) / totals)


def perplexity_threshold(n_words: int) -> float:
    """An affix's neighbours grow in number with the list, and so must the bar that it clears."""
    return max(float(n_words**0.5) / 5, 2.0)


def category_probabilities(
    lengths: Int64s, left: Float64s, right: Float64s, threshold: float
) -> Float64s:
    """A morph with varied neighbours to its right is like a prefix, and a long one like a stem."""
    likeness = np.stack(
        [
            logistic(_PERPLEXITY_STEEPNESS * (right / threshold - 1)),
            logistic(_STEM_SLOPE * (lengths - _STEM_LENGTH)),
            logistic(_PERPLEXITY_STEEPNESS * (left / threshold - 1)),
        ],
        axis=1,
    )
    none = np.maximum((1 - likeness).prod(axis=1, keepdims=True), _LEAST_NON_MORPHEME)
    shares = likeness**2 / (likeness**2).sum(axis=1, keepdims=True)
    return np.hstack([(1 - none) * shares, none])


def emission_costs(uses: NDArray[np.number]) -> Float32s:
    """From the expected uses of each morph in each category (equation 6.37)."""
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(uses.sum(axis=0) + 1) - np.log(uses), np.float32)


def transition_costs(counts: NDArray[np.number]) -> Float64s:
    """No word starts with a suffix or ends with a prefix, and no suffix follows a prefix."""
    weights = counts + 0.5
    weights[-1, SUFFIX] = weights[PREFIX, -1] = weights[PREFIX, SUFFIX] = weights[-1, -1] = 0
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(weights.sum(axis=1, keepdims=True)) - np.log(weights))
