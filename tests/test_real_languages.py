"""Default settings on real word lists, in languages that no shipped weight was fitted on."""

from functools import cache
from itertools import islice
from pathlib import Path

import pytest

import spacy_morphs as sm

LANGUAGES = {"ca", "it", "pt", "sk", "uk"}
MISSED = pytest.mark.xfail(reason="the model gets this word wrong", strict=True)


@cache
def analyzer(lang):
    assert lang in LANGUAGES
    return sm.train_analyzer(dict(islice(sm.wordfreq_counts(lang).items(), 50_000)), lang=lang)


def test_the_weights_are_fitted_on_none_of_these_languages(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent)
    from tools import fit_combiner, fit_families

    fitted = {*fit_combiner.FITTED_LANGUAGES, *fit_combiner.common_words()}
    assert LANGUAGES.isdisjoint([*fitted, *fit_families.TREEBANKS, *fit_families.DICTIONARIES])


@pytest.mark.parametrize(
    ("lang", "word", "morphs", "base_form"),
    [
        ("it", "lunghe", "lungh e", "lungo"),
        ("pt", "homens", "homen s", "homem"),
        ("pt", "animais", "anima is", "animal"),
        pytest.param("ca", "taronges", "tarong es", "taronja", marks=MISSED),
    ],
)
def test_spelling_changes(lang, word, morphs, base_form):
    analysis = analyzer(lang).analyze(word)
    assert (analysis.morphs, analysis.stem) == (morphs.split(), base_form)
    assert analysis.base_forms[0] == base_form


def test_a_derived_word_is_its_own_stem():
    analysis = analyzer("sk").analyze("pracovníkov")
    assert (analysis.morphs[0], analysis.stem) == ("prac", "pracovník")


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("Grattacieli", ["gratta", "cielo"]),
        pytest.param("Capolavori", ["capo", "lavoro"], marks=MISSED),
    ],
)
def test_a_change_in_the_last_part_of_a_compound(word, parts):
    analysis = analyzer("it").analyze(word)
    assert parts[-1] in analysis.base_forms
    assert (analysis.stem, analysis.parts) == ("".join(parts), parts)


def test_a_chain_of_suffixes():
    analysis = analyzer("sk").analyze("učiteľkami")
    assert analysis.morphs == ["učiteľ", "k", "a", "mi"]
    assert analysis.categories == ["stem", "suffix", "suffix", "suffix"]


@pytest.mark.parametrize(("lang", "words"), [("it", "casa dolce casa"), ("pt", "bom dia amor")])
def test_words_that_are_run_together(lang, words):
    assert analyzer(lang).segmenter.segment(words.replace(" ", "")) == words.split()


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("it", "che anche"),
        pytest.param("it", "come", marks=MISSED),
        ("pt", "para mas não"),
        ("sk", "ako ale že"),
        ("uk", "що але для"),
    ],
)
def test_common_words_that_only_look_inflected_stay_whole(lang, words):
    assert analyzer(lang).segmenter.segment_text(words) == words
