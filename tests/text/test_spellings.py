"""Spelling variants and clitics, in small languages that are made up for each."""

import json
import random
import unicodedata
from functools import cache

import pytest
import spacy
from hypothesis import given, strategies as st

import spacy_morphs as sm
from changing_language import changing_counts, paradigms
from in_process import run_command

NOUNS = [lemma for lemma in paradigms() if lemma.isascii() and lemma != "london"][:300]


def trained(extra, **options):
    """Saved and loaded, as all that it learned must last."""
    return sm.from_bytes(sm.train_analyzer(changing_counts() | extra, **options).to_bytes())


def inflected(words, endings):
    return {word + ending: 400 // (1 + len(ending)) for word in words for ending in endings}


@cache
def many_scripts():
    """With enough letters of each script for the model to know it."""
    rng = random.Random(0)
    alphabets = ["абвгдеклмнопрст", "αβγδεκλμνοπρτ", "بتجدرسعفلمنك", "אבגדהוזחטי"]
    filler = {"".join(rng.choices(letters, k=6)): 5 for letters in alphabets for _ in range(60)}
    words = "ёлка москва της άνθρωπος كتاب ספר orașul œuvre file far får ano año"
    return trained(filler | dict.fromkeys(words.split(), 90) | {"елка": 10, "oeuvre": 5})


@pytest.mark.parametrize(
    ("word", "variants"),
    [
        ("walks", "walks\u200e wal\u200bks \u200fwalks wal\u00adks ＷＡＬＫＳ 𝐰𝐚𝐥𝐤𝐬 wаlks"),
        ("file", "ﬁle"),
        ("œuvre", "oeuvre OEUVRE Œuvre"),
        ("orașul", "oraşul ORAŞUL oras\u0327ul"),
        ("ёлка", "елка Ёлка е\u0308лка"),
        ("москва", "мoсква МOСКВA Москва\u0301"),
        ("της", "ΤΗΣ τησ"),
        ("άνθρωπος", "ΑΝΘΡΩΠΟΣ ανθρωπος άνθρωπoς"),
        ("كتاب", "كِتَاب كـتـاب کتاب ﻛﺘﺎﺏ"),
        ("ספר", "סֵפֶר"),
    ],
)
def test_variants_get_one_analysis_in_real_spelling(word, variants):
    analyzer = many_scripts()
    usual = analyzer.analyze(word)
    assert usual.stem == ("walk" if word == "walks" else word)
    for variant in variants.split(" "):
        found = analyzer.analyze(variant)
        assert (found.stem, found.base_forms) == (usual.stem, usual.base_forms), variant
        assert "".join(found.morphs) == variant
        assert sm.TextUnits(analyzer)(variant) == sm.TextUnits(analyzer)(word)


@pytest.mark.parametrize("words", ["far får", "FAR FÅR", "ano año", "ANO AÑO"])
def test_letters_that_differ_stay_apart(words):
    assert many_scripts().stem_batch(words.split()) == words.lower().split()


def test_a_word_of_an_unknown_script_has_one_stem_in_lower_case(analyzer):
    assert analyzer.stem_batch(["Москва", "москва\u200e", "ΟΔΌΣ"]) == ["москва", "москва", "οδός"]
    assert analyzer.stem_batch(["❤️", "https://A.example/B"]) == ["❤️", "https://A.example/B"]


def test_a_lemma_tells_apart_words_that_share_a_key():
    analyzer = sm.train_analyzer({"все": 90, "всё": 20, "белка": 5, "ёлка": 9})
    assert analyzer.stem_batch(["всё", "все", "белка", "елка"]) == ["все", "все", "белка", "ёлка"]
    assert [analyzer.lemma("всё"), analyzer.lemma("все")] == ["всё", "все"]
    assert analyzer.lemma("ВСЁ") == "всё"


@pytest.mark.parametrize(("own", "other"), [("کتابی", "كتابي"), ("كتابي", "کتابی"), ("aș", "aş")])
def test_the_text_decides_which_look_alike_is_shown(own, other):
    analyzer = sm.train_analyzer({own: 9, own * 2: 3})
    assert analyzer.stem(other) == own
    assert analyzer.stem(other[::-1]) == own[::-1]


def test_cyrillic_finds_serbian_that_was_learned_in_latin_letters():
    assert sm.train_analyzer({"ljubav": 9, "grad": 5}, lang="sr").stem("Љубав") == "ljubav"
    assert sm.train_analyzer({"љубав": 9, "град": 5}, lang="sr").stem("Љубав") == "љубав"


def test_a_language_can_need_what_others_leave_out():
    assert sm.train_analyzer({"אַ": 9, "אָ": 5}, lang="yi").fold("אַ") != "א"
    assert sm.train_analyzer({"ёс": 9}, lang="be").fold("ё") == "ё"


@pytest.fixture(scope="module")
def french():
    words = inflected(["église", "été", "château", "général"], ["", "s"])
    return trained(words | {"marché": 50, "marche": 40, "påsen": 50})


def test_capitals_find_their_accents(french):
    found = french.stem_batch(["EGLISES", "Eglise", "ETE", "CHATEAU", "general"])
    assert found == ["église", "église", "été", "château", "général"]
    assert french.segmenter.segment("EGLISES") == ["EGLISE", "S"]


def test_a_word_of_its_own_or_a_short_one_in_small_letters_is_left_alone(french):
    assert french.analyze("MARCHE").base_forms == french.analyze("marche").base_forms
    assert french.stem_batch(["ete", "PASEN"]) == ["ete", "pasen"]


def test_an_override_makes_a_word_of_a_variant(french):
    taught = sm.from_bytes(french.with_overrides(protected=["Eglise"]).to_bytes())
    assert taught.stem_batch(["Eglise", "église", "ETE"]) == ["eglise", "église", "été"]


def test_a_word_seen_once_is_not_stored():
    counts = sm.count_words("le chat dort bien " * 20 + "zyxquérthe o'vqwzk " + "ab12345:qjxk " * 3)
    data = sm.train_segmenter(counts).to_bytes()
    assert b"zyxqu" not in data and b"vqwzk" not in data and b"qjxk" not in data


def test_a_morph_can_start_with_a_vowel_sign():
    rng = random.Random(0)
    stems = ["घर", *("".join(rng.choices("कगचजटतदनपबमरलसह", k=3)) for _ in range(200))]
    analyzer = sm.train_analyzer(inflected(stems, ["", "ों", "ें", "ा"]))
    assert (analyzer.analyze("घरों").morphs, analyzer.stem("घरों")) == (["घर", "ों"], "घर")


@cache
def eliding(method="families"):
    counts = changing_counts()
    elided = {f"{a}{noun}": counts[noun] for noun in NOUNS[:80] for a in ("l'", "d’")}
    return trained(elided | {"aujourd'hui": 90, "O'Brien": 30}, method=method)


@cache
def suffixing():
    suffixes = "da de dan den nin nın ya ye a e in ın daki deki"
    names = {f"{noun.title()}'{suffix}": 3 for noun in NOUNS[:30] for suffix in suffixes.split()}
    abbreviations = {f"{noun.upper()}:n": 3 for noun in NOUNS[:30]}
    return trained(names | abbreviations | {"Kur'an": 40, "Kur'an'ı": 9, "kur": 50})


@pytest.mark.parametrize(
    ("model", "word", "stem"),
    [
        (eliding, "L'carries", "carry"),
        (eliding, "d’Zyxqw", "zyxqw"),
        (eliding, "l'aujourd'hui", "aujourd'hui"),
        (eliding, "O'Brien", "o'brien"),
        (lambda: eliding("allomorfessor"), "l'walk", "walk"),
        (suffixing, "Zyxqw'nin", "zyxqw"),
        (suffixing, "Zyxqw’lerindekiler", "zyxqw"),
        (suffixing, "2024'te", "2024"),
        (suffixing, "Kur'an'ı", "kur'an"),
        (suffixing, "ZYXQW:n", "zyxqw"),
        (suffixing, "walks'", "walk"),
        (suffixing, "walks-", "walk"),
    ],
)
def test_clitics_come_off_the_stem_in_every_interface(model, word, stem):
    analyzer = model()
    assert analyzer.stem(word) == analyzer.analyze(word).stem == stem
    assert sm.TextUnits(analyzer, "stems")(f"({word})") == [stem]
    nlp = spacy.blank("xx")
    nlp.add_pipe("allomorph_analyzer").model = analyzer
    assert nlp(spacy.tokens.Doc(nlp.vocab, [word]))[0]._.stem == stem


def test_a_clitic_is_a_morph_and_an_affix():
    analysis = eliding().analyze("L’carries")
    assert (analysis.morphs[0], analysis.base_forms[:2]) == ("L’", ["l'", "carry"])
    assert (analysis.categories[:2], analysis.parts) == (["prefix", "stem"], ["carry"])
    assert suffixing().segmenter.categories("Walk'nin")[1:] == ["suffix"]
    assert suffixing().stem("O'Brien'ın") == "o'brien"


def test_an_apostrophe_that_is_a_letter_stays():
    rng = random.Random(0)
    words = {f"{rng.choice('bpm')}'{''.join(rng.choices('aeioukt', k=5))}": 9 for _ in range(200)}
    analyzer = trained(words | {"b": 900, "p": 900})
    assert analyzer.stem("b'walk") == "b'walk"
    assert sm.TextUnits(analyzer, "stems")("b'walk-cup") == ["b'walk", "cup"]


PIECES = [*NOUNS[:6], "carries", "L'", "d’", "'nin", ":n", "-", ".", ",", "?", '"', "(", "Mr.", "§"]
PIECES += [" "] * 8 + ["\u200b", "\u200e", "ﬁ", "ё", "е", "Σ", "ά", "ß", "ِ", "ों", "·", "🇫🇮", "1"]
LINES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join)


