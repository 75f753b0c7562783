"""Evidence that two words are forms of one word, none of it tied to a language.

A rule is the pair of endings in which two words differ. Inflection shows as a rule that holds for
nearly every common word with one of its endings, and whose two sides rise and fall together in
frequency. Derivation and chance are patchier.
"""

from collections.abc import Iterator

import numpy as np

from ..._core.arrays import Numbers
from ..._core.strings import StringTable
from ...models.network import Features
from ...segmentation.word_arrays import number_rows
from .regularity import find_regular_pairs, inside_long_stems, number_rules
from .studied_words import StudiedWords, WordPairs

_LONG_START = 5  # words rarely share so many letters by chance


class PairFeatures:
    def __init__(self, words: StudiedWords) -> None:
        self.words = words
        self._ending_counts = words.sum_by_ending()
        self.pairs = pairs = find_regular_pairs(words)
        table = StringTable()
        self._endings, self._last_endings = pairs.endings(words), pairs.last_endings(words)
        # A doubled letter is only spelling, so such a pair follows the rule of the plain ones.
        self._doubled = pairs.are_doubled(words)
        for endings, last_endings in zip(self._endings, self._last_endings, strict=True):
            endings[self._doubled] = last_endings[self._doubled]
        self._rules = number_rules(table, self._endings)
        # A rule that only occurs after a middle gets the spare number after all the others.
        self._last_rules = number_rules(table, self._last_endings, add=False) % (len(table) + 1)
        self._by_rule = self._measure_rules(len(table) + 1)
        self._in_context = [self._count_in_context(letters) for letters in (1, 2)]
        self._changes = pairs.changes(words)
        self._change_counts = np.bincount(self._changes, pairs.middle > 0).astype("f4")
        self._same_changes = _support(number_rows(self._changes, self._in_context[0][1][0]))
        self._long_changes = np.bincount(self._changes, (pairs.middle > 0) & (pairs.shared > 3))
        self._alternations = pairs.alternations(words)
        self._by_alternation = self._measure_alternations()
        weights = _commonness(words)
        self._ending_weights = words.sum_by_ending(weights)
        self._long_endings = words.sum_by_ending(least_start=_LONG_START)
        self._ending_growth = words.sum_by_ending(weights * words.growth) / (
            self._ending_weights + 0.1
        )
        self._ending_log_inverse_rank = words.sum_by_ending(words.log_inverse_rank) / (
            self._ending_counts + 0.1
        )
        self._node_log_inverse_rank = np.zeros(len(words.log_mass), np.float32)
        self._node_log_inverse_rank[words.nodes] = words.log_inverse_rank

    def features(self, chosen: slice | Numbers) -> Features:
        pairs = self.pairs[chosen]
        return {
            **dict(self._of_pairs(pairs)),
            **dict(self._of_rules(pairs, chosen)),
            **{
                f"{side}.{name}": values
                for i, side in enumerate(["rarer", "commoner"])
                for name, values in self._of_side(pairs, chosen, i)
            },
        }

    def _measure_rules(self, n_rules: int) -> dict[str, Numbers]:
        """By rule, with its endings in order of their numbers."""
        words, pairs = self.words, self.pairs
        swapped = self._endings[0] > self._endings[1]
        low, high = np.where(swapped, *pairs.sides[::-1]), np.where(swapped, *pairs.sides)

        def total(values: Numbers | None = None) -> Numbers:
            return np.bincount(self._rules, values, n_rules)

        n, weights = total(), _commonness(words)
        gap, x, y = (
            words.log_counts[low] - words.log_counts[high],
            *words.log_inverse_rank[[low, high]],
        )
        mean_gap, sum_x, sum_y, some = total(gap) / (n + 2), total(x), total(y), np.maximum(n, 1)
        spread = (total(x * x) - sum_x**2 / some + 2) * (total(y * y) - sum_y**2 / some + 2)
        cut = [words.cuts[words.starts[side] + pairs.shared] for side in pairs.sides]
        crowd = words.log_breadth[words.prefix(low, pairs.shared)]
        measures = {
            "count": n,
            "long": total(pairs.shared >= _LONG_START),
            "weights": np.array([total(weights[low]), total(weights[high])]),
            "swapped": (total(swapped) + 0.5) / (n + 1),
            "gap": mean_gap,
            "gap_deviation": np.sqrt((total(gap * gap) + 6) / (n + 2) - mean_gap**2),
            "correlation": (total(x * y) - sum_x * sum_y / some) / np.sqrt(spread),
            "start": total(pairs.shared) / some,
            "crowd": total(crowd) / some,
            "cut": total(cut[0] & cut[1]) / (n + 2),
        }
        return {name: values.astype(np.float32) for name, values in measures.items()}

    def _measure_alternations(self) -> dict[str, Numbers]:
        """Chance makes minimal pairs, but a true alternation goes with a change of ending."""
        pairs, changed = self.pairs, self.pairs.middle > 0
        long = changed & inside_long_stems(self.words, pairs)
        is_minimal = self._last_endings[0] == self._last_endings[1]
        count, n_long, minimal = (
            np.bincount(self._alternations, x) for x in (changed, long, changed & is_minimal)
        )
        return {
            "count": np.log(n_long + 0.3),
            "long": _log_share(n_long, count),
            "minimal": _log_share(minimal, count),
        }

    def _count_in_context(self, letters: int) -> tuple[Numbers, list[Numbers]]:
        """How many other pairs have this rule after the same letters, and those longer endings."""
        endings = self.pairs.endings(self.words, letters)
        return (_support(number_rules(StringTable(), endings)) - 1).astype("f4"), endings

    def _of_pairs(self, pairs: WordPairs) -> Iterator[tuple[str, Numbers]]:
        words, (rarer, commoner) = self.words, pairs.sides
        start = words.prefix(rarer, pairs.shared)
        yield "words", np.full(len(pairs), np.log(len(words)))
        yield "morphs_per_word", np.full(len(pairs), words.cuts_so_far[-1] / (len(words) + 1))
        yield "shared", np.log1p(pairs.shared, dtype="f4")
        yield "middle", np.minimum(pairs.middle, 4)
        yield "substituted", (pairs.middle > 0) & (pairs.shape[1] == pairs.shape[2])
        yield "gap", words.log_counts[commoner] - words.log_counts[rarer]
        yield "start.breadth", words.log_breadth[start]
        yield "start.mass", (words.log_mass[start] - words.log_counts[commoner]).clip(0)
        yield "start.log_inverse_rank", self._node_log_inverse_rank[start]

    def _of_rules(self, pairs: WordPairs, chosen: slice | Numbers) -> Iterator[tuple[str, Numbers]]:
        by_rule, rules, last_rules = self._by_rule, self._rules[chosen], self._last_rules[chosen]
        sign = np.where(self._endings[0][chosen] > self._endings[1][chosen], -1, 1).astype("f4")
        yield "rule.count", np.log(by_rule["count"][rules] + 0.3)
        for name in ("gap_deviation", "correlation", "start", "crowd", "cut"):
            yield f"rule.{name}", by_rule[name][rules]
        yield "rule.direction", (0.5 - by_rule["swapped"][rules]) * sign
        yield "rule.gap", (usual := by_rule["gap"][rules] * sign)
        gap = self.words.log_counts[pairs.sides[0]] - self.words.log_counts[pairs.sides[1]]
        yield "rule.surprise", (gap - usual) / by_rule["gap_deviation"][rules]
        for letters, (support, _) in enumerate(self._in_context, 1):
            yield f"context{letters}.count", np.log(support[chosen] + 0.3)
            # Compounds repeat a chance likeness of their last parts, always after the same letters.
            elsewhere = (by_rule["count"][rules] - 1 - support[chosen]).clip(0)
            yield f"context{letters}.elsewhere", np.log(elsewhere + 0.3)
        changes = self._changes[chosen]
        count = self._change_counts[changes]
        for name, values in self._by_alternation.items():
            yield f"alternation.{name}", values[self._alternations[chosen]]
        yield "change.doubled", self._doubled[chosen]
        yield "change.count", np.log(count + 0.3)
        yield "change.elsewhere", np.log((count - self._same_changes[chosen]).clip(0) + 0.3)
        yield "change.long", _log_share(self._long_changes[changes], count)
        yield "change.share", _log_share(count, by_rule["count"][last_rules]) * (changes > 0)
        yield "change.correlation", by_rule["correlation"][last_rules]

    def _of_side(
        self, pairs: WordPairs, chosen: slice | Numbers, side: int
    ) -> Iterator[tuple[str, Numbers]]:
        words, by_rule, rules = self.words, self._by_rule, self._rules[chosen]
        word, ending = pairs.sides[side], self._endings[side][chosen]
        start, length, counts = words.starts[word], words.lengths[word], self._ending_counts
        next_letter = np.minimum(pairs.shared + 1, length)
        yield "ending.length", length - pairs.shared
        yield "ending.empty", length == pairs.shared
        yield "last_ending.length", length - pairs.shape[1 + side]
        yield "log_inverse_rank", words.log_inverse_rank[word]
        yield "growth", words.growth[word]
        yield "breadth", words.log_breadth[words.nodes[word]]
        yield "branch", words.log_breadth[words.prefix(word, next_letter)]
        yield "ending.share", np.log((counts[ending] + 0.1) / len(words))
        yield "ending.growth", self._ending_growth[ending]
        yield "ending.log_inverse_rank", self._ending_log_inverse_rank[ending]
        yield "rule.share", _log_share(by_rule["count"][rules], counts[ending])
        yield "rule.long_share", _log_share(by_rule["long"][rules], self._long_endings[ending])
        is_high = (ending > self._endings[1 - side][chosen]).astype(np.intp)
        weight = by_rule["weights"][is_high, rules]
        yield "rule.common_share", _log_share(weight, self._ending_weights[ending])
        for letters, (support, endings) in enumerate(self._in_context, 1):
            share = _log_share(support[chosen], counts[endings[side][chosen]])
            yield f"context{letters}.share", share
        last_count = by_rule["count"][self._last_rules[chosen]]
        yield "last_rule.share", _log_share(last_count, counts[self._last_endings[side][chosen]])
        so_far, middle_end = words.cuts_so_far, start + pairs.shape[1 + side]
        yield "cut.here", words.cuts[start + pairs.shared]
        yield "cut.after_middle", words.cuts[middle_end]
        yield "cut.next", words.cuts[start + next_letter]
        yield "cuts.before", np.minimum(so_far[start + next_letter] - so_far[start], 3)
        yield "cuts.after", np.minimum(so_far[start + length] - so_far[middle_end], 4)


def _commonness(words: StudiedWords) -> Numbers:
    """A weight that falls with rank. A gap among a common word's forms means something."""
    return np.asarray(5 / (1 + 200 * np.exp(-words.log_inverse_rank)))


def _support(numbers: Numbers) -> Numbers:
    return np.bincount(numbers)[numbers]


def _log_share(part: Numbers, whole: Numbers) -> Numbers:
    return np.asarray(np.log((part + 0.1) / (whole + 3)))
