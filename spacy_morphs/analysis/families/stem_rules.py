"""Turns the families of the studied words into a few quick rules for all other words."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from ..._core.arrays import examples_of
from ...segmentation.word_arrays import number_rows
from ._rewriting import Context
from .clustering import Families
from .rules import GRADES, Rule
from .studied_words import StudiedWords

_RULES_PER_ENDING = 8
_LEAST_CHANCE = 0.5
_LONGEST_ENDING = 10
# With no examples of its own, a rule is trusted less where it keeps few letters.
_TRUST_BY_GRADE = np.array([0.6, 0.8, 1, 1])


def learn_stem_rules(words: StudiedWords, families: Families) -> Iterator[Rule]:
    # The commonest words are the least like those that the rules will meet.
    chosen = np.flatnonzero(families.pairs.both[:, 0] >= min(len(words) // 4, 10_000))
    pairs, chances = families.pairs[chosen], families.chances[chosen]
    rarer, commoner = pairs.sides
    lemmas = families.lemmas
    related = lemmas[rarer] == lemmas[commoner]
    rules = number_rows(*pairs.endings(words))
    n = int(rules.max(initial=-1)) + 1
    cells = rules * GRADES + (pairs.shared - 3).clip(0, GRADES - 1)
    right, tried = (np.bincount(cells, x, n * GRADES).reshape(n, GRADES) for x in (related, None))
    overall = (right.sum(axis=1) + 0.3) / (tried.sum(axis=1) + 1)
    weights = (right + 2 * overall[:, None] * _TRUST_BY_GRADE) / (tried + 2)
    weights[weights < _LEAST_CHANCE] = 0
    uses = np.bincount(rules, related * chances * (1 + 2 * (lemmas[rarer] == commoner)), n)
    useful = np.flatnonzero((uses >= 1) & weights.any(axis=1))
    examples = examples_of(rules, n)
    taken: Counter[str] = Counter()
    for rule in useful[np.argsort(-uses[useful], kind="stable")].tolist():
        pair = examples[rule]
        ending, replacement = (
            words.texts[side[pair]][pairs.shared[pair] :] for side in pairs.sides
        )
        taken[ending] += 1
        if taken[ending] <= _RULES_PER_ENDING and len(ending) <= _LONGEST_ENDING:
            yield Context.STEMS, ending, replacement, weights[rule]
