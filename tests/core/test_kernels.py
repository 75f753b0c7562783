"""Each kernel beside a slow, obvious twin."""

import itertools
import math
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, strategies as st

import spacy_morphs as sm
from spacy_morphs._core.strings import StringTable
from spacy_morphs._core.trie import Trie
from spacy_morphs.analysis.families._rewriting import Lexicon
from spacy_morphs.analysis.families.rules import RuleTable
from spacy_morphs.segmentation.word_arrays import WordArrays

ALPHABETS = pytest.mark.parametrize(
    "alphabet", ["ab", st.characters(exclude_categories=())], ids=["two letters", "unicode"]
)
LEXICONS = st.dictionaries(st.text("ab", min_size=1, max_size=4), st.integers(1, 500), min_size=1)
WORDS = st.text("abc", min_size=1, max_size=8) | st.text("ab-", min_size=1, max_size=8)


@ALPHABETS
@given(data=st.data())
def test_string_table_numbers_strings_as_a_dict_does(alphabet, data):
    strings, others = (data.draw(st.lists(st.text(alphabet), max_size=40)) for _ in range(2))
    table, distinct = StringTable(strings), list(dict.fromkeys(strings))
    assert table.texts() == distinct
    for text in strings + others:
        assert table.index(text) == (distinct.index(text) if text in distinct else -1)


def test_string_table_keeps_apart_strings_whose_hashes_collide():
    # A Thue-Morse string and its complement collide under any polynomial hash modulo 2**64.
    pair = ["".join(two[i.bit_count() % 2] for i in range(2048)) for two in ("ab", "ba")]
    assert StringTable(pair).texts() == pair
    assert StringTable(pair[:1]).index(pair[1]) == -1


def search_slowly(strings, text):
    index = {string: i for i, string in enumerate(strings)}
    spans = itertools.combinations(range(len(text) + 1), 2)
    return [
        (start, end, index[text[start:end]]) for start, end in spans if text[start:end] in index
    ]


@ALPHABETS
@given(data=st.data())
def test_trie_finds_every_occurrence(alphabet, data):
    strings = data.draw(st.lists(st.text(alphabet, min_size=1, max_size=6), unique=True))
    pieces = st.sampled_from([*strings, "?"]) | st.text(alphabet, max_size=3)
    text = "".join(data.draw(st.lists(pieces, max_size=6)))
    assert sorted(Trie(StringTable(strings)).search(text)) == search_slowly(strings, text)


def test_trie_of_a_large_alphabet():
    rng = random.Random(0)
    letters = [chr(0x4E00 + i) for i in range(3000)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, 3001)))
    strings = sorted(
        {"".join(rng.choices(letters, cum_weights=weights, k=1 + i % 4)) for i in range(20000)}
    )
    trie = Trie(StringTable(strings))
    assert all((0, len(string), i) in trie.search(string) for i, string in enumerate(strings))
    text = "".join(rng.sample(strings, 100))
    assert sorted(trie.search(text)) == search_slowly(strings, text)


def all_cuts(word):
    for cuts in itertools.product([False, True], repeat=len(word) - 1):
        ends = [0, *itertools.compress(range(1, len(word)), cuts), len(word)]
        yield tuple(word[start:end] for start, end in itertools.pairwise(ends))


def enumerate_costs(word, lexicon, n_words, smoothing=1.0, corpus_weight=1.0, max_morph_length=30):
    """Every possible analysis with its cost, priced as Morfessor 2.0 does."""
    symbols, size = sum(lexicon.values()) + n_words, len(lexicon)
    letters = Counter("".join(lexicon))
    log_total = math.log(symbols + smoothing)

    def price(morph):
        if len(morph) > max_morph_length or ("-" in morph and morph != "-"):
            return math.inf
        if morph in lexicon:
            return log_total - math.log(lexicon[morph] + smoothing)
        if not smoothing:
            return len(word) * log_total + 1 if len(morph) == 1 else math.inf
        entry = (size + smoothing) * math.log(size + smoothing) - size * math.log(size)
        spelling = (len(morph) + 1) * math.log(letters.total() + len(morph) + 1)
        spelling -= math.log(size + 1) + sum(math.log(letters[each] or 1) for each in morph)
        return log_total - math.log(smoothing) + (entry + spelling) / corpus_weight

    end = math.log(symbols / n_words)
    costs = {morphs: end + sum(map(price, morphs)) for morphs in all_cuts(word)}
    return {morphs: cost for morphs, cost in costs.items() if cost < math.inf}


