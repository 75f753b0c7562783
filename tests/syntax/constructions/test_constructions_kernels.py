"""The kernels of the construction model, against slow twins."""

import functools
import itertools
import math
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, strategies as st

from planted_text import planted_text
from spacy_morphs.syntax.constructions._gapped_ngrams import GappedNgrams
from spacy_morphs.syntax.constructions._matching import Layer
from spacy_morphs.syntax.constructions.options import ConstructionOptions
from spacy_morphs.syntax.constructions.search import LevelJob, classify, prepare, run_rounds
from spacy_morphs.syntax.constructions.training import word_roles
from spacy_morphs.syntax.numbered_text import number_text
from spacy_morphs.text._numbering import Role

BOTH = Role.FIXED | Role.FILLER
ROLES = np.array([Role.PAUSE, BOTH, BOTH, BOTH, Role.FILLER, Role.PAUSE], np.uint8)
texts = st.lists(st.sampled_from([0, 1, 1, 1, 2, 2, 2, 3, 4, 5]), min_size=10, max_size=80)


def fits(pattern, words):
    return len(words) == len(pattern) and all(
        word == atom if atom else ROLES[word] & Role.FILLER
        for atom, word in zip(pattern, words, strict=True)
    )


@given(texts, st.integers(1, 3))
def test_gapped_ngrams_are_all_the_frequent_ones(words, min_count):
    text = [0, *words, 0]
    expected = Counter()
    for start, length in itertools.product(range(len(text)), range(1, 5)):
        window = text[start : start + length]
        for slot in [None, *range(1, length - 1)]:
            ngram = tuple(0 if i == slot else word for i, word in enumerate(window))
            fixed = [word for i, word in enumerate(window) if i != slot]
            if len(window) == length and all(ROLES[fixed] & Role.FIXED) and fits(ngram, window):
                expected[ngram] += 1
    ngrams = GappedNgrams(np.array(text, np.uint32), ROLES, min_count, 4, True)
    found = [tuple(row[:n].tolist()) for row, n in zip(*ngrams.words(), strict=True)]
    assert sorted(found) == sorted(f for f, count in expected.items() if count >= min_count)
    pauses = ngrams.count_pauses(np.arange(len(found)))
    for ngram, (count, left, right), paused in zip(found, ngrams.parts(), pauses, strict=True):
        starts = [i for i in range(len(text)) if fits(ngram, text[i : i + len(ngram)])]
        assert count == len(starts)
        assert list(paused) == [
            sum(text[i + d] in (0, 5) for i in starts) for d in (-1, len(ngram))
        ]
        splits = [
            expected[ngram[: cut - (not ngram[cut - 1])]] * expected[ngram[cut:]]
            for cut in range(1, len(ngram))
            if ngram[cut]
        ]
        assert left * right == max(splits, default=0)


@given(texts, st.integers(0, 1000))
def test_the_cover_is_the_best_there_is(words, seed):
    rng, text = random.Random(seed), [0, *words, 0]
    drawn = {tuple(rng.choices([0, 1, 1, 2, 2, 3], k=rng.randint(2, 4))) for _ in range(12)}
    patterns = sorted(pattern for pattern in drawn | {(1, 2)} if pattern.count(0) < 2)
    weights = [rng.uniform(-1, 5) for _ in patterns]
    # Word 1 by itself, words 2 and 3 as class 1, and word 4 never.
    pairs = {(i, key): rng.randint(-2, 2) for i in range(len(patterns)) for key in (1, 7)}
    layer = Layer(
        np.array([atom for pattern in patterns for atom in pattern], np.uint32),
        np.array(list(map(len, patterns))),
        np.array(weights),
        np.array(list(pairs), np.uint32),
        np.array(list(pairs.values()), np.float32),
        ROLES,
        np.array([0, 1, 1, 1, 2, 2], np.int32),
    )

    def weight(i, start):
        window = text[start : start + len(patterns[i])]
        if not fits(patterns[i], window):
            return -math.inf
        if 0 not in patterns[i]:
            return weights[i]
        key = {1: 1, 2: 7, 3: 7}.get(window[patterns[i].index(0)])
        return weights[i] + pairs.get((i, key), -math.inf)

    @functools.cache
    def best(start):
        if start >= len(text):
            return 0
        ways = [weight(i, start) + best(start + len(each)) for i, each in enumerate(patterns)]
        return max(best(start + 1), *ways)

    rows = layer.cover(np.array(text, np.uint32))
    assert (rows["start"][1:] >= rows["end"][:-1]).all()
    assert sum(weight(i, start) for start, *_, i in rows.tolist()) == pytest.approx(best(0))


