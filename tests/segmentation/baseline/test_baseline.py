import math
import random
from collections import Counter
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, strategies as st

import spacy_morphs as sm
from spacy_morphs.models.options import TextOptions
from spacy_morphs.segmentation._word_list import WordList
from spacy_morphs.segmentation.baseline.model import BaselineSegmenter
from spacy_morphs.segmentation.baseline.options import Algorithm, BaselineOptions, Weighting
from spacy_morphs.segmentation.baseline.search import BaselineSearch
from spacy_morphs.segmentation.text_rules import TextRules
from spacy_morphs.segmentation.training_words import AnalysedWords
from spacy_morphs.segmentation.word_arrays import WordArrays

WORKED_LEXICON = {"walk": 5, "ed": 3, "talk": 2, "s": 1}
WEIGH = {"types": lambda n: 1, "log": lambda n: round(math.log2(n + 1)), "tokens": lambda n: n}


def train(words, **options):
    return sm.train_segmenter(words, method="baseline", **options)


def recount(analyses, weighting="types", corpus_weight=1.0):
    """The lexicon and the cost of (count, morphs) pairs, from nothing."""

    def sequences(counts, ends):
        total = counts.total() + ends
        return -sum(n * math.log(n / total) for n in [*counts.values(), ends])

    def log_binomial(n, k):
        return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)

    lexicon, n_words = Counter(), 0
    for count, morphs in analyses:
        n_words += WEIGH[weighting](count)
        for morph in morphs:
            lexicon[morph] += WEIGH[weighting](count)
    letters, size = Counter("".join(lexicon)), len(lexicon)
    return lexicon, (
        corpus_weight * sequences(lexicon, n_words)
        + log_binomial(lexicon.total() - 1, size - 1)
        + sequences(letters, size)
        - math.lgamma(size + 1)
        + log_binomial(letters.total() + size - 1, len(letters))
    )


@pytest.mark.parametrize(
    ("times", "weight", "cost", "stirling_error"),
    [(1, 1, 66.209497279, 1e-8), (1, 0.5, 53.371497374, 1e-8), (10, 1, 304.760573933, 1 / 240)],
)
def test_cost_of_the_worked_example(from_lexicon, times, weight, cost, stirling_error):
    lexicon = {morph: times * count for morph, count in WORKED_LEXICON.items()}
    model = from_lexicon(lexicon, 7 * times, corpus_weight=weight)
    assert model.cost == pytest.approx(cost, abs=stirling_error)


@pytest.mark.parametrize(
    ("smoothing", "morphs", "cost"),
    [
        (0, "walk s", 5.115767212),
        (1, "walk s", 4.348432917),
        (0, "j u m p ed", 76.105143268),
        (1, "jump ed", 20.202563023),
    ],
)
def test_decoding_of_the_worked_example(from_lexicon, smoothing, morphs, cost):
    model, word = from_lexicon(WORKED_LEXICON, 7, smoothing=smoothing), morphs.replace(" ", "")
    assert model.segment(word) == morphs.split()
    assert model.nbest(word, 1) == [(morphs.split(), pytest.approx(cost, abs=1e-8))]


def check_every_step(counts, step, earlier=None, **options):
    options = BaselineOptions(corpus_weight=0.7, **options)
    words = WordList(TextRules(TextOptions()).normalizer, counts.items(), 1, 0)
    search = BaselineSearch(words, options.weigh(np.asarray(words.counts)), options)
    trainer = search.trainer
    if earlier:
        search.start_from(earlier._words, "-")
    for start in [*range(0, trainer.n_parts, step)] * 2:
        trainer.visit(start, start + step, options.algorithm == "viterbi")
        analyses = AnalysedWords.from_arrays(
            WordArrays.of(words), np.asarray(words.counts), trainer.cuts()
        )
        lexicon, cost = recount(analyses, options.weighting, 0.7)
        morphs, morph_counts = trainer.lexicon()
        assert dict(zip(morphs.texts(), morph_counts, strict=True)) == lexicon
        assert (trainer.n_morphs, trainer.n_tokens) == (len(lexicon), lexicon.total())
        assert trainer.cost == pytest.approx(cost, rel=1e-9)


@pytest.mark.parametrize("algorithm", get_args(Algorithm))
@given(
    counts=st.dictionaries(
        st.text("ab", min_size=1, max_size=9) | st.text("ab-", min_size=1, max_size=6),
        st.integers(1, 10**5),
        min_size=1,
    ),
    weighting=st.sampled_from(get_args(Weighting)),
)
def test_counts_and_cost_equal_a_recount_after_each_word(algorithm, counts, weighting):
    check_every_step(counts, 1, algorithm=algorithm, weighting=weighting)


