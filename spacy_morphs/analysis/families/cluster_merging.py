"""Evidence that two families are halves of one, as those of `kenkä` and `kengät` are.

Where a stem changes, single pairs of words are too ambiguous to be linked. But each half has
fewer forms than so common a word should, the two have no ending in common, and only one of them
has a likely base form.
"""

from collections.abc import Iterator

import numpy as np

from ..._core.arrays import Indices, examples_of
from ...models.network import Features, Floats, Network
from ...segmentation.word_arrays import number_rows
from .lemmas import best_members, head_scores
from .studied_words import Numbers, Pairs, Vocabulary

_LEAST_CHANCE = 0.08  # of the best pair between two families
_LAST_LETTERS = 2


class Mergers:
    def __init__(
        self, words: Vocabulary, pairs: Pairs, chances: Floats, founders: Indices, heads: Network
    ) -> None:
        self._words, self._families = words, founders
        first, second = (founders[side] for side in pairs.sides)
        across = np.flatnonzero(first != second)
        rarer, commoner = np.maximum(first, second)[across], np.minimum(first, second)[across]
        meetings = number_rows(rarer, commoner)
        best = best_members(meetings, chances[across])
        hopeful = chances[across[best]] >= _LEAST_CHANCE
        self._meetings = np.unique(meetings[hopeful], return_inverse=True)[1].astype(np.int32)
        examples = examples_of(self._meetings, int(self._meetings.max(initial=-1)) + 1)
        self.founders = np.stack([rarer, commoner], axis=1)[hopeful][examples].astype(np.int32)
        """The two families of each possible merger."""
        self._pairs, self._chances = pairs[across[hopeful]], chances[across[hopeful]]
        chosen = across[best[hopeful][examples]]
        self._best_pairs, self._best_chances = pairs[chosen], chances[chosen]
        scores = head_scores(words, founders, heads)
        self._heads = best_members(founders, scores)

    def features(self) -> Features:
        return dict(self._of_links()) | dict(self._of_families())

    def _of_links(self) -> Iterator[tuple[str, Numbers]]:
        words, pairs, chances, best = self._words, self._pairs, self._chances, self._best_pairs

        def total(values: Numbers | None = None) -> Numbers:
            return np.bincount(self._meetings, values, len(self.founders))

        n = total()
        weights = np.exp(sum(words.fame[side] for side in pairs.sides) / 2)
        log_odds = np.log((chances + 0.01) / (1.01 - chances))
        first, second = pairs.last_endings(words)
        yield "words", np.full(len(n), np.log(len(words) or 1))
        yield "best", np.log((self._best_chances + 0.01) / (1.01 - self._best_chances))
        yield "best.shared", np.log1p(best.shared)
        yield "best.changed", best.middle > 0
        yield "pairs", np.log(n)
        yield "total", np.log(total(chances))
        yield "mean", total(log_odds) / n
        yield "weighted_mean", total(weights * chances) / total(weights)
        yield "changed", total(chances * (pairs.middle > 0)) / total(chances)
        yield "same_endings", np.log1p(total((pairs.middle > 0) & (first == second)))

    def _of_families(self) -> Iterator[tuple[str, Numbers]]:
        words, families, everyone = self._words, self._families, np.arange(len(self._words))
        sizes = np.bincount(families, minlength=len(words))
        log_sizes = np.log(sizes.clip(1))
        log_mass = np.log(np.bincount(families, words.counts, len(words)).clip(1))
        # What is usual in this list for a family with so common a founder.
        bands = (2 * words.fame).astype(np.int64)
        is_founder = families == everyone
        usual = np.bincount(bands, log_sizes * is_founder) / np.bincount(bands, is_founder).clip(1)
        # How often words that end like each are the heads of families of some size.
        is_head, ending = self._heads == everyone, words.endings[:, _LAST_LETTERS]
        share = (sizes[families] > 2) / sizes[families]
        seen, expected = (np.bincount(ending, x) for x in (is_head * (share > 0), share))
        headness = np.log((seen + 1) / (expected + 1))[ending]
        rarer, commoner = self.founders.T
        yield "usual_size", usual[bands[commoner]]
        yield "mass_gap", log_mass[commoner] - log_mass[rarer]
        yield "length_gap", np.subtract(*words.lengths[self._heads[self.founders.T]])
        for name, founders in [("rarer", rarer), ("commoner", commoner)]:
            head = self._heads[founders]
            yield f"{name}.fame", words.fame[founders]
            yield f"{name}.size", log_sizes[founders]
            yield f"{name}.fullness", log_sizes[founders] - usual[bands[founders]]
            yield f"{name}.evenness", log_mass[founders] - words.log_counts[founders]
            yield f"{name}.headness", headness[head]
            yield f"{name}.head_share", words.log_counts[head] - log_mass[founders]
            yield f"{name}.head_growth", words.growth[head]
            yield f"{name}.head_left", words.lengths[head] - self._best_pairs.shared
