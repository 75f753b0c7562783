import pickle
import subprocess
import sys

import pytest
import spacy
from spacy.cli.train import train
from spacy.matcher import Matcher
from spacy.tokens import Doc, DocBin
from spacy.training import Example

import spacy_morphs as sm

NAME = "morph_segmenter"
TEXT = "Walked home,  greenteacup jumped"
MORPHS = [["Walk", "ed"], ["home"], [","], [" "], ["green", "tea", "cup"], ["jump", "ed"]]


def morphs(tokens):
    return [token._.morphs for token in tokens]


def pipeline(model=None, lang="en", **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe(NAME, config={"method": "baseline", **config}).model = model
    return nlp


def learned_words(nlp):
    return dict(nlp.get_pipe(NAME).model._words.items())


def examples(nlp, *texts):
    return lambda: [Example.from_dict(nlp.make_doc(text), {}) for text in texts]


@pytest.fixture(scope="module")
def nlp(baseline):
    return pipeline(baseline)


@pytest.fixture
def blank():
    return pipeline(lang="xx")


def test_tokens_get_the_models_morphs(model):
    for token in pipeline(model, "xx")(TEXT + " e\u0301ß 😀 x-ray\n"):
        assert token._.morphs == model.segment(token.text)
        assert [token.text[start:end] for start, end in token._.morph_offsets] == token._.morphs
        assert len(token._.morph_categories) == len(token._.morphs)


def test_short_and_unprocessed_docs(nlp):
    assert morphs(nlp("")) == []
    assert morphs(nlp("walked")) == [["walk", "ed"]]
    assert morphs(nlp.make_doc("walked")) == [[]]


def test_two_pipelines_stay_apart_and_a_new_model_takes_over(nlp, baseline):
    other = pipeline(baseline, "xx")
    first = other("walked")
    other.get_pipe(NAME).model = baseline.with_overrides(protected=["walked"])
    assert morphs(other("walked")) == [["walked"]]
    assert morphs(first) == morphs(nlp("walked")) == [["walk", "ed"]]
    assert morphs(other(first)) == [["walked"]]


def test_no_model_says_how_to_get_one(blank, tmp_path):
    blank.to_disk(tmp_path)
    for each in [blank, spacy.load(tmp_path), blank.from_bytes(blank.to_bytes())]:
        with pytest.raises(sm.NotTrainedError, match=r"initialize.*model_path"):
            each("walked")


def test_wrong_settings_fail_at_once(blank, baseline_path):
    with pytest.raises(sm.OptionError, match="Did you mean 'seed'"):
        blank.add_pipe(NAME, "second", config={"options": {"sead": 1}})
    with pytest.raises(sm.InputError, match=r"spacy_morphs\.load"):
        blank.get_pipe(NAME).model = str(baseline_path)
    with pytest.raises(sm.OptionError, match="not both"):
        blank.get_pipe(NAME).initialize(model_path=baseline_path, wordfreq="en")


def test_initialize_learns_from_examples_in_the_pipelines_language():
    nlp = pipeline(lang="tr", options={"protected": ["evler"], "seed": 3})
    nlp.initialize(examples(nlp, "IŞIK evler.", "ışık 12"))
    assert learned_words(nlp) == {"ışık": 2, "evler": 1}
    assert nlp.get_pipe(NAME).model._options.seed == 3
    nlp.initialize(examples(nlp, "yeni"))
    assert learned_words(nlp) == {"yeni": 1}


def test_initialize_adds_up_a_corpus_and_a_word_list(blank, tmp_path):
    (tmp_path / "list").write_text("5 pää\n2 walk\n", "latin-1")
    blank.get_pipe(NAME).initialize(
        examples(blank, "unused"),
        nlp=blank,
        corpus=lambda nlp: ["walk", nlp.make_doc("talk"), *examples(nlp, "jump")()],
        word_list=tmp_path / "list",
        encoding="latin-1",
    )
    assert learned_words(blank) == {"pää": 5, "walk": 3, "talk": 1, "jump": 1}


def test_initialize_learns_from_wordfreq(blank):
    pytest.importorskip("wordfreq")
    blank.config["initialize"]["components"][NAME] = {"wordfreq": "vi"}
    blank.initialize()
    assert learned_words(blank)["người"] == sm.wordfreq_counts("vi")["người"]


def test_initialize_keeps_an_assigned_model(baseline):
    nlp = pipeline(baseline, "xx")
    nlp.initialize(examples(nlp, "other words"))
    assert nlp.get_pipe(NAME).model is baseline


def test_initialize_refuses_spacys_stand_in_and_sample(blank):
    with pytest.raises(sm.InputError, match="no text to learn from"):
        blank.initialize()
    blank.config["training"]["max_epochs"] = -1
    with pytest.raises(sm.InputError, match="only 100 examples"):
        blank.initialize(examples(blank, "walked"))


def test_a_saved_pipeline_holds_its_model(blank, baseline, tmp_path):
    baseline.save(tmp_path / "model")
    blank.config["initialize"]["components"][NAME] = {"model_path": str(tmp_path / "model")}
    blank.initialize()
    blank.to_disk(tmp_path / "pipeline")
    (tmp_path / "model").unlink()
    assert morphs(spacy.load(tmp_path / "pipeline")(TEXT)) == MORPHS
    assert morphs(pipeline(lang="xx").from_bytes(blank.to_bytes())(TEXT)) == MORPHS
    assert morphs(pickle.loads(pickle.dumps(blank))(TEXT)) == MORPHS

    [file] = (tmp_path / "pipeline" / NAME).iterdir()
    file.write_bytes(b"")
    with pytest.raises(sm.ModelFileError, match="incomplete"):
        spacy.load(tmp_path / "pipeline")


def test_morphs_travel_with_the_doc(nlp):
    doc = nlp(TEXT)
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    copies = [
        *DocBin().from_bytes(data).get_docs(spacy.Vocab()),
        Doc(spacy.Vocab()).from_bytes(doc.to_bytes()),
        pickle.loads(pickle.dumps(doc)),
        doc.copy(),
        *nlp.pipe([TEXT] * 4, n_process=2, batch_size=1),
    ]
    assert [morphs(copy) for copy in copies] == [MORPHS] * 8


def test_joined_and_sliced_docs(nlp):
    joined = Doc.from_docs([nlp(TEXT), nlp.make_doc("talked"), nlp(""), nlp("cups")])
    expected = [*MORPHS, [], ["cup", "s"]]
    assert morphs(joined) == expected
    for start in range(len(joined)):
        assert morphs(joined[start:].as_doc(copy_user_data=True)) == expected[start:]
    assert morphs(nlp(joined))[-2] == ["talk", "ed"]


def test_a_slice_does_not_answer_for_the_doc_joined_after_it(nlp):
    first = nlp("home greenteacup")[:1].as_doc(copy_user_data=True)
    assert morphs(Doc.from_docs([first, nlp("greenteacup")]))[1] == ["green", "tea", "cup"]
    other = pipeline(nlp.get_pipe(NAME).model.with_overrides(protected=["greentea"]), "xx")
    assert morphs(Doc.from_docs([first, other(nlp.make_doc("greentea"))]))[1] == ["greentea"]


@pytest.mark.parametrize("texts", [["walked home, cups"], ["walked", "home,", "cups"]])
def test_a_merged_token_has_the_morphs_of_its_parts(nlp, texts):
    doc = Doc.from_docs(list(nlp.pipe(texts)))
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:3])
    assert morphs(doc) == [["walk", "ed", " ", "home", ","], ["cup", "s"]]
    assert doc[0]._.morph_offsets == [(0, 4), (4, 6), (6, 7), (7, 11), (11, 12)]


