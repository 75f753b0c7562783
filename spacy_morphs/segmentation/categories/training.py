"""Training Morfessor Categories-MAP (thesis 6.4.1.5).

A word is a row of morphs, and a morph is spelled out or made of two submorphs. Each phase decides
for all morphs at once under fixed parameters, which are then estimated again.
"""

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import Float64s, Int64s, count_numbers
from ..._core.strings import StringTable
from ...progress import Progress
from ..word_arrays import FORCED, FREE, Cuts, WordArrays
from . import morph_usage as usage
from ._hmm import HmmModel, best_substructures
from .morph_usage import NON_MORPHEME, PREFIX, STEM, SUFFIX, Tokens

_N = 4
_ROUNDS = 2
_TAGGINGS = 3
_LONGEST_MORPH = 30
_UNSEEN_COST = 1e3  # resegmenting makes no new morphs
_LOG_2 = float(np.log(2))


class CategoriesTraining:
    def __init__(self, words: WordArrays, cuts: Cuts, weights: Int64s, threshold: float) -> None:
        """Labelled words have no free positions, and a weight above 1."""
        self._words, self._cuts, self._weights = words, cuts, weights
        self._threshold = threshold
        self._table = StringTable()
        letters = np.append(count_numbers(words.atoms), 0) + 0.5
        self._letter_costs = np.log(letters.sum() / letters)
        self._spelled = np.concatenate([[0], np.cumsum(self._letter_costs[words.atoms])])
        # By morph: where one use of it starts, its length, and the length of its first submorph.
        self._starts, self._lengths, self._splits = (np.zeros(0, np.int64) for _ in range(3))
        self._transition_counts = np.zeros((_N + 1, _N + 1), np.int64)
        self._estimate()

    def learn(self, progress: Progress | None) -> list[float]:
        """The cost at the start and after each phase."""
        curve = [self.cost]
        phases = [self._split, self._join, self._resegment] * _ROUNDS + [self._split]
        for done, phase in enumerate(phases, 1):
            phase()
            self._estimate()
            curve.append(self.cost)
            if progress:
                progress("categories", done, len(phases))
        return curve

    def final_cuts(self) -> Cuts:
        """Those of the finest analysis that has no non-morphemes. This ends the training."""
        self._expand()
        self._absorb_non_morphemes()
        return self._cuts

    @property
    def cost(self) -> float:
        """Of the words and the lexicon, in nats, as last estimated."""
        data = self._emissions[self._tokens.morphs, self._states].sum(dtype=np.float64)
        used = self._transition_counts > 0
        data += self._transition_counts[used] @ self._transitions[used]
        live = np.flatnonzero(self._uses)
        forms = self._spelling_costs(self._starts[live], self._lengths[live])
        split = self._splits[live] > 0
        forms[split] = self._pair_costs(*self._parts(live[split]))
        # A set costs less than a list, by the logarithm of the number of its orders.
        order = np.log(np.arange(1, len(live) + 1)).sum()
        return float(data + forms.sum() + _usage_costs(self._uses[live]).sum() - order)

    # Parameters

    def _number(self, starts: Int64s, stops: Int64s) -> Int64s:
        morphs = self._words.number(self._table, starts, stops).astype(np.int64)
        known = len(self._starts)
        self._starts, self._lengths, self._splits = (
            np.pad(array, (0, len(self._table) - known))
            for array in (self._starts, self._lengths, self._splits)
        )
        new = morphs >= known
        self._starts[morphs[new]], self._lengths[morphs[new]] = starts[new], (stops - starts)[new]
        return morphs

    def _parts(self, morphs: Int64s) -> tuple[Int64s, Int64s]:
        starts = self._starts[morphs]
        cuts, stops = starts + self._splits[morphs], starts + self._lengths[morphs]
        return self._number(starts, cuts), self._number(cuts, stops)

    def _tokenize(self, cuts: Cuts) -> Tokens:
        bounds = np.flatnonzero(cuts)
        morphs = self._number(bounds[:-1], bounds[1:]).astype(np.int32)
        return Tokens(bounds, morphs, np.searchsorted(bounds, self._words.offsets))

    def _estimate(self) -> None:
        self._tokens = tokens = self._tokenize(self._cuts)
        morphs = tokens.morphs.astype(np.int64)
        firsts, seconds = self._submorph_pairs(morphs)
        n, weights = len(self._table), np.repeat(self._weights, np.diff(tokens.offsets))
        self._uses = np.bincount(morphs, weights, n)
        self._uses += np.bincount(np.concatenate([firsts, seconds]), minlength=n)
        self._left, self._right = (
            usage.perplexities(np.append(morphs, own), np.append(beside(morphs, n), other), n)
            for beside, own, other in [
                (tokens.before, seconds, firsts),
                (tokens.after, firsts, seconds),
            ]
        )
        chances = usage.category_probabilities(
            self._lengths, self._left, self._right, self._threshold
        )
        self._labelled = np.bincount(morphs[weights > 1], minlength=n) > 0
        chances[self._labelled, NON_MORPHEME] = 0
        chances *= (self._uses / chances.sum(axis=1))[:, None]
        self._emissions, self._log_totals = usage.emission_costs(chances), np.log1p(chances.sum(0))
        for _ in range(_TAGGINGS if not self._transition_counts.any() else 1):
            self._states = tokens.tag(
                self._emissions, usage.transition_costs(self._transition_counts)
            )
            self._transition_counts = tokens.count_transitions(self._states, _N)
        self._transitions = usage.transition_costs(self._transition_counts)
        shares = np.bincount(self._states, minlength=_N) + 0.5
        self._pair_priors = np.log(shares.sum() / shares)[:, None] + self._transitions[:_N, :_N]
        self._pair_priors += _LOG_2  # a morph is as likely to have submorphs as not

    def _submorph_pairs(self, morphs: Int64s) -> tuple[Int64s, Int64s]:
        """The two parts of every morph that has them and is used, in a word or in a morph."""
        pairs = [(morphs[:0], morphs[:0])]
        reached = np.bincount(morphs, minlength=len(self._table)) > 0
        fresh = np.flatnonzero(reached)
        while len(fresh := fresh[self._splits[fresh] > 0]):
            pairs.append(self._parts(fresh))
            reached = np.pad(reached, (0, len(self._table) - len(reached)))
            fresh = np.unique(np.concatenate(pairs[-1]))
            fresh = fresh[~reached[fresh]]
            reached[fresh] = True
        return np.concatenate([a for a, _ in pairs]), np.concatenate([b for _, b in pairs])

    def _spelling_costs(self, starts: Int64s, lengths: Int64s) -> Float64s:
        """The letters, a geometric length, and the choice of spelling over submorphs."""
        mean = self._lengths[self._uses > 0].mean() + 0.5
        length_costs = np.log(mean) - (lengths - 1) * np.log1p(-1 / mean)
        return np.asarray(
            self._spelled[starts + lengths] - self._spelled[starts] + length_costs + _LOG_2
        )

    def _pair_costs(self, firsts: Int64s, seconds: Int64s) -> Float64s:
        both = self._emissions[firsts][:, :, None] + self._emissions[seconds][:, None, :]
        return np.asarray((both + self._pair_priors).min(axis=(1, 2), initial=np.inf))

    # Phases

    def _split(self) -> None:
        """Give submorphs to each morph that they describe more briefly than its letters do."""
        live = np.flatnonzero((self._uses > 0) & ~self._labelled)
        starts, lengths = self._starts[live], self._lengths[live]
        splits, costs = best_substructures(
            self._table,
            live.astype(np.int32),
            starts,
            self._words.constraints,
            self._emissions,
            self._pair_priors,
        )
        self._splits[:] = 0
        self._splits[live] = splits * (costs < self._spelling_costs(starts, lengths))

    def _join(self) -> None:
        """Make one morph of two neighbours where that lowers the cost, the best pairs first."""
        tokens, n = self._tokens, len(self._table)
        at = np.flatnonzero(self._words.constraints[tokens.bounds[1:-1]] == FREE)
        first, second = tokens.morphs[at].astype(np.int64), tokens.morphs[at + 1].astype(np.int64)
        _, example, pair_of, uses = np.unique(
            first * n + second, return_index=True, return_inverse=True, return_counts=True
        )
        a, b, starts = first[example], second[example], tokens.bounds[at[example]]
        lengths = self._lengths[a] + self._lengths[b]
        chances = usage.category_probabilities(
            lengths,
            np.minimum(self._left[a], uses),
            np.minimum(self._right[b], uses),
            self._threshold,
        )
        joined = self._log_totals - np.log(uses[:, None] * chances + 1e-300)
        gains = np.bincount(pair_of, self._savings(at, joined[pair_of]), len(uses))
        gains = gains + np.log(np.count_nonzero(self._uses)) - _usage_costs(uses)
        # Spelled out, the new morph frees a part that has no other use.
        flat = self._spelling_costs(starts, lengths)
        for part in (a, b):
            freed = self._spelling_costs(self._starts[part], self._lengths[part])
            flat -= freed * (self._uses[part] == uses)
        nested = self._pair_costs(a, b)
        gains -= np.minimum(flat, nested)
        gains[lengths > _LONGEST_MORPH] = 0
        by_token = np.zeros(len(tokens) + 1)
        by_token[at + 1] = gains[pair_of]
        chosen = (gains[pair_of] > np.maximum(by_token[at], 0)) & (
            gains[pair_of] >= by_token[at + 2]
        )
        self._cuts[tokens.bounds[at[chosen] + 1]] = False
        made = np.unique(pair_of[chosen])
        morphs = self._number(starts[made], (starts + lengths)[made])
        self._splits[morphs] = (self._lengths[a] * (nested < flat))[made]

    def _savings(self, at: Int64s, joined: Float64s) -> Float64s:
        """In the cost of the data, if the token at each index and the next were one morph."""
        tokens, states, transitions = self._tokens, self._states, self._transitions
        before, after = tokens.before(states, _N)[at], tokens.after(states, _N)[at + 1]
        apart = (
            transitions[before, states[at]]
            + self._emissions[tokens.morphs[at], states[at]]
            + transitions[states[at], states[at + 1]]
            + self._emissions[tokens.morphs[at + 1], states[at + 1]]
            + transitions[states[at + 1], after]
        )
        together = transitions[before, :_N] + joined + transitions.T[after, :_N]
        return np.asarray(apart - together.min(axis=1))

    def _resegment(self) -> None:
        unseen = np.full((_LONGEST_MORPH + 1, _N), _UNSEEN_COST)
        self._cuts = self._words.cut_by(
            HmmModel(self._table, self._emissions, unseen, self._letter_costs, self._transitions)
        )

    # Output

    def _expand(self) -> None:
        """Replace morphs by their submorphs, level by level, unless one is a non-morpheme there."""
        closed = self._words.constraints != FREE
        while True:
            tokens = self._tokens
            inner = tokens.bounds[:-1] + self._splits[tokens.morphs]
            inner = inner[~self._cuts[inner] & ~closed[inner]]
            if not len(inner):
                return
            self._cuts[inner] = True
            self._retag()
            second = np.searchsorted(self._tokens.bounds, inner)
            doubtful = self._states == NON_MORPHEME
            refused = inner[doubtful[second - 1] | doubtful[second]]
            self._cuts[refused], closed[refused] = False, True
            self._retag()

    def _absorb_non_morphemes(self) -> None:
        """Join each non-morpheme to a stem or a non-morpheme beside it, the left one first."""
        tokens, states = self._tokens, self._states
        doubtful = states == NON_MORPHEME
        before, after = tokens.before(states, _N), tokens.after(states, _N)
        leftwards = doubtful & np.isin(before, [STEM, NON_MORPHEME])
        rightwards = doubtful & ~leftwards & (after == STEM)
        # With no stem on either side, it is the stem that the affixes need, or part of an affix.
        leftwards |= doubtful & (before == SUFFIX) & ~rightwards & (after != PREFIX)
        gone = np.append(tokens.bounds[:-1][leftwards], tokens.bounds[1:][rightwards])
        self._cuts[gone[self._words.constraints[gone] != FORCED]] = False

    def _retag(self) -> None:
        self._tokens = self._tokenize(self._cuts)
        self._states = self._tokens.tag(self._emissions, self._transitions)


def _usage_costs(uses: NDArray[np.number]) -> Float64s:
    """Of a morph's count and its two perplexities, which the count bounds."""
    return np.asarray(3 * np.log1p(uses))
