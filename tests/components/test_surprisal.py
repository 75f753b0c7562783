"""The `morph_surprisal` component."""

import math
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.matcher import Matcher
from spacy.tokens import Doc, DocBin
from spacy.training import Example

import spacy_morphs as sm
from spacy_morphs.components._kernels.token_table import WordCache

LINES = ["Walkers walked home .", "green tea played .", "jumpers jumped home !"] * 20
TEXT = "Walkers walked home. Green  tea jumped\nhome"
CONFIG = Path(__file__).parents[2] / "configs" / "surprisal.cfg"


@pytest.fixture(scope="module")
def lm(baseline):
    return sm.train_ngrams(LINES, segmenter=baseline, order=5)


@pytest.fixture
def nlp(lm):
    nlp = spacy.blank("en")
    nlp.add_pipe("morph_surprisal").model = lm
    return nlp


def bits(doc):
    """By token, having checked that bulk access agrees."""
    found = [token._.surprisal for token in doc]
    np.testing.assert_array_equal(doc._.surprisals, found)
    return found


def test_sentences_end_at_punctuation_and_line_breaks(nlp, lm):
    first, second = lm.surprisals("Walkers walked home ."), lm.surprisals("Green tea jumped")
    expected = [*first, second[0], 0, *second[1:], 0, *lm.surprisals("home")]
    assert bits(nlp(TEXT)) == pytest.approx(expected)
    assert nlp(TEXT)[:2]._.surprisal == pytest.approx(sum(first[:2]))
    assert bits(nlp('tea!" home')) == lm.surprisals('tea ! "') + lm.surprisals("home")


def test_a_documents_own_sentences_are_used(nlp, lm):
    doc = Doc(nlp.vocab, ["tea", ".", "home", "tea"], sent_starts=[True, False, False, True])
    assert bits(nlp(doc)) == lm.surprisals("tea . home") + lm.surprisals("tea")


@pytest.mark.parametrize("cache", [0, 10])
@pytest.mark.parametrize("n_process", [1, 2])
def test_pipe_agrees_with_a_call(nlp, lm, cache, n_process):
    if cache:
        nlp.get_pipe("morph_surprisal").model = sm.interpolate([lm], LINES[:6], cache=cache)
    texts = ["", TEXT, " ", "tea", "\n\n", "tea tea", ""]
    docs = nlp.pipe(texts, n_process=n_process)
    assert list(map(bits, docs)) == [bits(nlp(text)) for text in texts]


def test_a_sentence_end_does_not_reach_into_the_next_document(nlp):
    texts = ["green tea.", '"Walkers walked', "tea!", " home"]
    assert list(map(bits, nlp.pipe(texts))) == [bits(nlp(text)) for text in texts]


def test_pipe_uses_the_error_handler():
    nlp, failed = spacy.blank("en"), []
    nlp.add_pipe("morph_surprisal")
    nlp.set_error_handler(lambda name, pipe, docs, error: failed.append((len(docs), type(error))))
    assert list(nlp.pipe(["tea", "home"])) == []
    assert failed == [(2, sm.NotTrainedError)]


def test_tokens_that_look_like_the_models_own_marks(nlp):
    found = bits(nlp(Doc(nlp.vocab, ["<s>", "<w>", "<unk>", "</s>"])))
    assert len(found) == 4 and min(found) > 0


def test_the_values_survive_saving_and_copying(nlp):
    doc = nlp(TEXT)
    packed = DocBin(docs=[doc], store_user_data=True).to_bytes()
    for twin in [
        Doc(nlp.vocab).from_bytes(doc.to_bytes()),
        next(DocBin().from_bytes(packed).get_docs(spacy.blank("en").vocab)),
        pickle.loads(pickle.dumps(doc)),
        doc.copy(),
    ]:
        assert bits(twin) == bits(doc)
    assert bits(doc[2:6].as_doc(copy_user_data=True)) == bits(doc)[2:6]


def test_joined_documents_keep_their_own_values(nlp):
    first, second = nlp("green tea home jumped"), nlp("home played tea")
    assert bits(Doc.from_docs([first, second])) == bits(first) + bits(second)
    # The slice's run also has "home" where the second document now starts.
    joined = Doc.from_docs([first[:1].as_doc(copy_user_data=True), nlp("tea"), second])
    assert bits(joined) == bits(first)[:1] + bits(nlp("tea")) + bits(second)
    assert bits(first)[2] != bits(second)[0]