@pytest.mark.parametrize("model", [eliding, suffixing, many_scripts])
@given(text=LINES | st.text(), form=st.sampled_from(["NFC", "NFD"]))
def test_an_analysis_rejoins_to_any_input(model, text, form):
    analyzer, word = model(), unicodedata.normalize(form, text)
    analysis = analyzer.analyze(word)
    assert "".join(analysis.morphs) == word and all(analysis.morphs)
    assert analysis.morphs == analyzer.segmenter.segment(word)
    assert len(analysis.base_forms) == len(analysis.categories) == len(analysis.morphs)
    assert analysis.stem == analyzer.stem(word)
    for base, mutation, morph in zip(
        analysis.base_forms, analysis.mutations, analysis.morphs, strict=True
    ):
        assert mutation.apply(analyzer.fold(base)) == analyzer.fold(morph)
    assert sm.join_text(analyzer.segmenter.segment_text(word)) == word


@pytest.fixture(scope="module", params=[(eliding, "fr"), (suffixing, "tr"), (many_scripts, "xx")])
def pipeline(request, tmp_path_factory):
    model, lang = request.param
    nlp, folder = spacy.blank(lang), tmp_path_factory.mktemp("agreement")
    for factory in ("morph_segmenter", "allomorph_analyzer"):
        nlp.add_pipe(factory).model = model()
    model().save(folder / "model")
    return model(), nlp, folder


@given(text=LINES)
def test_python_the_command_and_a_blank_pipeline_agree_where_their_tokens_do(pipeline, text):
    analyzer, nlp, folder = pipeline
    (folder / "text").write_text(text + "\n", "utf-8")
    printed = json.loads(run_command("analyze", folder / "model", folder / "text", "--to=jsonl"))
    words = [token for sentence in sm.split_sentences(text) for token in sentence]
    analyses = {word: analyzer.analyze(word) for word in words}
    assert [record["word"] for record in printed] == words
    for record in printed:
        own = analyses[record["word"]]
        assert record == own._asdict() | {"mutations": list(map(str, own.mutations))}
    for token in nlp(text):
        if own := analyses.get(token.text):
            found = token._.morphs, token._.base_forms, token._.stem, token._.stem_parts
            assert found == (own.morphs, own.base_forms, own.stem, own.parts)