@pytest.mark.parametrize(
    "options",
    [{}, {"smoothing": 0}, {"smoothing": 0.1, "corpus_weight": 20}, {"max_morph_length": 2}],
    ids=str,
)
@given(lexicon=LEXICONS, word=WORDS)
def test_lattice_agrees_with_enumeration(from_lexicon, options, lexicon, word):
    model = from_lexicon(lexicon, 7, **options)
    costs = enumerate_costs(word, lexicon, 7, **options)
    least = min(costs.values())
    assert costs[tuple(model.segment(word))] == pytest.approx(least)

    found = model.nbest(word, 1000)
    assert len(found) == len(costs)
    assert {tuple(morphs): cost for morphs, cost in found} == pytest.approx(costs)
    assert [cost for _, cost in model.nbest(word, 3)] == pytest.approx(sorted(costs.values())[:3])

    masses = {morphs: math.exp(least - cost) for morphs, cost in costs.items()}
    total = sum(masses.values())
    assert model.log_prob(word) == pytest.approx(math.log(total) - least)
    expected = [0.0] * (len(word) - 1)
    for morphs, mass in masses.items():
        for end in itertools.accumulate(map(len, morphs[:-1])):
            expected[end - 1] += mass / total
    assert model.cut_probabilities(word) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("temperature", [0.5, 1, 4])
def test_samples_follow_the_enumerated_distribution(from_lexicon, temperature):
    lexicon = {"a": 30, "b": 20, "ab": 9, "ba": 6, "aba": 2}
    model, draws = from_lexicon(lexicon, 5), 10000
    costs = enumerate_costs("ababa", lexicon, 5)
    masses = {morphs: math.exp(-cost / temperature) for morphs, cost in costs.items()}
    seen = Counter(tuple(model.sample("ababa", seed, temperature)) for seed in range(draws))
    for morphs, mass in masses.items():
        expected = draws * mass / sum(masses.values())
        assert abs(seen[morphs] - expected) < 4 * math.sqrt(expected) + 1


@given(word=st.text("abdeiklnstw-1'é", min_size=1, max_size=16))
def test_quick_search_finds_the_best_candidate(model, word):
    found = model.nbest(word, 50)
    assert model.segment(word) in [morphs for morphs, cost in found if cost <= found[0].cost + 1e-6]


def test_a_seed_fixes_the_sample(model):
    first, again = ([model.sample("walkers", seed, 50) for seed in range(30)] for _ in range(2))
    assert first == again
    assert len(set(map(tuple, first))) > 1


@given(st.integers(0, 2**32))
def test_a_lexicon_finds_its_words_as_it_grows(seed):
    rng = random.Random(seed)
    words = list(dict.fromkeys("".join(rng.choices("abcdef", k=3)) for _ in range(400)))
    rules = RuleTable.of([]).kernel
    lexicon = Lexicon(StringTable(words[:3]), np.arange(3), rules)
    for expected in [[i >= 3 for i in range(len(words))], [False] * len(words)]:
        arrays = WordArrays.of_texts(words)
        assert lexicon.admit(arrays.atoms, arrays.offsets).tolist() == expected


@pytest.mark.parametrize("letters", ["ab", "a\0", "äя", "я😀"])
def test_every_byte_of_a_short_token_tells_it_apart(letters):
    usual, other = letters
    tokens = [usual * size for size in range(1, 15)]
    tokens += [token[:i] + other + token[i + 1 :] for token in tokens for i in range(len(token))]
    model = sm.train_ngrams([tokens], order=1)
    assert set(tokens) <= set(model.vocabulary)
    assert model.score([tokens]).total.unknown_words == 0
    assert model.score([[other * size for size in range(2, 15)]]).total.unknown_words == 13
