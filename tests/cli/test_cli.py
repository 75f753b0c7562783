"""The real program, run as a user runs it."""

import contextlib
import gzip
import json
import os
import random
import signal
import struct
import subprocess
from subprocess import PIPE

import pytest

import spacy_morphs as sm
from spacy_morphs.text.markers import MARKERS

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
TRAIN = ["train", "segmenter", "--method", "baseline"]


def test_training_gives_the_model_that_python_gives(cli, tmp_path, counts, model, method):
    listed = "".join(f"{count} {word}\n" for word, count in sorted(counts.items())).encode()
    result = cli("train", "segmenter", "-", "--method", method, "-o", "model", stdin=listed)
    assert (tmp_path / "model").read_bytes() == model.to_bytes()
    assert result.stdout == b""
    assert b"\r" not in result.stderr


def test_info_shows_how_a_model_was_trained_on_text(cli, tmp_path):
    (tmp_path / "text").write_text("We walked, and we talked.\n")
    cli(*TRAIN, "text", "-o", "model", "--seed", 7, "--unit", "lk", "--no-fold-case")
    facts = json.loads(cli("info", "-", "--json", stdin=(tmp_path / "model").read_bytes()).stdout)
    assert (facts["word_types"], facts["word_tokens"], facts["version"]) == (5, 5, sm.__version__)
    assert (facts["options"]["units"], facts["options"]["fold_case"]) == (["lk"], False)
    table = [line.split() for line in cli("info", "model").stdout.decode().splitlines()]
    assert ["seed", "7"] in table
    assert ["word", "types", "5"] in table


def test_one_line_out_for_each_line_in(cli, baseline_path):
    result = cli("segment", baseline_path, stdin=b"\xef\xbb\xbfcups\n\n#jumped\r\nhome")
    assert result.stdout == b"cup@@ s\n\n#@@ jump@@ ed\r\nhome"


@pytest.mark.parametrize("marker", MARKERS)
def test_join_undoes_segment_in_an_ascii_locale(cli, baseline, baseline_path, marker):
    text = " pääs  walked@@ a+ +b\t<w> @\\@ \r\n\n\0 jumped\rend"
    options = {"env": ASCII_LOCALE}
    marked = cli("segment", baseline_path, "--marker", marker, stdin=text.encode(), **options)
    assert marked.stdout.decode() == baseline.segment_text(text, marker)
    assert cli("join", "--marker", marker, stdin=marked.stdout, **options).stdout.decode() == text


@pytest.mark.parametrize(("named", "written"), [("latin-1", "latin-1"), ("utf_8_sig", "utf-8")])
def test_output_has_the_encoding_of_the_input(cli, named, written):
    result = cli("join", "--encoding", named, stdin="pää@@ s".encode(named))
    assert result.stdout == "pääs".encode(written)


