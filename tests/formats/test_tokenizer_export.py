import random

import pytest
from tokenizers import Tokenizer

import spacy_morphs as sm
from spacy_morphs.formats.morfessor.text import format_segmentations
from spacy_morphs.formats.tokenizer_json import format_tokenizer
from toy_language import toy_analyses, toy_counts

ODD = ["x-ray", "--", "covid-19", "5:ssä", "isn't", "bade'", "straße", "λόγος", "ılık", "a^b]c"]
COUNTS = toy_counts(2000) | dict.fromkeys([*ODD, "किताबें", "café"], 3)


@pytest.fixture
def exported(tmp_path):
    def run(words=COUNTS, **options):
        model = sm.train_segmenter(words, method="baseline", **options)
        report = sm.export(model, tmp_path / "tokenizer.json")
        return model, ready(Tokenizer.from_file(str(tmp_path / "tokenizer.json"))), report

    return run


def ready(tokenizer):
    """Python 3.10 has no tokenizers 1.0, which brought this step."""
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


def tokens(tokenizer, text):
    return list(map(tokenizer.id_to_token, tokenizer.encode(text).ids))


def count_agreeing(model, tokenizer):
    return sum(tokens(tokenizer, word) == model.segment(word) for word, _ in model._words.items())


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"lang": "tr", "weighting": "tokens"},
        {"force_split": "^]-"},
        {"max_morph_length": 3},
        {"fold_case": False, "normalize": False, "protect": False, "force_split": ""},
    ],
)
def test_the_report_is_true(exported, options):
    model, tokenizer, report = exported(**options)
    assert report.compared_words == len(model._words)
    assert report.agreeing_words == count_agreeing(model, tokenizer)
    assert report.entries == tokenizer.get_vocab_size()


def test_the_report_is_true_where_the_export_is_poor(exported):
    labels = {word: [word[:1], word[1:]] for word in list(COUNTS)[:300]}
    model, tokenizer, report = exported(fixed=labels, no_split="[aeiou]d")
    assert report.agreeing_words == count_agreeing(model, tokenizer)
    assert report.agreement < 0.95
    assert "no fixed or labelled words" in report.notes[0]


def test_the_report_is_true_among_ties(exported):
    rng = random.Random(0)
    words = {"".join(rng.choices("ab", k=rng.randint(1, 14))) for _ in range(1500)}
    model, tokenizer, report = exported(words)
    assert report.agreeing_words == count_agreeing(model, tokenizer)


def test_new_words_are_cut_as_by_a_model_without_smoothing(exported):
    model, tokenizer, report = exported(toy_counts(2000), smoothing=0)
    assert report.agreement == 1
    for word in toy_analyses(300, seed=5):
        assert tokens(tokenizer, word) == model.segment(word)


@pytest.mark.parametrize("lang", [None, "tr"])
def test_text_is_folded_as_by_the_model(exported, lang):
    model, tokenizer, _ = exported(lang=lang)
    text = "ILIK İL Straße STRAẞE ΛΌΓΟΣ λόγος isn’t cafe\u0301 CAFÉ ba\u00adde ﬆ"
    assert tokenizer.decode(tokenizer.encode(text).ids) == model._rules.normalizer.fold(text)


@pytest.mark.parametrize("protect", [True, False])
def test_decoding_restores_spaces_and_unknown_characters(exported, protect):
    _, tokenizer, _ = exported(fold_case=False, normalize=False, protect=protect)
    text = " Bade  ler\tЖук 😀\n▁ <unk> 1<0x41> x-ray "
    assert "<unk>" not in tokens(tokenizer, text)
    assert tokenizer.decode(tokenizer.encode(text).ids) == text


def test_hyphens_stand_alone(exported):
    _, tokenizer, _ = exported({"a-b": 1, "ab": 1}, fixed={"a-b": ["a-b"]})
    assert tokens(tokenizer, "ab-ab") == ["ab", "-", "ab"]


def test_a_segmenter_of_another_method():
    baseline = sm.train_segmenter(COUNTS, method="baseline")

    class Other:
        _rules, _words, lexicon = baseline._rules, baseline._words, baseline.lexicon
        segment, segment_batch = baseline.segment, baseline.segment_batch

    text, report = format_tokenizer(Other)
    assert report.agreeing_words == count_agreeing(Other, ready(Tokenizer.from_str(text)))
    assert {line.split()[0] for line in format_segmentations(Other)[0].splitlines()[1:]} == {"1"}
