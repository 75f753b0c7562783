import pytest

import spacy_morphs as sm


@pytest.mark.parametrize(
    ("asked", "listed"),
    [("sr", "sh"), ("hr", "sh"), ("sr-Cyrl", "sh"), ("dan", "da"), ("DA_dk", "da"), ("tl", "fil")],
)
def test_a_variety_finds_its_list(asked, listed):
    assert sm.wordfreq_counts(asked) == sm.wordfreq_counts(listed)


@pytest.mark.parametrize("lang", ["sw", "af", "eu", "zh-TW", "", "no such thing", None])
def test_another_languages_list_is_no_match(lang):
    with pytest.raises(sm.OptionError, match=r"no list for the language .* running text"):
        sm.wordfreq_counts(lang)


@pytest.mark.parametrize("lang", ["ko", "ja", "ja-JP"])
def test_a_list_of_morphs_is_refused(lang, cli):
    result = cli("train", "analyzer", "--wordfreq", lang, "-o", "model", status=1)
    assert b"no whole words" in result.stderr and b"running text" in result.stderr


def test_words_are_spelled_as_before_case_folding():
    assert {"της", "άνθρωπος"} <= sm.wordfreq_counts("el").keys()
    german = sm.wordfreq_counts("de").keys()
    assert {"straße", "größer", "weiß", "fußball", "außer", "schließen"} <= german
    assert {"wasser", "dass", "aussehen", "preissenkung", "masse", "hauptstadt"} <= german


def test_a_model_folds_text_as_the_list_was(cli, tmp_path):
    cli("train", "segmenter", "--wordfreq", "sr", "--method", "baseline", "-o", "model")
    model = sm.load(tmp_path / "model")
    assert model.info()["options"]["lang"] == "sr"
    assert len(model.segment("градовима")) == len(model.segment("gradovima")) > 1
    turkish = sm.train_segmenter(sm.wordfreq_counts("tur"), method="baseline")
    assert sm.TextUnits(turkish, "words")("IŞIK") == ["ışık"]


def test_the_rarest_listed_words_are_kept_beside_text():
    counts = sm.count_words("the cat sat " * 30)
    counts.add(listed := sm.wordfreq_counts("sv"))
    word = next(word for word in reversed(listed) if word.isascii() and word.isalpha())
    assert listed[word] == 1
    assert word in dict(sm.train_segmenter(counts, method="baseline")._words.items())