@pytest.mark.parametrize("continued", [False, True])
@pytest.mark.parametrize("weighting", get_args(Weighting))
@pytest.mark.parametrize("algorithm", get_args(Algorithm))
def test_counts_and_cost_equal_a_recount_on_a_language(counts, algorithm, weighting, continued):
    earlier = train(list(counts)[::2]) if continued else None
    check_every_step(counts, 170, earlier, algorithm=algorithm, weighting=weighting)
    model = train(counts, algorithm=algorithm, weighting=weighting, continue_from=earlier)
    lexicon, cost = recount(model._words, weighting)
    assert model.lexicon == lexicon
    assert model.cost == pytest.approx(cost, rel=1e-9)


def test_trained_cost_is_as_low_as_morfessors():
    morfessor = pytest.importorskip("morfessor")
    wordfreq = pytest.importorskip("wordfreq")
    words = [word for word in wordfreq.top_n_list("fi", 2000, "small") if word.isalpha()]
    morfessor.utils.show_progress_bar = False
    random.seed(0)
    peer = morfessor.BaselineModel()
    peer.load_data([(1, word) for word in words])
    peer.train_batch()
    _, peer_cost = recount((1, peer.segment(word)) for word in words)
    assert peer_cost == pytest.approx(peer.get_cost(), abs=0.05)
    # On so few words, the seed alone moves either program's cost by more than the margin.
    costs = [train(words, seed=seed).cost for seed in range(10)]
    assert np.mean(costs) <= 1.001 * peer_cost


@pytest.mark.parametrize("algorithm", get_args(Algorithm))
def test_training_finds_the_morphs(counts, algorithm):
    model = train(counts, algorithm=algorithm)
    assert model.segment("jumped") == ["jump", "ed"]
    assert model.cost < 0.7 * train(counts, max_epochs=0).cost


def test_a_higher_corpus_weight_gives_fewer_cuts(counts):
    low, high = (sum(train(counts, corpus_weight=w).lexicon.values()) for w in (0.5, 20))
    assert high < low


def test_min_count_applies_after_spellings_are_merged():
    model = train({"Walk": 1, "walk": 1, "talk": 1, "jump": 2, "never": 0}, min_count=2)
    assert dict(model._words.items()) == {"walk": 2, "jump": 2}


def test_continued_training_keeps_old_words_and_adds_new(baseline, counts):
    before = baseline.to_bytes()
    new = {"zork": 1, "zorks": 2, "zorked": 3, "walk": 4}
    model = sm.train_segmenter(new, continue_from=baseline)
    assert dict(model._words.items()) == Counter(counts) + Counter(new)
    assert (model.lexicon["zork"], model.segment("jumped")) == (3, ["jump", "ed"])
    assert baseline.to_bytes() == before


def test_continued_training_starts_from_the_earlier_analyses():
    # Read from the left, the first would split "ed" and the second "ers", in every word.
    analyses = [
        ["b", "e", "d"],
        ["x", "e", "rs"],
        ["walk", "ed"],
        ["er", "s"],
        ["a", "-", "t", "ed"],
    ]
    for ordered in [analyses, analyses[::-1]]:
        words = AnalysedWords.from_analyses((1, morphs) for morphs in ordered)
        lexicon, _ = recount(words)
        earlier = BaselineSegmenter._from_lexicon(
            lexicon, len(words), words, TextRules(TextOptions()), BaselineOptions()
        )
        assert sorted(train([], continue_from=earlier, max_epochs=0)._words) == sorted(words)


@pytest.mark.parametrize("algorithm", get_args(Algorithm))
def test_each_hyphen_is_a_morph_in_training(algorithm):
    model = train(["-ko-ko", "--", "ko"], algorithm=algorithm)
    assert model.lexicon == {"-": 4, "ko": 3}


@pytest.mark.parametrize("algorithm", get_args(Algorithm))
@pytest.mark.parametrize("rule", [{"units": ["sz"]}, {"no_split": "sz"}], ids=str)
def test_training_cuts_no_unit(counts, rule, algorithm):
    stems = [word for word in counts if word + "ing" in counts]
    words = [stem + ending for stem in stems for ending in ("", "s", "sz", "z")]

    def cuts_unit(model):
        return any("s z" in " ".join(morphs) for _, morphs in model._words)

    assert cuts_unit(train(words, algorithm=algorithm, corpus_weight=0.5))
    assert not cuts_unit(train(words, algorithm=algorithm, corpus_weight=0.5, **rule))


def test_training_keeps_fixed_and_protected_words(counts):
    model = train(counts, fixed={"walked": ["wa", "lked"]}, protected=["talking"])
    analyses = [morphs for _, morphs in model._words]
    assert ["wa", "lked"] in analyses
    assert ["talking"] in analyses
    assert ["talk", "ed"] in analyses


def test_an_unknown_name_is_not_oversegmented(from_lexicon):
    lexicon = dict.fromkeys("abcdefghijklmnopqrstuvwxyz", 200) | {"walk": 9000, "ed": 900}
    assert from_lexicon(lexicon, 900).segment("Nkemelu") == list("Nkemelu")
    assert from_lexicon(lexicon, 900, text={}).segment("Nkemelu") == ["Nkemelu"]
