import itertools
import sys
import unicodedata

import pytest
import regex
from hypothesis import given, strategies as st

import spacy_morphs as sm
from spacy_morphs.text._normalizer import Normalizer
from spacy_morphs.text.characters import Characters
from spacy_morphs.text.markers import MARKERS
from spacy_morphs.text.variants import in_one_alphabet

# Characters that fold to several, reorder, compose, cluster or vanish.
AWKWARD = (
    "aesAIiİıßẞǰﬁΣςᾳÅé-'’.@1 \r\n\u0301\u0316\u0323\u0307\u0345\u00ad\u200c\u200d\ufe0f"
    "किषे़्ำก각\u1100\u1161\u11a8\u0600\u0f71\u0f72\u0f73👩🏽🇫🇮\ud800"
)
ANY_TEXT = st.text("ab") | st.text(AWKWARD) | st.text(st.characters(exclude_categories=()))
MARKER_LIKE = st.lists(
    st.sampled_from(
        ["@", "@@", "@@ ", "+", "+ +", "<w>", "<w", ">", "\\", " ", "\n", "\t", "walked", "a", "-"]
    )
).map("".join)
WORDLIKE = st.lists(
    st.sampled_from(["walk", "ed", "s", "café", "pää", "-", "n't", "'", "1", "ṩ", ",", "x"]),
    min_size=1,
    max_size=6,
).map("".join)


def ends(morphs):
    return list(itertools.accumulate(map(len, morphs)))


def fold_slowly(text):
    def fold(cluster):
        plain = regex.sub("[\u00ad\u2060\ufeff]", "", regex.sub("[’‘ʼ]", "'", cluster)) or cluster
        return unicodedata.normalize("NFC", unicodedata.normalize("NFD", plain).casefold())

    return "".join(map(fold, regex.findall(r"\X(?:(?=[\p{M}\u00ad\u2060\ufeff])\X)*", text)))


@given(text=ANY_TEXT)
def test_quick_folding_by_the_first_rules_agrees_with_unicodedata(text):
    normalizer = Normalizer(Characters(text_rules=1))
    # The second time, each character is known and the quickest path is open.
    assert [normalizer.fold(text), normalizer.fold(text)] == [fold_slowly(text)] * 2


@given(text=ANY_TEXT | st.text(AWKWARD + "ெொாৌৌ්ොёеάоoœكیهـּَש\u200b\u200e\u0654ｶﾞＡ"))
def test_quick_folding_agrees_with_folding_each_cluster_in_python(text):
    characters = Characters()
    normalizer = Normalizer(characters)
    slow = "".join("".join(pieces) for _, pieces in characters.fold_clusters(text))
    assert [normalizer.fold(text), normalizer.fold(text)] == [slow] * 2


def test_quick_folding_of_every_character_that_has_a_case_or_a_decomposition():
    first, latest = Normalizer(Characters(text_rules=1)), Normalizer(Characters())
    for character in map(chr, range(min(sys.maxunicode, 0x20000))):
        if character.casefold() != character or unicodedata.decomposition(character):
            text = f"a{character}\u0316"
            assert first.fold(text) == fold_slowly(text)
            assert latest.fold(text) == latest.characters.fold(in_one_alphabet(text))
            assert latest.fold(key := latest.fold(f"{character}\u0316")) == key


@given(word=ANY_TEXT)
def test_every_answer_rejoins_to_the_word(model, word):
    morphs = model.segment(word)
    for each in [morphs, model.sample(word, 1, 20), *(c.morphs for c in model.nbest(word, 3))]:
        assert "".join(each) == word
        assert all(each)
    assert model.segment_batch([word, word]) == [morphs, morphs]
    assert len(model.cut_probabilities(word)) == len(word[1:])
    assert [morph.text for morph in model.morphs(word)] == morphs
    categories = model.categories(word)
    assert [type(category) for category in categories] == [str] * len(morphs)


@given(words=st.lists(ANY_TEXT, max_size=6))
def test_any_words_train_save_and_load(words):
    model = sm.train_segmenter(dict.fromkeys(["a", *words], 1), method="baseline")
    loaded = sm.from_bytes(model.to_bytes())
    assert loaded.segment_batch(words) == model.segment_batch(words)
    assert list(map("".join, loaded.segment_batch(words))) == words


