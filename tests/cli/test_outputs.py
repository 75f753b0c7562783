"""No command loses a file, and none fails to write in silence."""

import os
import subprocess

import pytest
from xopen import xopen

import spacy_morphs as sm
from planted_text import as_text, planted_text
from spacy_morphs.cli import main

TEXT = as_text(planted_text(300)[0])
TRAINERS = ["segmenter --method baseline", "analyzer", "constructions", "classes", "ngrams"]
MAGIC = {".gz": b"\x1f\x8b", ".bz2": b"BZh", ".xz": b"\xfd7zXZ", ".zst": b"\x28\xb5\x2f\xfd"}


@pytest.fixture
def run(tmp_path, monkeypatch, baseline):
    """In this process, in a folder with two texts and some models. It returns any complaint."""
    monkeypatch.chdir(tmp_path)
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text(TEXT)
    baseline.save("model")
    sm.train_ngrams(TEXT.splitlines(), order=2).save("lm")
    sm.export(sm.load("lm"), "lm.arpa")

    def run(line):
        with pytest.raises(SystemExit) as stop:
            main(line.split())
        return stop.value.code or ""

    return run


@pytest.mark.parametrize(
    "line",
    [
        *(f"train {trainer} -o a.txt b.txt" for trainer in TRAINERS),
        "count -o a.txt b.txt",
        "report -o a.txt model",
        "import -o a.txt lm.arpa",
        "interpolate -o a.txt lm lm --weight 0.5 --weight 0.5",
    ],
)
def test_a_forgotten_output_name_costs_no_file(run, line, tmp_path):
    assert "would overwrite a.txt, which is not" in run(line)
    assert (tmp_path / "a.txt").read_text() == TEXT
    assert run(f"{line} --force") == ""
    assert (tmp_path / "a.txt").read_bytes() != TEXT.encode()
    assert run(line) == ""  # it is now an earlier result
    (tmp_path / "a.txt").write_bytes(b"")  # as mktemp leaves it
    assert run(line) == ""


@pytest.mark.parametrize("line", ["report -o lm model", "export -o lm model --to morfessor"])
def test_only_training_replaces_a_model(run, line):
    assert "would overwrite lm" in run(line)
    assert sm.load("lm").kind == "ngrams"


@pytest.mark.parametrize(
    "line",
    [
        "train segmenter a.txt --continue-from model -o model",
        "train analyzer a.txt --segmenter model -o model",
        "train ngrams a.txt --segmenter model -o link",
        "interpolate lm lm --weight 0.5 --weight 0.5 -o lm",
        "export model --to morfessor -o link",
        "count a.txt -o ./a.txt",
    ],
)
def test_no_command_replaces_its_input(run, line):
    os.symlink("model", "link")
    assert "would overwrite the input" in run(line)
    assert run(f"{line} --force") == ""


@pytest.mark.parametrize(
    "script",
    ["count - -o c.txt < c.txt", "count /dev/stdin -o c.txt < c.txt", "join c.txt >> c.txt"],
)
def test_standard_streams_count_as_inputs_and_outputs(command, script, tmp_path):
    (tmp_path / "c.txt").write_text("5\twalk\n4\ttalk\n")
    shell = ["sh", "-c", f'"$@" {script}', "sh", *command]
    result = subprocess.run(shell, cwd=tmp_path, capture_output=True, timeout=60)
    assert result.returncode == 1 and b"input" in result.stderr
    assert (tmp_path / "c.txt").read_text() == "5\twalk\n4\ttalk\n"


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    "script",
    [
        'ulimit -f 1; "$@" count a.txt > out',  # the first write is cut short, and gives no error
        'ulimit -f 1; "$@" train segmenter --help > out',
        '"$@" evaluate gold gold > /dev/full',
        '"$@" --version >&-',
        '"$@" count a.txt -o /dev/full',
    ],
)
def test_a_write_that_fails_is_an_error(command, script, unbuffered, tmp_path):
    if not os.path.exists("/dev/full"):
        pytest.skip("needs a device that is always full")
    (tmp_path / "a.txt").write_text(TEXT)
    (tmp_path / "gold").write_text("walked\twalk ed\n")
    env = os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"}
    shell = ["sh", "-c", script, "sh", *command]
    result = subprocess.run(shell, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("Error: cannot write") and result.stderr.count("\n") == 1


@pytest.mark.parametrize("suffix", MAGIC)
@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("count a.txt", "c.tsv"),
        ("report model", "r.html"),
        ("export lm", "e.arpa"),
        ("import lm.arpa", "i"),
        ("train classes a.txt", "m"),
    ],
)
def test_every_output_compresses_by_its_suffix(run, line, name, suffix, tmp_path):
    for output in (name, name + suffix, name + suffix):
        assert run(f"{line} -o {output}") == ""
    assert (tmp_path / (name + suffix)).read_bytes().startswith(MAGIC[suffix])
    with xopen(name + suffix, "rb") as file:
        assert file.read() == (tmp_path / name).read_bytes()


def test_a_compression_that_we_cannot_write_is_refused(run):
    assert "compress with .gz" in run("count a.txt -o c.zip")


def test_a_model_opens_whatever_its_name_and_compression(baseline, tmp_path):
    data = baseline.to_bytes()
    (tmp_path / "plain.gz").write_bytes(data)
    baseline.save(packed := tmp_path / "packed.GZ")
    assert sm.load(tmp_path / "plain.gz").to_bytes() == sm.load(packed).to_bytes() == data
    packed.write_bytes(packed.read_bytes()[:-20])
    with pytest.raises(sm.ModelFileError, match="incomplete"):
        sm.load(packed)


def test_numbered_sentences_are_not_taken_for_earlier_counts(cli, tmp_path):
    verses = "1\tThe cat sat.\n2\tThe dog did not.\n"
    (tmp_path / "verses").write_text(verses)
    result = cli("count", "-", "-o", "verses", stdin=b"She walked home.", status=1)
    assert b"not a list of counts" in result.stderr
    assert (tmp_path / "verses").read_text() == verses
