import json
import pickle

import pytest
from typer.testing import CliRunner

import spacy_morphs as sm
from spacy_morphs.cli.program import build_app

TRAIN = """talossa\ttalo:talo_N ssa:+INE
kylässä\tkylä:kylä_N ssä:+INE
kalan\tkala:kala_N n:+GEN
pesän\tpesä:pesä_N n:+GEN
"""
GOLD = "kalassa\tkala:kala_N ssa:+INE\npesässä\tpesä:pesä_N ssä:+INE\n"


@pytest.fixture
def read(tmp_path):
    def run(text):
        (tmp_path / "gold").write_text(text, encoding="utf-8")
        return sm.read_annotations(tmp_path / "gold")

    return run


@pytest.fixture
def model(read):
    return sm.train_segmenter([], method="baseline", annotations=read(TRAIN))


def test_labels_are_learned_and_kept(model):
    copies = sm.from_bytes(model.to_bytes()), pickle.loads(pickle.dumps(model))
    for each in (model, *copies, model.with_overrides(protected=["x"])):
        assert each.label("Kalassa") == ["kala_N", "+INE"]
        assert each.label("pesässä") == ["pesä_N", "+INE"]
        assert each.label("") == []


def test_continued_training_keeps_labels(model, read):
    grown = sm.train_segmenter([], continue_from=model, annotations=read("kalat\tkala:x t:+PL"))
    assert grown.label("talossa") == ["talo_N", "+INE"]
    assert grown.label("kalat") == ["x", "+PL"]


def test_a_model_without_labels_says_so():
    model = sm.train_segmenter([], method="baseline", annotations={"talon": ["talo", "n"]})
    with pytest.raises(sm.MorphsError, match="morph:label"):
        model.label("talon")


def test_evaluation_uses_a_models_labels(model, read, tmp_path):
    gold = read(GOLD)
    morphs = {word: model.segment(word) for word in gold}
    assert sm.evaluate(gold, morphs, "mc").recall == 0
    assert sm.evaluate(gold, model, "mc").recall == 1
    assert sm.evaluate(gold, model, "bpr").f_score == 1
    assert sm.evaluate(gold, model, "emma", use_labels=False).mapping["ssä"] == "ssä"
    model.save(tmp_path / "model")
    line = ["evaluate", str(tmp_path / "gold"), str(tmp_path / "model"), "-m", "mc", "--json"]
    assert json.loads(CliRunner().invoke(build_app(), line).stdout)["results"][0]["recall"] == 1
