"""The shipped configs, through spaCy's real commands."""

import json
import os
import pickle
import random
import shutil
import site
import subprocess
import sys
import venv
from importlib.metadata import distribution

import pytest
import spacy
from spacy.cli import app
from spacy.tokens import Doc, DocBin
from typer.testing import CliRunner

import spacy_morphs as sm
from spacy_morphs.cli.program import build_app

UNSUPERVISED = {
    "segmenter": lambda doc: doc[0]._.morphs == ["walk", "ed"],
    "allomorphs": lambda doc: doc[0]._.stem == "walk",
    "constructions": lambda doc: "new york" in [span.label_ for span in doc._.constructions],
    "full": lambda doc: doc[0]._.stem == "walk" and len(doc._.constructions) == 1,
    "morph-tokenizer": lambda doc: [token.text for token in doc[:2]] == ["walk", "ed"],
    "surprisal": lambda doc: doc[0]._.surprisal > 0,
}
TEXT = "walked new york"
MORPH_TOKENIZER = "spacy_morphs.MorphTokenizer.v1"


def run(*arguments):
    """In this process, which saves importing spaCy each time."""
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def config(name, folder):
    path = folder / f"{name}.cfg"
    path.write_bytes(CliRunner().invoke(build_app(), ["config", name]).stdout_bytes)
    return path


@pytest.fixture(scope="module")
def data(counts, tmp_path_factory):
    folder, rng, vocab = tmp_path_factory.mktemp("data"), random.Random(0), spacy.blank("en").vocab
    words = [word for word, count in counts.items() for _ in range(min(count, 3) + 1)]
    rng.shuffle(words)
    docs = []
    for i in range(0, len(words), 10):
        line = words[i : i + 10]
        if i % 30 == 0:
            line[(at := rng.randrange(len(line))) : at] = ["new", "york"]
        tags = ["VERB" if word.endswith(("ed", "ing")) else "NOUN" for word in line]
        lemmas = [word.removesuffix("ed").removesuffix("ing") for word in line]
        spaces = [True] * (len(line) - 1) + [False]
        docs.append(Doc(vocab, line, spaces, tags=tags, pos=tags, lemmas=lemmas))
    DocBin(docs=docs).to_disk(folder / "raw.spacy")
    (folder / "raw.txt").write_text("".join(f"{doc.text}\n" for doc in docs), "utf-8")
    (folder / "raw.jsonl").write_text("".join(json.dumps({"text": d.text}) + "\n" for d in docs))
    (folder / "gold.tsv").write_text("walked\twalk ed\njumping\tjump ing\n")
    return folder


@pytest.fixture(scope="module")
def tagger(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tagger")
    train = shutil.copy(data / "raw.spacy", folder / "train.spacy")
    paths = ["--paths.train", train, "--paths.dev", train, "--nlp.lang", "en"]
    steps = ["--training.max_steps", 30, "--training.eval_frequency", 30]
    run("train", config("tagger", folder), "-o", folder, *paths, *steps)
    train.unlink()
    return folder / "model-last"


def evaluate(model, data, folder):
    run("evaluate", model, data / "raw.spacy", "-o", folder / "scores.json")
    return json.loads((folder / "scores.json").read_text())


@pytest.mark.parametrize("name", UNSUPERVISED)
def test_each_config_trains_assembles_and_evaluates(name, data, tmp_path):
    path, lang = config(name, tmp_path), ["--nlp.lang", "en"]
    run("train", path, "-o", tmp_path, "--paths.raw", data / "raw.jsonl", *lang)
    run("assemble", path, tmp_path / "assembled", "--paths.raw", data / "raw.txt", *lang)
    for folder in ("model-last", "assembled"):
        doc = spacy.load(tmp_path / folder)(TEXT)
        assert doc.text == TEXT and UNSUPERVISED[name](doc)
    assert evaluate(tmp_path / "model-last", data, tmp_path)["token_acc"] > 0


def test_scores_reach_the_table_and_evaluate(data, tmp_path):
    paths = ["--paths.raw", data / "raw.spacy", "--paths.gold", data / "gold.tsv"]
    table = run("train", config("full", tmp_path), "-o", tmp_path, *paths)
    assert "STEM_F" in table
    scores = evaluate(tmp_path / "model-last", data, tmp_path)
    assert scores["morph_boundary_f"] == 1
    assert 0.2 < scores["stem_f"] < 1
    assert 0.05 < scores["construction_coverage"] < 0.5


@pytest.mark.parametrize("name", UNSUPERVISED)
def test_nothing_learns_from_the_dummy_document(name, tmp_path):
    with pytest.raises(sm.InputError, match=r"Set raw, .* under \[initialize"):
        run("assemble", config(name, tmp_path), tmp_path / "out")


def test_a_word_list_is_enough(counts, tmp_path):
    (words := tmp_path / "words").write_text(
        "".join(f"{n} {w}\n" for w, n in counts.items()), "utf-8"
    )
    run("assemble", config("segmenter", tmp_path), tmp_path / "out", "--paths.word_list", words)
    assert spacy.load(tmp_path / "out")(TEXT)[0]._.morphs == ["walk", "ed"]


def test_the_tagger_learns_and_holds_its_morphs(tagger, data, tmp_path):
    assert evaluate(tagger, data, tmp_path)["tag_acc"] > 0.95
    docs = list(spacy.load(tagger).pipe(["", "blorked blorks"]))
    assert [[token.tag_ for token in doc] for doc in docs] == [[], ["VERB", "NOUN"]]


def test_our_components_join_a_sourced_pipeline(tagger, data, tmp_path):
    path = config("full", tmp_path)
    settings = spacy.util.load_config(path)
    settings["nlp"]["pipeline"][:0] = ["tok2vec", "tagger"]
    settings["components"] |= {name: {"source": str(tagger)} for name in ("tok2vec", "tagger")}
    settings.to_disk(path, interpolate=False)
    run("assemble", path, tmp_path / "out", "--paths.raw", data / "raw.txt", "--nlp.lang", "en")
    doc = spacy.load(tmp_path / "out")(TEXT)
    assert doc[0].tag_ == "VERB" and UNSUPERVISED["full"](doc)


def test_a_package_loads_by_name_without_its_training_files(data, tmp_path):
    (work := tmp_path / "work").mkdir()
    raw = shutil.copy(data / "raw.txt", work)
    run("assemble", config("full", work), work / "out", "--paths.raw", raw, "--nlp.lang", "en")
    run("package", work / "out", work, "--name", "morphs_test", "--build", "wheel")
    (wheel,) = work.glob("*/dist/*.whl")
    venv.create(tmp_path / "venv")
    python = tmp_path / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pip = [sys.executable, "-m", "pip", "--python", python, "install", "--no-index", "--no-deps"]
    subprocess.run([*pip, wheel], check=True)
    shutil.rmtree(work)
    # The new environment borrows spaCy and this library, to save a download and a build.
    code = (
        f"import site; [*map(site.addsitedir, {site.getsitepackages()!r})]; import spacy;"
        f"print(spacy.load('en_morphs_test')({TEXT!r})[0]._.morphs)"
    )
    found = subprocess.check_output([python, "-c", code], cwd=tmp_path, text=True)
    assert found.strip() == "['walk', 'ed']"


def test_spacy_runs_our_commands(tmp_path):
    def morphs(*arguments):
        command = [sys.executable, "-m", "spacy", "morphs", *arguments]
        return subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)

    assert morphs("config").stdout.split() == sorted([*UNSUPERVISED, "tagger"])
    refused = morphs("config", "ful")
    assert refused.returncode == 1 and refused.stderr.startswith("Error: ")