def test_overrides_from_files(cli, tmp_path, baseline_path):
    (tmp_path / "fixed").write_text("jumped\tju mped\n")
    (tmp_path / "protected").write_text("walked\n")
    options = ["--fixed", "fixed", "--protected", "protected"]
    result = cli("segment", baseline_path, *options, stdin=b"jumped walked talked")
    assert result.stdout == b"ju@@ mped walked talk@@ ed"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*TRAIN, "empty", "-o", "model"], "no words"),
        ([*TRAIN, "absent", "-o", "model"], "cannot read absent"),
        ([*TRAIN, "latin", "-o", "model"], "latin, line 2"),
        ([*TRAIN, "text", "-o", "model", "--weighting", "ones"], "weighting must be"),
        ([*TRAIN, "text", "-o", "text"], "would overwrite"),
        (["segment", "model", "text"], "model is incomplete"),
        (["segment", "text", "model"], "text is not a spacy-morphs model"),
        (["join", "text", "--marker", "@@"], "marker must be one of"),
    ],
)
def test_a_fault_gets_one_line_and_changes_no_file(cli, tmp_path, baseline, arguments, message):
    half = baseline.to_bytes()[: len(baseline.to_bytes()) // 2]
    files = {"empty": b"", "latin": b"a\np\xe4\xe4", "text": b"We walked home.", "model": half}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    result = cli(*arguments, status=1)
    [line] = result.stderr.decode().splitlines()
    assert message in line
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files


def test_segment_does_not_import_spacy(cli, baseline_path):
    log = cli("segment", baseline_path, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.decode()
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "numpy" in imported
    assert not imported & {"spacy", "thinc", "scipy"}


def test_a_pipe_is_answered_line_by_line_until_it_closes(command, baseline_path):
    arguments = [*command, "segment", baseline_path]
    with subprocess.Popen(arguments, stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0) as process:
        process.stdin.write(b"walked\n")
        assert process.stdout.readline() == b"walk@@ ed\n"
        process.stdout.close()
        process.stdin.write(b"talked\n")
        process.stdin.close()
        assert process.stderr.read() == b""


def test_a_terminal_shows_progress_and_ctrl_c_loses_nothing(command, tmp_path):
    fcntl, termios = map(pytest.importorskip, ["fcntl", "termios"])
    rng = random.Random(0)
    words = ("".join(rng.choices("abcdefgh", k=30)) for _ in range(60_000))
    (tmp_path / "text").write_text(" ".join(words))
    (tmp_path / "model").write_text("earlier")
    screen, terminal = os.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    with subprocess.Popen(
        [*command, *TRAIN, "text", "-o", "model", "--force", "--tolerance", "0"],
        cwd=tmp_path,
        stderr=terminal,
        # A background job inherits an order to ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = b""
        while b"epoch 1" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        with contextlib.suppress(OSError):  # how Linux ends a terminal's output
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    assert b"%|" in shown
    assert b"Traceback" not in shown
    assert process.returncode == 130
    assert sorted(os.listdir(tmp_path)) == ["model", "text"]
    assert (tmp_path / "model").read_text() == "earlier"


def test_commands_import_only_what_they_use(cli, model, tmp_path):
    model.save(tmp_path / "model")
    for arguments, unused in [
        (["--help"], {"spacy", "numpy"}),
        (["segment", "model"], {"spacy", "scipy", "spacy_morphs.formats.tables"}),
    ]:
        report = cli(*arguments, stdin=b"walked", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
        imported = {line.split("|")[-1].strip() for line in report.decode().splitlines()}
        assert "typer" in imported
        assert not imported & unused


def test_an_analyzer_takes_text_options_and_shows_those_of_its_segmenter(cli, counts, tmp_path):
    (tmp_path / "words").write_text(" ".join(counts), "utf-8")
    cli("train", "analyzer", "words", "--no-fold-case", "--granularity", "1", "-o", "model")
    facts = json.loads(cli("info", "model", "--json").stdout)
    assert facts["segmenter"] == "consensus"
    assert (facts["options"]["fold_case"], facts["options"]["granularity"]) == (False, 1)


def test_a_pipeline_is_told_from_a_model(cli, tmp_path):
    (tmp_path / "config.cfg").touch()
    assert b"is a spaCy pipeline" in cli("info", ".", status=1).stderr


@pytest.mark.parametrize("name", ["docs.jsonl", "docs.NDJSON.gz"])
def test_json_lines_are_read_as_their_texts(cli, tmp_path, name):
    lines = b'{"id": "key", "text": "Caf\\u00e9 one\\ntwo"}\r\n\n{"text": "two"}'
    pack = gzip.compress if name.endswith("gz") else bytes
    (tmp_path / name).write_bytes(pack(lines))
    assert cli("count", name).stdout.decode() == "2\ttwo\n1\tCafé\n1\tone\n"
    assert list(sm.read_sentences(tmp_path / name)) == [["Café", "one"], ["two"], ["two"]]
    (tmp_path / name).write_bytes(pack(lines + b'\n{"body": "three"}'))
    assert b"line 4: expected a JSON object" in cli("count", name, status=1).stderr


def test_an_analyzer_stands_for_its_segmenter(cli, analyzer, tmp_path):
    segmenter = analyzer.segmenter
    assert sm.suggest(analyzer, 3) == sm.suggest(segmenter, 3)
    assert sm.train_ngrams(["walks"], segmenter=analyzer).segmenter is segmenter
    analyzer.save(tmp_path / "model")
    sm.export(segmenter, tmp_path / "expected.segm")
    cli("export", "model", "-o", "found.segm")
    assert (tmp_path / "found.segm").read_bytes() == (tmp_path / "expected.segm").read_bytes()
    (tmp_path / "text").write_text("walks")
    cli("apply", "model", "text", "-o", "out", "--marker", "both")
    assert (tmp_path / "out" / "text.seg").read_text() == "walk+ +s"


def test_a_command_is_the_same_with_and_without_options(cli, baseline_path):
    for file, status in [("missing", 1), (baseline_path, 1), (os.devnull, 0), (None, 0)]:
        plain = ["segment", baseline_path, *filter(None, [file])]
        first, second = (
            cli(*plain, *options, stdin=b"walked", status=status)
            for options in ([], ["--marker", "suffix"])
        )
        assert (first.stdout, first.stderr) == (second.stdout, second.stderr)
    for arguments in (["segment"], ["join", "one", "two"]):
        assert b"Usage:" in cli(*arguments, status=2).stderr