@pytest.mark.parametrize("options", [{}, {"normalize": False}, {"fold_case": False}], ids=str)
@given(word=ANY_TEXT)
def test_no_cut_falls_inside_a_grapheme_but_before_a_vowel_sign(oversegmenter, options, word):
    morphs = oversegmenter(**options).segment("a" + word)
    signs = {sign.start() for sign in regex.finditer(r"\p{InSC=Vowel_Dependent}", "a" + word)}
    assert set(ends(morphs)) - signs <= set(ends(regex.findall(r"\X", "a" + word)))
    assert not any(regex.match(r"(?!\p{InSC=Vowel_Dependent})\p{M}", morph) for morph in morphs)


@pytest.mark.parametrize(
    ("options", "morphs"),
    [
        ({}, "क ि त ा ब ें"),
        ({}, "प े \u095c ों"),
        ({}, "ப ொ ர ு"),
        ({}, "c a f e\u0301 s"),
        ({}, "a ß e"),
        ({}, "a\u00ad b"),
        ({"units": ["SZ"]}, "a sz t a l o k"),
        ({"units": ["dz", "dzs", "zs"]}, "b r i dzs e l"),
        ({"no_split": "[aeiou]{2}"}, "b OAa t"),
        ({"protect": False}, "1 2 e \u0301"),
    ],
)
def test_the_smallest_pieces(oversegmenter, options, morphs):
    assert oversegmenter(**options).segment(morphs.replace(" ", "")) == morphs.split()


@given(word=WORDLIKE)
def test_spellings_are_cut_alike(model, word):
    morphs = model.segment(word)
    for respell in [
        str.upper,
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("'", "’"),
    ]:
        assert model.segment(respell(word)) == list(map(respell, morphs))


@pytest.mark.parametrize(
    ("options", "word", "folded"),
    [
        ({}, "Straße", "strasse"),
        ({}, "Iİ", "ii"),
        ({"lang": "tr"}, "IİI\u0307", "ıii"),
        ({"lang": "az-Latn"}, "I", "ı"),
        ({}, "ΟΔΟΣ", "οδοσ"),
        ({"fold_case": False}, "E\u0301’", "É'"),
        ({"normalize": False}, "E\u0301’", "e\u0301’"),
    ],
)
def test_folding_is_kept_with_the_model(options, word, folded):
    model = sm.train_segmenter([word], method="baseline", **options)
    assert sm.from_bytes(model.to_bytes())._rules.normalizer.fold(word) == folded


@pytest.mark.parametrize(
    "token",
    [
        "https://walked-home.example/jumped?a=1",
        "www.walked-home.example",
        "walked.home-cup@tea-cup.example",
        "walked.txt",
        "1,000.50",
        "2024-01-02",
        "-5%",
        "👨‍👩‍👧🇫🇮",
        "привет-мир",
        "日本語",
        "...",
    ],
)
def test_what_stays_whole(model, token):
    assert model.segment(token) == [token]


@pytest.mark.parametrize(
    "morphs",
    ["CUP - 19", "5 : cup", "10,5 cup", '(" walk ed "),', "( www.tea-cup.example ).", "walk ed 😀"],
)
def test_mixed_tokens_are_cut_at_their_joints(model, morphs):
    assert model.segment(morphs.replace(" ", "")) == morphs.split()


def test_force_split_names_the_characters_that_stand_alone(from_lexicon):
    lexicon = {"x-ray": 5, "axb": 5}
    assert from_lexicon(lexicon, 9, {"force_split": ""}).segment("axb") == ["axb"]
    assert from_lexicon(lexicon, 9, {"force_split": "X"}).segment("axb") == ["a", "x", "b"]
    assert from_lexicon(lexicon, 9, {}).segment("x-ray") == ["x", "-", "ray"]
    assert from_lexicon(lexicon, 9, {"force_split": ""}).segment("x-ray") == ["x-ray"]


