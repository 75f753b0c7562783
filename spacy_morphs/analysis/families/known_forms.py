"""Base forms of whole morphs, remembered for the words in which the lexicon cannot show them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ...segmentation.categories.morph_usage import PREFIX, SUFFIX
from ...segmentation.categories.tagger import CategoryModel
from ._rewriting import Context
from .affix_variants import group_variants

MorphsAndBases = tuple[Sequence[str], Sequence[str]]
"""A word's folded morphs, and their base forms."""
KnownForms = dict[tuple[int, str], str]
"""By context and morph."""

_LEAST_VOTES, _LEAST_SHARE = 2, 0.6
_SHORTEST_COMPOUND_PART = 4


def vote_on_forms(analyses: Iterable[MorphsAndBases], contexts: Sequence[str]) -> KnownForms:
    """What a morph usually stands for before the next one: `iz` before `ing` is `ize`."""
    numbers = {morph: Context.FIRST_MORPH + i for i, morph in enumerate(contexts)}
    votes = Counter(
        (numbers.get(following, Context.ANY_MORPH), morph, base)
        for morphs, bases in analyses
        for (morph, following), base in zip(pairwise(morphs), bases, strict=False)
    )
    totals: dict[tuple[int, str], int] = defaultdict(int)
    for (context, morph, _), count in votes.items():
        totals[context, morph] += count
    return {
        (context, morph): base
        for (context, morph, base), count in votes.items()
        if base != morph and count >= max(_LEAST_VOTES, _LEAST_SHARE * totals[context, morph])
    }


def affix_forms(
    analyses: Iterable[MorphsAndBases], categories: CategoryModel, common_words: Iterable[str]
) -> KnownForms:
    """Each variant of an affix stands for the commonest one."""
    prefixes, suffixes = categories.morphs_of(PREFIX), categories.morphs_of(SUFFIX)
    suffixes -= {word for word in common_words if len(word) >= _SHORTEST_COMPOUND_PART}
    prefix_uses, suffix_uses = {}, {}
    for morphs, bases in analyses:
        start = ""
        if len(morphs) > 1 and morphs[0] in prefixes:
            prefix_uses["".join(morphs[1:]), morphs[0][::-1], ""] = True
        for i in range(1, len(morphs)):
            if morphs[i] in suffixes and bases[i] == morphs[i]:
                suffix_uses[start + bases[i - 1], morphs[i], "".join(morphs[i + 1 : i + 2])] = True
            start += morphs[i - 1]
    forms: KnownForms = {
        (Context.SUFFIXES, variant): usual for variant, usual in group_variants(suffix_uses).items()
    }
    for variant, usual in group_variants(prefix_uses).items():
        forms[Context.PREFIXES, variant[::-1]] = usual[::-1]
    return forms