def test_a_split_token_shares_out_its_morphs(nlp):
    doc = nlp("greenteacup jumped")
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[0], ["greent", "eacup"], heads=[(doc[0], 1), doc[1]])
    assert morphs(doc) == [["green", "t"], ["ea", "cup"], ["jump", "ed"]]


def test_answers_outlive_a_memory_zone(nlp):
    for _ in range(2):
        with nlp.memory_zone():
            assert morphs(nlp("teacuping")) == [["tea", "cup", "ing"]]
    assert morphs(nlp("teacuping")) == [["tea", "cup", "ing"]]


def test_matcher_finds_a_morph(nlp):
    matcher = Matcher(nlp.vocab)
    matcher.add("past", [[{"_": {"morphs": {"IS_SUPERSET": ["ed"]}}}]])
    assert [span.text for span in matcher(nlp(TEXT), as_spans=True)] == ["Walked", "jumped"]


@pytest.fixture
def config_path(blank, counts, tmp_path):
    """A config that reads one word from each of more documents than spaCy would sample."""
    DocBin(docs=map(blank.make_doc, list(counts)[:150])).to_disk(tmp_path / "corpus.spacy")
    config = blank.config
    config["paths"] |= dict.fromkeys(["train", "dev"], str(tmp_path / "corpus.spacy"))
    config["training"]["max_steps"] = 1
    config["initialize"]["components"][NAME] = {"corpus": "${corpora.train}"}
    config.to_disk(tmp_path / "config.cfg", interpolate=False)
    return tmp_path / "config.cfg"


def test_spacy_train(config_path, counts, tmp_path):
    train(config_path, tmp_path / "out")
    assert set(learned_words(spacy.load(tmp_path / "out/model-last"))) == set(list(counts)[:150])


def test_spacy_assemble_needs_no_import_of_ours(config_path, counts, tmp_path):
    command = [sys.executable, "-m", "spacy", "assemble", config_path, tmp_path / "out"]
    subprocess.run(command, check=True, cwd=tmp_path)
    assert set(learned_words(spacy.load(tmp_path / "out"))) == set(list(counts)[:150])


def test_initialize_learns_from_annotations_alone(tmp_path):
    (tmp_path / "labels.tsv").write_text("replay\tre play\n")
    nlp = spacy.blank("en")
    nlp.add_pipe("morph_segmenter").initialize(list, nlp=nlp, annotations=tmp_path / "labels.tsv")
    assert nlp("replay")[0]._.morphs == ["re", "play"]


def test_an_analyzer_can_be_the_model(analyzer):
    assert pipeline(analyzer).get_pipe(NAME).model is analyzer.segmenter
