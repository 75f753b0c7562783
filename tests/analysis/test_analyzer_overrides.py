import pytest

import spacy_morphs as sm
from changing_language import changing_counts

IRREGULAR = {
    "labels": "went\tgo_V +PAST\nchildren\tchild_N +PL\nwalked\twalk_V +PAST\n",
    "morph-label": "went\twent:go_V ~:+PAST\nchildren\tchild:child_N ren:+PL\n"
    "walked\twalk:walk_V ed:+PAST\n",
    "sigmorphon": "went\tgo @@ed\nchildren\tchild @@s\nwalked\twalk @@ed\n",
}


@pytest.fixture
def annotations(tmp_path):
    def read(text):
        (tmp_path / "gold").write_text(text, "utf-8")
        return sm.read_annotations(tmp_path / "gold")

    return read


@pytest.mark.parametrize("format", IRREGULAR)
def test_annotations_teach_irregular_forms(analyzer, annotations, format):
    assert analyzer.stem("went") == "went"
    taught = sm.from_bytes(analyzer.with_overrides(annotations(IRREGULAR[format])).to_bytes())
    went, children = taught.analyze("Went"), taught.analyze("children")
    assert (went.morphs, went.base_forms, went.stem, went.lemma) == (["Went"], ["go"], "go", "go")
    assert (children.morphs, children.stem) == (["child", "ren"], "child")
    assert taught.stem("grandchildren") == "grandchild"
    assert taught.stem("going") == "go"
    assert analyzer.stem("went") == "went"
    if format != "sigmorphon":
        assert went.labels == ["go_V", "+PAST"]
        assert taught.analyze("walked").labels == ["walk_V", "+PAST"]


@pytest.mark.parametrize("method", ["families", "allomorfessor"])
def test_training_takes_annotations_and_labels_other_words(annotations, method):
    gold = annotations(IRREGULAR["labels"] + "stopping\tstop_V +PCP1\n")
    model = sm.train_analyzer(changing_counts(), annotations=gold, method=method)
    assert model.analyze("stopping").morphs == ["stopp", "ing"]
    assert model.stem("went") == "go"
    assert model.analyze("walking").labels == ["walk_V", "+PCP1"]
    if model.segmenter:
        assert model.segmenter.segment("children") == ["child", "ren"]


def test_derivation_stays_in_the_stem(analyzer, annotations):
    taught = analyzer.with_overrides(annotations("zurbinesses\tzurby_A ness_s +PL\n"))
    analysis = taught.analyze("zurbinesses")
    assert analysis.morphs == ["zurbi", "ness", "es"]
    assert (analysis.base_forms[:2], analysis.stem) == (["zurby", "ness"], "zurbiness")


def test_one_word_can_leave_its_family_without_taking_the_rest(any_analyzer):
    family = any_analyzer.stem_batch(["walk", "walks"])
    taught = any_analyzer.with_overrides(stems={"walked": "stroll"}, protected=["walking"])
    assert taught.stem_batch(["WALKED", "Walking", "walk", "walks"]) == [
        "stroll",
        "walking",
        *family,
    ]
    assert taught.analyze("walking").morphs == ["walking"]
    assert taught.with_overrides(stems={"went": "go"}).stem("walked") == "stroll"


def test_an_annotation_too_long_to_align_is_refused(analyzer):
    with pytest.raises(sm.InputError, match="too long to match"):
        analyzer.with_overrides({"a" * 101: ["b", "+PL"]})
