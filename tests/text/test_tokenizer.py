"""The one tokenizer and the one sentence rule."""

import json
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import regex
from hypothesis import given, strategies as st

import first_rules
import spacy_morphs as sm
from spacy_morphs.text.tokenizer import tokenizer_for

AWKWARD = [
    *"aA1 .!?,\"()»-'’:§·_@\n\u0301\u200b\u200d\u200e\ufe0fกि👩🏽🇫🇮。你",
    "Mr.",
    "e.g.",
    "home",
]
TEXTS = st.lists(st.sampled_from(AWKWARD), max_size=14).map("".join) | st.text()


def tokens(text, **options):
    return [token for sentence in sm.split_sentences(text, **options) for token in sentence]


@pytest.mark.parametrize(
    "token",
    [
        *["pel·lícula", 'צה"ל', "צה״ל", "ג׳ון", "snake_case", "aujourd'hui", "sosiaali-", "x-ray"],
        *[
            "§:n",
            "%:lla",
            "EU:n",
            "Mr.",
            "e.g.",
            "U.S.A.",
            "Ph.D.",
            "U.S.'s",
            "A.Ş.'nin",
            "l'8",
            "'em",
            "т.е.",
            "J.",
            "1,000.50",
        ],
        *["🇫🇮", "👨‍👩‍👧", "👍🏽", "❤️", "1️⃣", "🏴\U000e0067\U000e0062\U000e0073\U000e007f", "..."],
        *["ro\u200bads", "roads\u200e", "\u200eroads", "کتاب\u200cها", "co\u00adop", "ශ්\u200dරී"],
    ],
)
def test_one_token(token):
    assert tokens(f"x {token} y") == ["x", token, "y"]


@pytest.mark.parametrize(
    "parts",
    [
        "🇫🇮 🇸🇪 🇸🇪",
        "😂 😂",
        "' Go '",
        "‘ it ,",
        "( sosiaali- ,",
        "_ italic _",
        "word -- word",
        "J.K. Rowling",
        "( e.g. ,",
        '" a "',
        "5·3 =",
    ],
)
def test_several_tokens(parts):
    assert tokens(parts.replace(" ", "")) == parts.split()


def test_a_zero_width_space_divides_words_only_in_a_script_without_spaces():
    assert tokens("ภาษา\u200bไทย \u200b \u200e") == ["ภาษา", "ไทย"]


def test_counting_takes_the_words_of_the_same_tokens():
    counts = sm.count_words("Mr. Ek, e.g. (sosiaali- ja pel·lícula) 5 §:n 🇫🇮.")
    assert list(counts) == ["Mr", "Ek", "e.g", "sosiaali-", "ja", "pel·lícula", "§:n"]


@pytest.mark.parametrize(
    ("lang", "sentences"),
    [
        (None, ["Mr. Smith met Dr. J. Jones.", "It rained, sadly."]),
        (None, ['"Why?" he asked.', "(Nobody knew.)", "Tea, etc. was served…", "Good!"]),
        (None, ["she walked home.", "it rained."]),
        (None, ["I walked towards.", "then it rained?", "yes"]),
        (None, ["1. Take eggs, milk etc., Then stir.", "¿Qué?"]),
        (None, ["« Oui. »", "”Ei”, hän sanoi.", "Se oli 3. päivä."]),
        (None, ["वह गया।", "你好。", "好。"]),
        ("de", ["Am 3. Oktober kam bzw. Ging er.", "Es war 1990.", "Gut."]),
        ("de", ["Er kam z. B. heute.", "Gut."]),
        ("fr", ["« Bonjour ! » dit-il.", "Voir p. 5."]),
        ("el", ["Τι κάνεις;", "Καλά."]),
        ("pt-BR", ["O Sen. Silva chegou."]),
        ("fi", ["Ks. Helsingin laki."]),
    ],
)
def test_sentences(lang, sentences):
    found = sm.split_sentences(" ".join(sentences), lang=lang)
    assert list(map("".join, found)) == [each.replace(" ", "") for each in sentences]


def test_tokenized_text_has_the_same_rule():
    found = sm.split_sentences("See Mr. Ek . ) it rained ! Good", tokenized=True)
    assert list(map(" ".join, found)) == ["See Mr. Ek . )", "it rained !", "Good"]


@given(text=TEXTS, tokenized=st.booleans())
def test_spans_cover_all_that_is_visible_in_order(text, tokenized):
    tokenizer = tokenizer_for()
    sentences = tokenizer.spans(text, tokenized)
    spans = [span for sentence in sentences for span in sentence]
    bounds = [0, *(offset for span in spans for offset in span), len(text)]
    assert bounds == sorted(bounds) and all(start < end for start, end in spans)
    gaps = "".join(text[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True))
    assert not "".join(regex.sub(r"\p{Default_Ignorable_Code_Point}", "", gaps).split())
    found = [[text[start:end] for start, end in sentence] for sentence in sentences]
    assert tokenizer.sentences(text, tokenized) == found
    assert tokenizer.sentence_lines(text, tokenized) == list(map(" ".join, found))
    assert tokenizer.tokens(text, tokenized) == [token for each in found for token in each]


@pytest.mark.parametrize("width", [12, 30, 55])
def test_wrapped_paragraphs_have_the_sentences_of_whole_ones(width):
    paragraphs = ["A heading", "Mr. Smith met a well-known man. It rained, sadly. " * 4, "The end."]
    wrapped = "\r\n\r\n".join("\r\n".join(textwrap.wrap(each, width)) for each in paragraphs)
    expected = list(sm.split_sentences(paragraphs))
    assert list(sm.split_sentences(wrapped, unwrap=True)) == expected
    assert list(sm.split_sentences(wrapped.splitlines(), unwrap=True)) == expected
    assert list(sm.split_sentences(wrapped)) != expected


def test_threads_share_a_tokenizer():
    texts = [f"Mr. {chr(0x1200 + i)}ab{i} walked, घरों. Then {i}!" * 50 for i in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(tokens, texts)) == list(map(tokens, texts))


def test_models_of_format_1_keep_their_text_rules(tmp_path):
    folder = Path(__file__).parents[1] / "saved"
    expected = json.loads((folder / "1-text-rules.json").read_text())
    assert first_rules.answers(folder) == expected
    for path in folder.glob("1-*.morphs"):
        sm.load(path).save(tmp_path / path.name)
    assert first_rules.answers(tmp_path) == expected


def test_a_model_that_builds_on_an_old_one_keeps_its_rules():
    old = sm.load(Path(__file__).parents[1] / "saved" / "1-baseline.morphs")
    words = {"ёлки": 3, "елки": 2, "walked": 5}
    assert sm.train_segmenter(words, continue_from=old).info()["text_rules"] == 1
    assert sm.train_analyzer(words, segmenter=old).fold("Ё") == "ё"
    assert sm.train_analyzer(words).info()["text_rules"] == 2
