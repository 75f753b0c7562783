"""Evidence that two families are halves of one, as those of `kenkä` and `kengät` are.

Where a stem changes, single pairs of words are too ambiguous to be linked. But each half has
fewer forms than so common a word should, the two have no ending in common, and only one of them
has a likely base form.
"""

from collections.abc import Iterator

import numpy as np

from ..._core.arrays import Float32s, Int64s, Numbers, examples_of
from ...models.network import Features, Network
from ...segmentation.word_arrays import number_rows
from .lemmas import best_members, lemma_scores
from .studied_words import StudiedWords, WordPairs

_LEAST_CHANCE = 0.08  # of the best pair between two families
_LAST_LETTERS = 2


class ClusterMerging:
    def __init__(
        self,
        words: StudiedWords,
        pairs: WordPairs,
        chances: Float32s,
        founders: Int64s,
        lemmas: Network,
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
        """The two families of each possible merge."""
        self._pairs, self._chances = pairs[across[hopeful]], chances[across[hopeful]]
        chosen = across[best[hopeful][examples]]
        self._best_pairs, self._best_chances = pairs[chosen], chances[chosen]
        scores = lemma_scores(words, founders, lemmas)
        self._lemmas = best_members(founders, scores)

    def features(self) -> Features:
        return dict(self._of_links()) | dict(self._of_families())

    def _of_links(self) -> Iterator[tuple[str, Numbers]]:
        words, pairs, chances, best = self._words, self._pairs, self._chances, self._best_pairs

        def total(values: Numbers | None = None) -> Numbers:
            return np.bincount(self._meetings, values, len(self.founders))

        n = total()
        weights = np.exp(sum(words.log_inverse_rank[side] for side in pairs.sides) / 2)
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
        bands = (2 * words.log_inverse_rank).astype(np.int64)
        is_founder = families == everyone
        usual = np.bincount(bands, log_sizes * is_founder) / np.bincount(bands, is_founder).clip(1)
        # How often words that end like each are the lemmas of families of some size.
        is_lemma, ending = self._lemmas == everyone, words.endings[:, _LAST_LETTERS]
        share = (sizes[families] > 2) / sizes[families]
        seen, expected = (np.bincount(ending, x) for x in (is_lemma * (share > 0), share))
        lemma_lift = np.log((seen + 1) / (expected + 1))[ending]
        rarer, commoner = self.founders.T
        yield "usual_size", usual[bands[commoner]]
        yield "mass_gap", log_mass[commoner] - log_mass[rarer]
        yield "length_gap", np.subtract(*words.lengths[self._lemmas[self.founders.T]])
        for name, founders in [("rarer", rarer), ("commoner", commoner)]:
            lemma = self._lemmas[founders]
            yield f"{name}.log_inverse_rank", words.log_inverse_rank[founders]
            yield f"{name}.size", log_sizes[founders]
            yield f"{name}.fullness", log_sizes[founders] - usual[bands[founders]]
            yield f"{name}.evenness", log_mass[founders] - words.log_counts[founders]
            yield f"{name}.lemma_lift", lemma_lift[lemma]
            yield f"{name}.lemma_share", words.log_counts[lemma] - log_mass[founders]
            yield f"{name}.lemma_growth", words.growth[lemma]
            yield f"{name}.lemma_left", words.lengths[lemma] - self._best_pairs.shared