def test_merged_tokens_add_up_and_split_ones_have_no_value(nlp):
    doc = nlp("Walkers walked home. tea")
    before = bits(doc)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:4])
        retokenizer.split(doc[0], ["Walk", "ers"], [(doc[0], 0)] * 2)
    expected = [math.nan, math.nan, sum(before[1:4]), before[4]]
    assert bits(doc) == pytest.approx(expected, nan_ok=True)
    assert not np.isnan(bits(nlp(doc))).any()
    assert np.isnan(bits(nlp.make_doc("tea"))).all()


def test_the_matcher_can_use_it(nlp):
    matcher = Matcher(nlp.vocab)
    matcher.add("odd", [[{"_": {"surprisal": {">": 40}}}]])
    assert [span.text for span in matcher(nlp("green Ωμέγα tea"), as_spans=True)] == ["Ωμέγα"]


def test_caches_are_bounded_and_outlive_a_memory_zone(nlp, lm, monkeypatch):
    monkeypatch.setattr("spacy_morphs.ngrams.token_units._CACHED_TOKENS", 20)
    lm = nlp.get_pipe("morph_surprisal").model = sm.from_bytes(lm.to_bytes())
    monkeypatch.setattr(nlp.get_pipe("morph_surprisal"), "_words", WordCache(20))
    for i in range(60):
        with nlp.memory_zone():
            assert bits(nlp(f"zonal word{i}")) == lm.surprisals(f"zonal word{i}")
    assert len(nlp.get_pipe("morph_surprisal")._words) < 25
    assert len(lm._token_scorer._entries) < 25


def test_a_saved_pipeline_holds_its_model(nlp, lm, tmp_path):
    lm.save(tmp_path / "lm")
    fresh = spacy.blank("en")
    fresh.add_pipe("morph_surprisal").initialize(model_path=tmp_path / "lm")
    (tmp_path / "lm").unlink()
    fresh.to_disk(tmp_path / "pipeline")
    for twin in (spacy.load(tmp_path / "pipeline"), pickle.loads(pickle.dumps(fresh))):
        assert bits(twin(TEXT)) == bits(nlp(TEXT))


def test_it_learns_from_examples_with_the_pipelines_segmenter(nlp, baseline):
    learner = spacy.blank("en")
    learner.add_pipe("morph_segmenter").model = baseline
    pipe = learner.add_pipe("morph_surprisal", config={"options": {"order": 5}})
    learner.initialize(lambda: [Example.from_dict(learner.make_doc(" ".join(LINES)), {})])
    assert pipe.model.segmenter is baseline
    assert bits(learner(TEXT)) == bits(nlp(TEXT))


def test_the_config_assembles(nlp, baseline_path, tmp_path):
    (tmp_path / "raw.txt").write_text("\n".join(LINES))
    command = [sys.executable, "-m", "spacy", "assemble", CONFIG, "out", "--nlp.lang", "en"]
    subprocess.run([*command, "--paths.raw", "raw.txt"], cwd=tmp_path, check=True)
    assembled = spacy.load(tmp_path / "out")
    assert assembled.get_pipe("morph_surprisal").model.info()["sentences"] == len(LINES)
    assert assembled("green tea")[1]._.surprisal < 1 < assembled("green home")[1]._.surprisal

    paths = {"paths.raw": str(tmp_path / "raw.txt"), "paths.segmenter": str(baseline_path)}
    given = spacy.util.load_model_from_config(spacy.util.load_config(CONFIG, paths), auto_fill=True)
    given.initialize()
    assert given.get_pipe("morph_surprisal").model.segmenter.method == "baseline"


def test_faults_are_explained(baseline):
    nlp = spacy.blank("en")
    pipe = nlp.add_pipe("morph_surprisal")
    with pytest.raises(sm.NotTrainedError, match="model_path"):
        nlp("tea")
    with pytest.raises(sm.InputError, match="no text to learn from"):
        nlp.initialize()
    with pytest.raises(sm.InputError, match="train_ngrams"):
        pipe.model = baseline
    with pytest.warns(sm.MorphsWarning, match="already cut"):
        pipe.model = sm.train_ngrams(["walk@@ ed"])
    with pytest.raises(sm.OptionError, match="Did you mean 'order'"):
        nlp.add_pipe("morph_surprisal", "other", config={"options": {"ordre": 3}})
