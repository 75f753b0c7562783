import pickle
import unicodedata

import pytest
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer

import spacy_morphs as sm


@pytest.fixture(scope="module")
def phrases():
    sentences = [[f"a{i % 97}", "once", "upon", "time", f"b{i % 89}"] for i in range(300)]
    return sm.train_constructions(sentences, fixed_expressions=True)


def test_words_are_folded_and_split_at_their_joints():
    text = "\ufeffAnkara’da IŞIK, EU:n e-posta! 3.14 https://a.org/b-c"
    words = ["ankara", "da", "ışık", "eu", "n", "e", "posta", "3.14", "https://a.org/b-c"]
    assert sm.TextUnits(lang="tr")(text) == words
    assert sm.TextUnits(split_joints=False)("Isn’t well-known.") == ["isn't", "well-known"]
    assert sm.TextUnits()(unicodedata.normalize("NFD", "Café हिन्दी")) == ["café", "हिन्दी"]
    assert sm.TextUnits()("") == sm.TextUnits()("... -- ?") == []


def test_units_are_the_models_own(any_analyzer, baseline):
    words = ["carried", "stopping", "walks"]
    text = "Carried, STOPPING walks."
    analyses = any_analyzer.analyze_batch(words)
    assert sm.TextUnits(any_analyzer, "stems")(text) == analyses.stems
    for name in "morphs", "parts":
        expected = [unit for analysis in analyses for unit in getattr(analysis, name)]
        assert sm.TextUnits(any_analyzer, name)(text) == expected
    assert sm.TextUnits(baseline, "morphs")("Walked!") == ["walk", "ed"]


def test_combined_kinds_are_told_apart(analyzer, baseline):
    morphs = [f"morph:{morph}" for morph in analyzer.analyze("carried").morphs]
    assert sm.TextUnits(analyzer)("Carried") == ["stem:carry", *morphs]
    assert sm.TextUnits(baseline)("walks") == ["word:walks", "morph:walk", "morph:s"]


def test_constructions_stay_within_sentences(phrases):
    [match] = phrases.find(["once", "upon", "time"])
    units = sm.TextUnits(units="constructions", constructions=phrases)
    assert units("Once upon time. Once. Upon. Time.") == [match.pattern]


def test_it_pickles_and_clones_inside_a_vectorizer(analyzer, phrases):
    units = sm.TextUnits(analyzer, constructions=phrases, split_joints=False)
    texts = ["Once upon time, walk-ins carried", "carries " + "x" * 5000]
    vectorizer = clone(CountVectorizer(analyzer=units)).fit(texts)
    assert vectorizer.analyzer is units
    restored = pickle.loads(pickle.dumps(vectorizer))
    assert list(map(restored.analyzer, texts)) == list(map(units, texts))
    assert restored.transform(texts)[:, restored.vocabulary_["stem:carry"]].sum() == 2


def test_faults_are_named(baseline, phrases):
    for make, message in [
        (lambda: sm.TextUnits(baseline, "stems"), "train analyzer"),
        (lambda: sm.TextUnits(units="morphs"), "train segmenter"),
        (lambda: sm.TextUnits(units="constructions"), "train constructions"),
        (lambda: sm.TextUnits(units="lemmas"), "one of words"),
        (lambda: sm.TextUnits(units=[]), "one of words"),
        (lambda: sm.TextUnits("fi.morphs"), "from load"),
        (lambda: sm.TextUnits(phrases), "constructions="),
        (lambda: sm.TextUnits(baseline, lang="tr"), "cannot change"),
        (lambda: sm.TextUnits()(["a"]), "must be a string"),
    ]:
        with pytest.raises(sm.MorphsError, match=message):
            make()
