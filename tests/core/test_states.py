"""The lattice with states, and the semi-CRF, beside enumeration."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, strategies as st

from spacy_morphs._core.strings import StringTable
from spacy_morphs._core.trie import Trie
from spacy_morphs.segmentation._decoder import CATEGORIES, Decoder
from spacy_morphs.segmentation.categories._hmm import HmmModel, tag_tokens
from spacy_morphs.segmentation.consensus._semi_crf import FEATURE_WIDTH, LONGEST_MORPH, SemiCrfModel
from spacy_morphs.segmentation.results import Candidate
from spacy_morphs.text._normalizer import Normalizer
from spacy_morphs.text.characters import Characters

SEEDS = st.integers(0, 2**32)
WORDS = st.text("ab", min_size=1, max_size=6)
MORPHS = ["a", "b", "ab", "ba", "aab", "abab"]
PATTERNS = [*MORPHS, "\1a", "\1ab", "b\2", "ab\2", "\1aba\2", "\1", "\2", "\1abababa", "bababab"]
SHAPER = Normalizer(Characters())


def segmentations(word):
    for chosen in itertools.product([False, True], repeat=len(word) - 1):
        bounds = [0, *itertools.compress(range(1, len(word)), chosen), len(word)]
        yield tuple(word[start:end] for start, end in itertools.pairwise(bounds))


class SlowHmm:
    def __init__(self, seed, n_states=3):
        rng = np.random.default_rng(seed)
        self.n = n_states
        self.known = rng.uniform(1, 5, (len(MORPHS), n_states)).astype(np.float32)
        self.unseen = rng.uniform(2, 5, (8, n_states))
        self.letters = rng.uniform(0.5, 1, 128)
        self.transitions = rng.uniform(0, 2, (n_states + 1, n_states + 1))
        self.transitions[n_states, 2] = self.transitions[0, n_states] = math.inf
        self.edges = HmmModel(
            StringTable(MORPHS), self.known, self.unseen, self.letters, self.transitions
        )

    def emission(self, morph, state):
        cost = self.unseen[len(morph), state] + sum(self.letters[ord(each)] for each in morph)
        return min(cost, self.known[MORPHS.index(morph), state]) if morph in MORPHS else cost

    def paths(self, morphs):
        return {
            states: sum(map(self.emission, morphs, states))
            + sum(self.transitions[pair] for pair in itertools.pairwise([self.n, *states, self.n]))
            for states in itertools.product(range(self.n), repeat=len(morphs))
        }


def check_decoder(decoder, word, best_costs, weights, gives_scores=False):
    ranked, total = decoder.nbest(word, 100, Candidate), sum(weights.values())
    if gives_scores:
        best_costs = {morphs: cost + math.log(total) for morphs, cost in best_costs.items()}
    for n in (1, 2, 5):
        assert decoder.nbest(word, n, Candidate) == ranked[:n]
    assert len(ranked) == len(best_costs)
    assert {tuple(morphs): cost for morphs, cost in ranked} == pytest.approx(best_costs, abs=1e-4)
    assert [cost for _, cost in ranked] == pytest.approx(sorted(best_costs.values()), abs=1e-4)
    assert decoder.segment(word) == ranked[0][0]
    assert decoder.total_cost(word) == pytest.approx(-math.log(total), abs=1e-4)
    cuts = [0.0] * len(word)
    for morphs, weight in weights.items():
        for end in itertools.accumulate(map(len, morphs)):
            cuts[end - 1] += weight / total
    assert decoder.cut_probabilities(word) == pytest.approx(cuts[:-1], abs=1e-5)


@given(SEEDS, WORDS)
def test_hmm_agrees_with_enumeration(seed, word):
    hmm = SlowHmm(seed)
    paths = {morphs: hmm.paths(morphs) for morphs in segmentations(word)}
    decoder = Decoder(SHAPER, hmm.edges)
    check_decoder(
        decoder,
        word,
        {morphs: min(costs.values()) for morphs, costs in paths.items()},
        {morphs: sum(math.exp(-c) for c in costs.values()) for morphs, costs in paths.items()},
    )
    best = paths[tuple(decoder.segment(word))]
    assert best[tuple(map(CATEGORIES.index, decoder.tag(word, hmm.edges)[1]))] == pytest.approx(
        min(best.values())
    )


@given(SEEDS, WORDS)
def test_a_tagger_keeps_the_cuts_and_finds_their_best_states(seed, word):
    decoder, tagger = Decoder(SHAPER, SlowHmm(seed).edges), SlowHmm(seed + 1)
    morphs, (tagged, categories) = decoder.segment(word), decoder.tag(word, tagger.edges)
    assert tagged == morphs
    paths = tagger.paths(morphs)
    assert paths[tuple(map(CATEGORIES.index, categories))] == pytest.approx(min(paths.values()))


@given(SEEDS, st.lists(st.integers(0, len(MORPHS) - 1), min_size=1, max_size=5))
def test_numbered_morphs_get_their_best_states(seed, numbers):
    hmm = SlowHmm(seed)
    hmm.unseen[:] = math.inf
    offsets = np.array([0, len(numbers)])
    states = tag_tokens(np.array(numbers, np.int32), offsets, hmm.known, hmm.transitions)
    paths = hmm.paths([MORPHS[number] for number in numbers])
    assert paths[tuple(states)] == pytest.approx(min(paths.values()))


def test_samples_with_states_follow_the_enumerated_distribution():
    hmm, word, draws = SlowHmm(1), "abab", 6000
    decoder = Decoder(SHAPER, hmm.edges)
    drawn = Counter(tuple(decoder.sample(word, 0.5, seed)) for seed in range(draws))
    weights = {
        morphs: sum(math.exp(-0.5 * cost) for cost in hmm.paths(morphs).values())
        for morphs in segmentations(word)
    }
    for morphs, weight in weights.items():
        assert drawn[morphs] / draws == pytest.approx(weight / sum(weights.values()), abs=0.02)


def semi_crf_score(morphs, weights, length_weights, bias):
    marked = f"\1{''.join(morphs)}\2"
    bounds = list(itertools.accumulate(map(len, morphs), initial=1))
    cuts, spans = set(bounds[1:-1]), set(itertools.pairwise(bounds))
    score = bias * len(cuts) + sum(length_weights[LONGEST_MORPH - len(each)] for each in morphs)
    for start, end in itertools.combinations(range(len(marked) + 1), 2):
        if marked[start:end] in PATTERNS:
            own = weights[PATTERNS.index(marked[start:end]) + 1]
            score += sum(own[k] for k in range(6) if start + k in cuts) + own[6] * (end in cuts)
            spelled = max(start, 1), min(end, len(marked) - 1)
            score += own[7] * (spelled in spans and end - start < len(marked))
    return score


@given(SEEDS, st.text("ab", min_size=1, max_size=7) | st.sampled_from(["abababa", "bababab"]))
def test_semi_crf_agrees_with_enumeration(seed, word):
    rng = np.random.default_rng(seed)
    weights = rng.normal(0, 0.5, (len(PATTERNS) + 1, FEATURE_WIDTH)).astype(np.float32)
    weights[0] = 0
    lengths = rng.normal(0, 1, LONGEST_MORPH).astype(np.float32)
    decoder = Decoder(SHAPER, SemiCrfModel(Trie(StringTable(PATTERNS)), weights, lengths, 0.25))
    costs = {each: -semi_crf_score(each, weights, lengths, 0.25) for each in segmentations(word)}
    check_decoder(
        decoder, word, costs, {each: math.exp(-cost) for each, cost in costs.items()}, True
    )