def test_the_tagger_can_be_pickled(tagger):
    nlp = spacy.load(tagger)
    assert (pickle.loads(pickle.dumps(nlp))(TEXT).tensor == nlp(TEXT).tensor).all()


def test_spans_and_surprisal_survive_joining_many_documents(data):
    nlp = spacy.blank("en")
    for name in ("construction_detector", "morph_surprisal"):
        nlp.add_pipe(name, config={"extension_prefix": "my_"}).initialize(
            nlp=nlp, raw=data / "raw.txt"
        )
    docs = list(nlp.pipe([TEXT, "new york talks", "home"] * 10))
    joined = Doc.from_docs(docs)
    bits = [token._.my_surprisal for doc in docs for token in doc]
    assert [token._.my_surprisal for token in joined] == list(joined._.my_surprisals) == bits
    scores = [span._.my_construction_score for span in joined._.my_constructions]
    assert len(scores) == 20 and min(scores) > 0


@pytest.mark.parametrize("name", [*UNSUPERVISED, "tagger"])
def test_each_config_passes_spacys_own_check(name, data, tmp_path):
    paths = ["--paths.train", data / "raw.spacy", "--paths.dev", data / "raw.spacy"]
    needed = paths * (name == "tagger")
    assert "Config is valid" in run("debug", "config", config(name, tmp_path), *needed)


@pytest.mark.parametrize("name", ["morph-tokenizer", "constructions"])
def test_a_language_keeps_its_own_tokenizer_and_its_settings(name, tmp_path):
    (tmp_path / "raw").write_text("我们去北京看书。\n他们在北京吃饭。\n" * 20, "utf-8")
    settings = ["--paths.raw", tmp_path / "raw", "--nlp.lang", "zh"]
    run("assemble", config(name, tmp_path), tmp_path / "out", *settings)
    assert [token.text for token in spacy.load(tmp_path / "out")("去北京")] == list("去北京")


def test_the_word_tokenizer_is_initialized_with_its_settings(baseline_path):
    nlp = spacy.blank("zh", config={"nlp": {"tokenizer": {"@tokenizers": MORPH_TOKENIZER}}})
    nlp.config["initialize"]["tokenizer"] |= {"model_path": str(baseline_path), "pkuseg_model": "a"}
    seen = []
    nlp.tokenizer.word_tokenizer.initialize = lambda _, nlp, pkuseg_model: seen.append(pkuseg_model)
    nlp.initialize()
    assert seen == ["a"]


def test_a_trained_tagger_keeps_its_labels_and_not_its_text(tagger):
    strings = json.loads((tagger / "vocab" / "strings.json").read_text("utf-8"))
    assert "jumping" not in strings and "walk" not in strings
    token = spacy.load(tagger)("jumping")[0]
    assert (token.tag_, token.pos_) == ("VERB", "VERB")


def test_spacy_finds_the_source_of_everything_that_we_register():
    points = [p for p in distribution("spacy-morphs").entry_points if p.group.startswith("spacy_")]
    assert len(points) > 10
    for point in points:
        found = spacy.registry.find(point.group.removeprefix("spacy_"), point.name)
        assert found["module"].startswith("spacy_morphs") and found["line_no"]
