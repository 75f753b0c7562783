"""Of all the pairs of words that look alike, the few that differ as many others do."""

from collections import Counter
from collections.abc import Callable, Iterator

import numpy as np

from ..._core.arrays import Flags, Int64s, Numbers, UInt32s, examples_of
from ..._core.strings import StringTable
from ...segmentation._batch import number_pairs
from ...segmentation.word_arrays import number_rows
from .studied_words import NO_CHANGES, StudiedWords, WordPairs

_MOST_CHANGES = 48
_LEAST_RULE_SHARE, _LEAST_CHANGE_SHARE = 0.004, 0.0003
_LEAST_ALTERNATIONS, _COMMON_RULE_SHARE = 10, 0.05
# There are millions of pairs, so they are counted in parts, each with all the pairs of its rules.
_PARTS, _PAIRS_AT_ONCE = 16, 1 << 18


def find_regular_pairs(words: StudiedWords) -> WordPairs:
    pairs = WordPairs.find(words, 0, len(words), _commonest_changes(words))
    counts, least = words.sum_by_ending(), 3 if len(words) > 20_000 else 2
    regular = np.zeros(len(pairs), bool)
    # How often each rule holds, with a last count for all that are too rare to matter.
    table, rule_counts = StringTable(), [np.zeros(0, np.int64)]
    for chosen in _parts(pairs, lambda some: np.add(*some.endings(words)) % _PARTS):
        first, second = pairs[chosen].endings(words)
        rules = number_rules(StringTable(), [first, second])
        support, rarer = np.bincount(rules), np.minimum(counts[first], counts[second])
        regular[chosen] = support[rules] >= np.maximum(least, _LEAST_RULE_SHARE * rarer)
        regular[chosen] &= rarer >= least
        kept = examples_of(rules, len(support))[support >= least]
        number_rules(table, [first[kept], second[kept]])
        rule_counts.append(support[support >= least])
    rule_support = np.concatenate([*rule_counts, [0]])

    def by_letters(some: WordPairs) -> Numbers:
        return np.where(some.middle, np.add(*some.changed_letters(words)) % _PARTS, _PARTS)

    for chosen in _parts(pairs, by_letters):
        some = pairs[chosen]
        endings, changes = some.last_endings(words), some.changes(words)
        rarer = np.minimum(counts[endings[0]], counts[endings[1]])
        support = np.bincount(changes, some.shared > 3)[changes]
        regular[chosen] |= support >= np.maximum(least, _LEAST_CHANGE_SHARE * rarer)
        # A change that long words have shown may come with any two endings that form a common rule.
        alternations = some.alternations(words)
        shown = np.bincount(alternations, regular[chosen] & inside_long_stems(words, some))
        support = rule_support[number_rules(table, endings, add=False)]
        regular[chosen] |= (
            (shown[alternations] >= _LEAST_ALTERNATIONS)
            & (some.shared > 1)
            & (support >= np.maximum(least, _COMMON_RULE_SHARE * rarer))
        )
    return pairs[np.flatnonzero(regular)]


def _parts(pairs: WordPairs, part_of: Callable[[WordPairs], Numbers]) -> Iterator[Int64s]:
    parts = np.empty(len(pairs), np.uint8)
    for start in range(0, len(pairs), _PAIRS_AT_ONCE):
        parts[start : start + _PAIRS_AT_ONCE] = part_of(pairs[start : start + _PAIRS_AT_ONCE])
    return (np.flatnonzero(parts == part) for part in range(_PARTS))


def _commonest_changes(words: StudiedWords) -> UInt32s:
    """Letters that often stand for each other inside long words. Short ones may do the same."""
    pairs = WordPairs.find(words, 0, len(words), NO_CHANGES)
    pairs = pairs[(pairs.middle > 0) & (pairs.shape[1] == pairs.shape[2])]
    pairs = pairs[inside_long_stems(words, pairs)]
    letters = pairs.changed_letters(words)
    changes = number_rows(*letters, *pairs.last_endings(words))
    counts = np.bincount(changes)
    totals: Counter[tuple[int, int]] = Counter()
    for example, count in zip(examples_of(changes, len(counts)), counts.tolist(), strict=True):
        if count > 2:
            totals[letters[0][example], letters[1][example]] += count
    return np.array([pair for pair, _ in totals.most_common(_MOST_CHANGES)], "u4").reshape(-1, 2)


def inside_long_stems(words: StudiedWords, pairs: WordPairs) -> Flags:
    """A difference just after a cut lies within an ending, and says nothing about stems."""
    at = words.starts[pairs.sides[0]] + pairs.shared
    uncut = words.cuts_so_far[at] == words.cuts_so_far[np.maximum(at - 3, 0)]
    return np.asarray(uncut & (pairs.shared > 3))


def number_rules(table: StringTable, endings: list[Numbers], add: bool = True) -> Numbers:
    return number_pairs(table, np.minimum(*endings), np.maximum(*endings), add)
