import math
import random
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

import spacy_morphs as sm
from spacy_morphs.analysis.mutations import Mutation


def _log_binomial(n, k):
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)


def _n_log_n(counts):
    return sum(n * math.log(n) for n in counts if n)


@cache
def _uses(model):
    """By morpheme and the transformation before it."""
    grammar, morphemes = model._lexicon, list(model.lexicon)
    mutations = {
        tuple(
            x for edit in each.edits for x in (edit.nth, ord(edit.old), ord(edit.new or "\0"))
        ): each
        for each in model.transformations
    }
    uses = Counter({(morpheme, Mutation()): n for morpheme, n in model.lexicon.items()})
    for morpheme, number, count in grammar.uses.tolist():
        mutation = mutations[tuple(x % 0x110000 for x in grammar.transformations[number])]
        uses[morphemes[morpheme], mutation] += count
        uses[morphemes[morpheme], Mutation()] -= count
    return uses


@cache
def _words():
    """Each lemma has consonant endings, which keep its e, and vowel endings, which drop it."""
    rng = random.Random(0)
    syllables = [c + v for c in "bcdfghklmnprstvw" for v in "aeiou"]
    words = {}
    for _ in range(400):
        lemma = "".join(rng.choices(syllables, k=4)) + rng.choice(["te", "ne", "k", "m", "r", "p"])
        for ending in ["", *rng.sample(["s", "ly", "ment", "less", "ful", "ness"], 4), "ing"]:
            start = lemma.removesuffix("e") if ending == "ing" else lemma
            words[start + ending] = [lemma, ending] if ending else [lemma]
    return words


@pytest.fixture(scope="module")
def allomorfessor():
    return sm.train_analyzer(list(_words()), method="allomorfessor")


def test_it_learns_to_drop_the_e(allomorfessor):
    assert str(next(iter(allomorfessor.transformations))) == "(-e)"
    changed = {word: bases for word, bases in _words().items() if "".join(bases) != word}
    restored = [allomorfessor.analyze(word).base_forms == bases for word, bases in changed.items()]
    assert sum(restored) > 0.8 * len(changed) > 50


def test_the_cost_is_that_of_a_recount(allomorfessor):
    lexicon, changes = allomorfessor.lexicon, allomorfessor.transformations
    words, tokens, types = allomorfessor.info()["word_types"], sum(lexicon.values()), len(lexicon)
    letters = Counter("".join(lexicon))
    symbols, changed = letters.total() + types, sum(changes.values())
    alphabet = len(set("".join(_words())))
    cost = _n_log_n([tokens + words]) - _n_log_n([words, *_uses(allomorfessor).values()])
    cost += _n_log_n([symbols]) - _n_log_n([types, *letters.values()]) - math.lgamma(types + 1)
    cost += _log_binomial(symbols - 1, len(letters)) + _log_binomial(tokens - 1, types - 1)
    cost += math.log(tokens - types + 1) + _log_binomial(changed - 1, len(changes) - 1)
    cost -= math.lgamma(len(changes) + 2)
    for mutation, count in changes.items():
        cost += _log_binomial(count + types - 1, types - 1)
        cost += sum(1 + e.nth + math.log(2 * alphabet ** (1 + bool(e.new))) for e in mutation.edits)
    assert allomorfessor.cost == pytest.approx(cost)
    curve = allomorfessor.info()["curve"]
    assert all(after < before + 1e-3 * before for before, after in pairwise(curve))
    assert curve[-1] < 0.7 * curve[0]


def test_viterbi_finds_the_best_of_all_analyses(allomorfessor):
    lexicon, uses = allomorfessor.lexicon, _uses(allomorfessor)
    total = sum(lexicon.values()) + allomorfessor.info()["word_types"]
    surfaces = {}
    for morpheme in lexicon:
        for mutation in [Mutation(), *(allomorfessor.transformations if len(morpheme) > 3 else ())]:
            if all(edit.old in morpheme[-5:] for edit in mutation.edits):
                try:
                    surfaces.setdefault(mutation.apply(morpheme), []).append((morpheme, mutation))
                except ValueError:
                    continue

    def cost(pairs):
        before = [Mutation(), *(mutation for _, mutation in pairs)]
        counts = [max(uses[m, d], not d) for (m, _), d in zip(pairs, before, strict=False)]
        return math.inf if before[-1] or 0 in counts else sum(math.log(total / n) for n in counts)

    def analyses(word):
        if not word:
            yield []
        for cut in range(1, len(word) + 1):
            for pair in surfaces.get(word[:cut], ()):
                yield from ([pair, *rest] for rest in analyses(word[cut:]))

    for word in list(_words())[::23]:
        analysis = allomorfessor.analyze(word)
        found = cost(list(zip(analysis.base_forms, analysis.mutations, strict=True)))
        assert found == pytest.approx(min(map(cost, analyses(word))))
