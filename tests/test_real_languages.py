"""Words that other tools get wrong, under default settings and real word lists."""

from functools import cache
from itertools import islice

import pytest

import spacy_morphs as sm


@cache
def analyzer(lang):
    return sm.train_analyzer(dict(islice(sm.wordfreq_counts(lang).items(), 50_000)), lang=lang)


@pytest.mark.parametrize(
    ("lang", "word", "morphs", "base_forms", "stem"),
    [
        ("en", "tried", "tri ed", "try ed", "try"),
        ("en", "running", "runn ing", "run ing", "run"),
        ("en", "happiness", "happi ness", "happy ness", "happiness"),
        ("tr", "kitabı", "kitab ı", "kitap ı", "kitap"),
    ],
)
def test_spelling_changes(lang, word, morphs, base_forms, stem):
    analysis = analyzer(lang).analyze(word)
    assert (analysis.morphs, analysis.stem) == (morphs.split(), stem)
    assert analysis.base_forms[0] == base_forms.split()[0]


def test_a_change_inside_the_last_part_of_a_compound():
    analysis = analyzer("de").analyze("Apfelbäume")
    assert "baum" in analysis.base_forms
    assert (analysis.stem, analysis.parts) == ("apfelbaum", ["apfel", "baum"])


def test_a_chain_of_suffixes():
    analysis = analyzer("tr").analyze("evlerde")
    assert analysis.morphs == ["ev", "ler", "de"]
    assert analysis.categories == ["stem", "suffix", "suffix"]
    assert analysis.base_forms[1:] == analyzer("tr").analyze("kitaplarda").base_forms[1:]


@pytest.mark.parametrize("words", ["big black dog", "hot dog stand", "green apple juice"])
def test_words_that_are_run_together(words):
    assert analyzer("en").segmenter.segment(words.replace(" ", "")) == words.split()


@pytest.mark.parametrize(
    ("lang", "words"), [("en", "this is was has his"), ("fi", "kun myös kanssa"), ("de", "und das")]
)
def test_common_words_that_only_look_inflected_stay_whole(lang, words):
    assert analyzer(lang).segmenter.segment_text(words) == words