def log_choose(n, k):
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)


def bag_cost(bag):
    """Its size, its counts and its order, given its distinct items in any order."""
    n, k = bag.total(), len(bag)
    order = math.lgamma(n + 1) - sum(math.lgamma(count + 1) for count in bag.values())
    return math.log(n) + log_choose(n - 1, k - 1) + order - math.lgamma(k + 1)


@pytest.mark.parametrize("options", [{}, {"min_fixed": 1, "threshold": -1, "lexicon_weight": 0.3}])
def test_the_running_cost_and_counts_equal_a_recount(options):
    rng = random.Random(0)
    sentences = planted_text(1500)[0]
    # A chain of words in which patterns overlap, so that trials take uses from each other.
    for _ in range(1500):
        steps = itertools.accumulate(rng.choices([1, 2, 3, 7], [8, 2, 1, 1], k=9))
        sentences.append([f"c{step % 11}" for step in steps])
    settings = ConstructionOptions(**options).resolved(0)
    corpus = number_text(sentences, settings, min_count=2, seed=0, keep_private=False)
    job = LevelJob(corpus.text, word_roles(corpus, settings), corpus.unknown, settings)
    counts, text = corpus.counts, corpus.text.tolist()
    groups = classify(job, counts)
    search, candidates = prepare(job, counts, groups)
    curve = run_rounds(search, job)

    alone, fillers, end = counts.copy(), {}, 0
    for start, index in search.analysis():
        assert start >= end
        end = start + candidates.lengths[index]
        pattern = candidates.patterns[index, : end - start].tolist()
        assert all(atom in (0, word) for atom, word in zip(pattern, text[start:end], strict=True))
        np.subtract.at(alone, text[start:end], 1)
        filler = text[start + pattern.index(0)] if 0 in pattern else 0
        fillers.setdefault(index, Counter())[filler] += 1
    uses = {index: bag.total() for index, bag in fillers.items()}
    assert len(uses) > 20
    assert (search.word_counts() == alone).all()
    assert {i: n for i, n in enumerate(search.uses()) if n} == uses
    assert {(i, word): n for i, word, n in search.filler_counts()} == {
        (i, word): n for i, bag in fillers.items() for word, n in bag.items() if word
    }

    units = [count for count in [*alone, *uses.values()] if count]
    cost = -sum(count * math.log(count / sum(units)) for count in units)
    cost += log_choose(sum(units) + len(alone) - 1, len(alone) + len(uses) - 1)
    forms = -math.lgamma(len(uses) + 1)
    sizes = np.bincount(groups, counts * (job.roles & Role.FILLER > 0))
    for index, bag in fillers.items():
        forms += math.log(12 * (1 if 0 in bag else candidates.lengths[index]))
        forms += sum(math.log(counts.sum() / counts[w]) for w in candidates.patterns[index] if w)
        if 0 not in bag:
            classes = Counter(groups[word] for word in bag)
            cost += bag_cost(bag) + bag_cost(classes)
            cost += sum(math.log(sizes[groups[word]] / counts[word]) for word in bag)
            cost += sum(math.log(sizes.sum() / sizes[group]) for group in classes)
    assert curve[-1] == pytest.approx(cost + settings.lexicon_weight * forms, rel=1e-9)