def test_overrides_need_no_training_and_are_saved(model):
    changed = model.with_overrides({"isn't": ["is", "n't"]}, ["Walked", "tea-cup"])
    for each in [changed, sm.from_bytes(changed.to_bytes())]:
        marked = each.segment_text("ISN’T (walked) tea-cup, walked-jumped")
        assert marked == "IS@@ N’T (@@ walked@@ ) tea-cup@@ , walked@@ -@@ jump@@ ed"
    assert model.segment("walked") == ["walk", "ed"]


def test_a_later_override_replaces_every_spelling(model):
    changed = model.with_overrides({"Walked": ["W", "alked"]}).with_overrides(protected=["walked"])
    assert changed.segment("Walked") == ["Walked"]


@pytest.mark.parametrize(
    ("fixed", "message"),
    [({"tried": ["try", "ed"]}, "do not spell"), ({"e\u0301": ["e", "\u0301"]}, "inside a char")],
)
def test_impossible_overrides_are_refused(baseline, fixed, message):
    with pytest.raises(sm.InputError, match=message):
        baseline.with_overrides(fixed)


@pytest.mark.parametrize(
    ("marker", "marked", "lookalike", "escaped"),
    [
        ("suffix", "walk@@ ed home", "@@ @\\@", "@\\@ @\\\\@"),
        ("prefix", "walk @@ed home", "1 @@", "1 @\\@"),
        ("both", "walk+ +ed home", "1+ +2", "1+ \\+2"),
        ("boundary", "<w> walk ed <w> home <w>", "<w>", "<w> < w \\> <w>"),
    ],
)
def test_markers_and_their_escapes(baseline, marker, marked, lookalike, escaped):
    assert baseline.segment_text("walked home", marker) == marked
    assert baseline.segment_text(lookalike, marker) == escaped


@pytest.mark.parametrize("marker", MARKERS)
@given(text=MARKER_LIKE | ANY_TEXT)
def test_join_undoes_segment_wherever_the_cuts_fall(baseline, oversegmenter, marker, text):
    for model in [baseline, oversegmenter(), oversegmenter(protect=False)]:
        marked = model.segment_text(text, marker)
        assert sm.join_text(marked, marker) == text
        assert marked.count("\n") == text.count("\n")


@pytest.mark.parametrize("marker", MARKERS)
def test_join_undoes_segment_on_every_short_lookalike(baseline, oversegmenter, marker):
    pieces = ["<w", ">"] if marker == "boundary" else ["@", "+"]
    texts = list(map("".join, itertools.product([*pieces, " ", "\\", "a"], repeat=5)))
    for model in [baseline, oversegmenter(protect=False)]:
        assert [sm.join_text(model.segment_text(text, marker), marker) for text in texts] == texts


def test_counting_finds_words_as_they_are_spelled():
    lines = [
        "\ufeffThe cat, the (cat) isn't",
        "x-ray 5:ssä 12.5 a@b.org -- 'quoted' 我们，北京。😀",
    ]
    words = ["The", "the", "isn't", "x-ray", "5:ssä", "quoted", "我们", "北京"]
    assert sm.count_words(lines) == {"cat": 2, **dict.fromkeys(words, 1)}
    assert sm.count_words("\n".join(lines)) == sm.count_words(iter(lines))


def test_counting_adds_up_over_batches():
    assert sm.count_words(["walk, talk walk"] * 20_000) == {"walk": 40_000, "talk": 20_000}


def test_counting_reports_long_tokens_also_where_folding_makes_them_so():
    with pytest.warns(sm.MorphsWarning, match="skipped 3 token"):
        assert sm.count_words(["x" * 501, "ß" * 300, "ß" * 300, "walk"]) == {"walk": 1}


@pytest.mark.parametrize("lines", [None, [b"walk"], [["walk"]]])
def test_counting_refuses_what_is_not_text(lines):
    with pytest.raises(sm.InputError, match="text"):
        sm.count_words(lines)


@pytest.mark.parametrize("token", ["s,", "(ed", "ing!", '"s"', "-er-"])
def test_a_word_beside_punctuation_has_a_stem(model, token):
    assert "stem" in model.categories(token)
