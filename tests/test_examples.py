import runpy
import sys
from pathlib import Path

import pytest

import spacy_morphs as sm
from parallel_text import TOPICS, parallel_text


@pytest.fixture
def run(analyzer, tmp_path, monkeypatch, capsys):
    """Runs an example in a folder that has these files, and the analyzer as `model`."""

    def run(name, *arguments, **files):
        monkeypatch.chdir(tmp_path)
        analyzer.save("model")
        for path, lines in files.items():
            Path(path).write_text("\n".join(lines) + "\n", "utf-8")
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        runpy.run_path(str(Path(__file__).parents[1] / "examples" / name), run_name="__main__")
        return capsys.readouterr().out.splitlines()

    return run


def test_search_finds_other_forms(run):
    documents = ["London stopped.", "", "A child carries it.", "Walks."]
    found = run("search.py", "model", "documents", "CARRYING", documents=documents)
    assert [line.split("\t")[1] for line in found] == ["A child carries it."]


def test_classification_gains_from_stems(run):
    rows = [f"{text},{i % TOPICS}" for i, text in enumerate(parallel_text()[0])]
    files = {"train": ["text,class", *rows[:64]], "test": ["text,class", *rows[64:]]}
    lines = run("classify.py", "model", "train", "test", **files)
    words, ours = (float(line.split()[1].rstrip("%")) for line in lines)
    assert ours > words + 10


@pytest.mark.parametrize("row", ["{label},{text}", "7;{text};{label}", "{label}\t{text}"])
def test_classification_honours_the_header(run, row):
    def table(row):
        rows = [row.format(text=t, label=i % TOPICS) for i, t in enumerate(parallel_text()[0])]
        header = row.format(text="Text", label="Label")
        return {"train": [header, *rows[:64]], "test": [header, *rows[64:]]}

    command = "classify.py", "model", "train", "test"
    assert run(*command, **table(row)) == run(*command, **table("{text},{label}"))


def test_a_prepared_corpus_joins_again(run):
    lines = [f"{text.capitalize()}." for text in parallel_text()[0]]
    run("prepare_corpus.py", "corpus", "330", "out", corpus=lines)
    marked, spoken, lexicon = (
        Path("out", f"{name}.txt").read_text("utf-8")
        for name in ("translation", "speech", "lexicon")
    )
    assert "@@ " in marked
    assert sm.join_text(marked).splitlines() == lines
    assert sm.join_text(spoken, "boundary").splitlines() == parallel_text()[0]
    assert {line.split()[0] for line in lexicon.splitlines()} == set(spoken.split()) - {"<w>"}
    assert sm.import_arpa("out/speech.arpa").score(spoken.splitlines()).total.unknown_words == 0


def test_a_prepared_corpus_keeps_its_lines_aligned(run):
    lines = [text.replace(" ", "\u2028", 1) for text in parallel_text()[0]]
    run("prepare_corpus.py", "corpus", "330", "out", corpus=lines)
    marked = Path("out", "translation.txt").read_text("utf-8")
    assert sm.join_text(marked).split("\n") == [*lines, ""]
