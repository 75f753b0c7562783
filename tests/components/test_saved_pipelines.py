"""Pipelines that earlier versions saved must open whole, and saving must never spoil one."""

import json
import shutil
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc

import spacy_morphs as sm

FOLDER = Path(__file__).parents[1] / "saved"
PIPELINES = sorted(path.parent for path in FOLDER.glob("*/config.cfg"))
TEXT = "They carried as walk as go once upon a time. Stopping zorgwalks went."
MORPH_TOKENIZER = {"nlp": {"tokenizer": {"@tokenizers": "spacy_morphs.MorphTokenizer.v1"}}}


def answers(nlp):
    doc = nlp(TEXT)
    found = {"tokens": [token.text for token in doc], "morphs": doc._.morphs}
    if "allomorph_analyzer" in nlp.pipe_names:
        found |= {"stems": doc._.stems, "base_forms": doc._.base_forms}
        found["constructions"] = [span.label_ for span in doc._.constructions]
        found["surprisals"] = doc._.surprisals.round(1).tolist()
    return found


@pytest.fixture
def shared(tmp_path):
    """A format 1 pipeline whose analyzer has its segmenter in the folder beside its own."""
    folder = shutil.copytree(FOLDER / "1-pipeline", tmp_path / "pipeline")
    assert b"segmenter.place" in (folder / "allomorph_analyzer" / "model.morphs").read_bytes()
    return folder


@pytest.mark.filterwarnings(r"ignore:\[W095\]")
@pytest.mark.parametrize("path", PIPELINES, ids=lambda path: path.name)
def test_a_saved_pipeline_keeps_its_answers_and_can_be_saved_over(path, tmp_path):
    expected = json.loads(path.with_suffix(".json").read_text("utf-8"))
    folder = shutil.copytree(path, tmp_path / "pipeline")
    nlp = spacy.load(folder)
    assert answers(nlp) == expected
    nlp.to_disk(folder)
    assert answers(spacy.load(folder)) == expected


def test_saving_again_gives_the_analyzer_its_own_segmenter(shared):
    own = shared / "allomorph_analyzer" / "model.morphs"
    before = sm.load(own).analyze("carried")
    spacy.load(shared).to_disk(shared)
    shutil.rmtree(shared / "morph_segmenter")
    assert sm.load(own).analyze("carried") == before


def test_a_shared_segmenter_that_is_gone_or_changed_is_named(shared, baseline):
    baseline.save(shared / "morph_segmenter" / "model.morphs")
    with pytest.raises(sm.ModelFileError, match="saved with another segmenter"):
        spacy.load(shared)
    shutil.rmtree(shared / "morph_segmenter")
    with pytest.raises(sm.ModelFileError, match="shares its pipeline's segmenter"):
        spacy.load(shared, exclude=["morph_segmenter"])


def test_a_saved_doc_keeps_its_answers():
    sm.register_extensions()
    doc = Doc(spacy.blank("xx").vocab).from_disk(FOLDER / "1-pipeline.doc")
    expected = json.loads((FOLDER / "1-pipeline.json").read_text("utf-8"))
    assert (doc._.morphs, doc._.stems) == (expected["morphs"], expected["stems"])


def test_changing_the_segmenter_does_not_spoil_the_analyzer(analyzer, baseline, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("allomorph_analyzer").model = analyzer
    segmenter = nlp.add_pipe("morph_segmenter")
    for segmenter.model in (analyzer.segmenter, analyzer.segmenter, baseline):
        nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert loaded.get_pipe("allomorph_analyzer").model.to_bytes() == analyzer.to_bytes()
    assert loaded.get_pipe("morph_segmenter").model.to_bytes() == baseline.to_bytes()


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_plain_and_morph_tokenizers_can_be_saved_over_each_other(lang, baseline, tmp_path):
    plain, cutter = spacy.blank(lang), spacy.blank(lang, config=MORPH_TOKENIZER)
    cutter.tokenizer.model = baseline
    for nlp in (plain, cutter, plain, cutter):
        nlp.to_disk(tmp_path)
        assert list(map(str, spacy.load(tmp_path)("walked"))) == list(map(str, nlp("walked")))


def test_a_damaged_morph_tokenizer_is_named(baseline, tmp_path):
    nlp = spacy.blank("en", config=MORPH_TOKENIZER)
    nlp.tokenizer.model = baseline
    nlp.to_disk(tmp_path)
    (tmp_path / "tokenizer").write_bytes((tmp_path / "tokenizer").read_bytes()[:-9])
    with pytest.raises(sm.ModelFileError, match="incomplete"):
        spacy.load(tmp_path)
