"""Finds the affixes that are variants of one morpheme, as `ssa` and `ssä`, or `s` and `es`.

Variants look alike, and are in complementary distribution: hardly any host takes both, although
their hosts take the same other affixes and the same morphs follow them. Everything here speaks of
suffixes; prefixes are passed backwards.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import combinations

import numpy as np

from ..._core.arrays import Numbers

_MOST_AFFIXES, _LEAST_HOSTS = 600, 5
_MOST_OVERLAP = 0.4  # as a share of what chance would give
_DOUBT = 0.5  # hosts that are taken to have both affixes, unseen
_LEAST_LIKENESS, _FOLLOWING_WEIGHT = 0.55, 2
# Two letters alternate if enough of the pairs of affixes that differ only in them are variants.
_LEAST_PAIRS, _LEAST_AGREEMENT = 3, 0.6

AffixUses = Collection[tuple[str, str, str]]
"""Distinct triples of a host, its affix, and the next morph or ""."""
_MinimalPairs = dict[tuple[str, str], list[tuple[int, int]]]


def group_variants(uses: AffixUses) -> dict[str, str]:
    """The commonest variant, for each of the others."""
    common = Counter(affix for _, affix in dict.fromkeys(use[:2] for use in uses)).most_common(
        _MOST_AFFIXES
    )
    affixes = [affix for affix, count in common if count >= _LEAST_HOSTS]
    if len(affixes) < 2:
        return {}
    company = _Company(affixes, uses)
    # Under vowel harmony, variants seem to keep different company until their letters are matched.
    minimal_pairs = _minimal_pairs(affixes)
    likeness = np.ones((len(affixes), len(affixes)))
    for _ in range(2):
        are_variants = (company.overlaps <= _MOST_OVERLAP) & (likeness >= _LEAST_LIKENESS)
        skeletons = _skeletons(affixes, minimal_pairs, are_variants, company.expected)
        likeness = company.likeness(skeletons)
    groups = [[number] for number in range(len(affixes))]
    for first, second in sorted(_similar_pairs(skeletons), key=lambda pair: -likeness[pair]):
        a, b = groups[first], groups[second]
        alike = likeness[np.ix_(a, b)].mean() >= _LEAST_LIKENESS
        if a is not b and alike and company.exclude(a, b):
            merged = sorted(a + b)
            for number in merged:
                groups[number] = merged
    return {affixes[i]: affixes[group[0]] for i, group in enumerate(groups) if group[0] != i}


class _Company:
    """How many hosts take both of two affixes."""

    def __init__(self, affixes: list[str], uses: AffixUses) -> None:
        from scipy.sparse import csr_array

        numbers = {affix: number for number, affix in enumerate(affixes)}
        hosts: dict[str, int] = {}
        cells = {(hosts.setdefault(h, len(hosts)), numbers[a]) for h, a, _ in uses if a in numbers}
        # The last two rows are for any other morph, and for the end of the word.
        rows = numbers | {"": len(affixes) + 1}
        self.followers = np.zeros((len(affixes) + 2, len(affixes)))
        for (affix, following), count in Counter(use[1:] for use in uses).items():
            if affix in numbers:
                self.followers[rows.get(following, len(affixes)), numbers[affix]] += count
        taken = csr_array((np.ones(len(cells), np.int64), tuple(np.array(list(cells)).T)))
        self.seen = (taken.T @ taken).toarray()
        np.fill_diagonal(self.seen, 0)
        totals = self.seen.sum(axis=0)
        self.expected = np.outer(totals, totals) / max(totals.sum(), 1)
        self.overlaps = (self.seen + _DOUBT) / (self.expected + _DOUBT)

    def exclude(self, first: list[int], second: list[int]) -> bool:
        seen, expected = (each[np.ix_(first, second)].sum() for each in (self.seen, self.expected))
        return bool(seen + _DOUBT <= _MOST_OVERLAP * (expected + _DOUBT))

    def likeness(self, skeletons: list[str]) -> Numbers:
        _, classes = np.unique(skeletons, return_inverse=True)
        spare = classes.max() + 1
        followed = _overlaps(self.followers, np.append(classes, [spare, spare + 1]))
        return np.asarray(_overlaps(self.seen, classes) * followed**_FOLLOWING_WEIGHT)


def _overlaps(counts: Numbers, classes: Numbers) -> Numbers:
    """From 0 to 1: Bhattacharyya's measure between columns, with the rows of a class pooled."""
    pooled = np.zeros((classes.max() + 1, counts.shape[1]))
    np.add.at(pooled, classes, counts)
    roots = np.sqrt(pooled / pooled.sum(axis=0).clip(1))
    return np.asarray(np.einsum("ca,cb->ab", roots, roots))


def _minimal_pairs(affixes: list[str]) -> _MinimalPairs:
    """By two letters, the affixes that differ in nothing else."""
    by_length, pairs = defaultdict(list), defaultdict(list)
    for number, affix in enumerate(affixes):
        by_length[len(affix)].append(number)
    for numbers in by_length.values():
        for a, b in combinations(numbers, 2):
            differing = {(x, y) for x, y in zip(affixes[a], affixes[b], strict=True) if x != y}
            if len(differing) == 1:
                x, y = sorted(*differing)
                pairs[x, y].append((a, b))
    return dict(sorted(pairs.items()))


def _skeletons(
    affixes: list[str], minimal_pairs: _MinimalPairs, are_variants: Numbers, expected: Numbers
) -> list[str]:
    """The affixes with one letter for all that alternate with it."""
    usual: dict[str, str] = {}
    for letters, pairs in minimal_pairs.items():
        cells = tuple(np.array(pairs).T)
        agree, weights = are_variants[cells], np.sqrt(expected[cells])
        if agree.sum() >= _LEAST_PAIRS and weights[agree].sum() >= _LEAST_AGREEMENT * weights.sum():
            kept, dropped = (usual.setdefault(letter, letter) for letter in letters)
            usual = {letter: kept if to == dropped else to for letter, to in usual.items()}
    table = str.maketrans(usual)
    return [affix.translate(table) for affix in affixes]


def _similar_pairs(skeletons: list[str]) -> list[tuple[int, int]]:
    """Those with one skeleton, and those of which one has an extra first letter."""
    by_skeleton = defaultdict(list)
    for number, skeleton in enumerate(skeletons):
        by_skeleton[skeleton].append(number)
    same = [pair for numbers in by_skeleton.values() for pair in combinations(numbers, 2)]
    longer = [(a, b) for b, text in enumerate(skeletons) for a in by_skeleton.get(text[1:], ())]
    return same + longer
