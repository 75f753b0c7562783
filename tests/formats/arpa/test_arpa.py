"""ARPA export and import."""

import contextlib
import math
import re

import numpy as np
import pytest
from hypothesis import example, given, strategies as st

import spacy_morphs as sm
from ngram_twins import ArpaTwin, markov_text
from spacy_morphs.formats.arpa._reading import SectionReader
from spacy_morphs.formats.arpa._writing import LineWriter
from spacy_morphs.ngrams.tokens import new_vocabulary

TRAIN, TEST = markov_text(600), markov_text(40, 1)

# "a b </s>" is there without "b </s>", as pruning by other tools leaves it.
SMALL = """\\data\\
ngram 1=5
ngram 2=3
ngram 3=2

\\1-grams:
-0.5\tb\t-0.25
-99\t<s>\t-0.5
-1.5\t<unk>
-0.75\t</s>
-0.6\ta\t0.125

\\2-grams:
-0.2\ta b\t-0.1
-0.3\t<s> a\t-0.05
-0.4\tb a\t-0.3

\\3-grams:
-0.15\ta b </s>
-0.01\t<s> a b

\\end\\
"""


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    path = tmp_path_factory.mktemp("arpa") / "model.arpa"

    def read(text):
        path.write_bytes(text.encode())
        return sm.import_arpa(path)

    return read


@pytest.mark.parametrize(
    "options",
    [
        {"order": 1},
        {"order": 4},
        {"size": 500},
        {"size": 200, "cluster": True},
        {"size": 28, "cluster": True},
    ],
    ids=str,
)
def test_an_exported_file_scores_as_the_model_does(options, tmp_path):
    model, path = sm.train_ngrams(TRAIN, **options), tmp_path / "model.arpa"
    report = sm.export(model, path)
    twin, again = ArpaTwin(path.read_text("utf-8")), sm.import_arpa(path)
    assert report.entries == len(twin.log_probs) == len(again)
    for tokens in [*TEST, ["w1", "<unk>", "w2"], ["never", "w1", "seen"]]:
        assert twin.log_prob(tokens) == pytest.approx(model.log_prob(tokens), abs=1e-4)
        assert again.log_prob(tokens) == pytest.approx(model.log_prob(tokens), abs=1e-4)
    longer = [ngram for ngram in twin.log_probs if len(ngram) > 1]
    assert all(each[1:] in twin.log_probs and each[:-1] in twin.log_probs for each in longer)


def test_a_model_of_morphs_is_exported_as_its_units(baseline, tmp_path):
    model = sm.train_ngrams(["Walked home", "jumping pää"], segmenter=baseline, order=3)
    report = sm.export(model, tmp_path / "model.arpa.gz")
    assert "<w>" in report.notes[0]
    scores = sm.import_arpa(tmp_path / "model.arpa.gz").score([model.units("jumped home")])
    assert scores.cross_entropy == pytest.approx(model.score(["jumped home"]).cross_entropy, 1e-5)


def test_known_scores(imported):
    model = imported(SMALL)
    assert model.log_prob("a b") / math.log(10) == pytest.approx(-0.3 - 0.01 - 0.15)
    assert model.log_prob("x") / math.log(10) == pytest.approx(-0.5 - 1.5 - 0.75)
    assert (len(model), model.order, model.score(["x a"]).total.unknown_words) == (10, 3, 1)


@given(st.lists(st.sampled_from("abx"), max_size=8))
def test_an_imported_file_scores_by_the_rules_of_the_format(imported, tokens):
    model = sm.from_bytes(imported(SMALL).to_bytes())
    assert model.log_prob(tokens) == pytest.approx(ArpaTwin(SMALL).log_prob(tokens), abs=1e-5)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + SMALL.replace("\n", " \r\n"),
        "Made by another tool\n\n" + SMALL.replace("\t", "  "),
        SMALL.replace("\n\n", "\n").replace("=", "=   ").rstrip(),
        SMALL.replace("<unk>", "<UNK>").replace("-99", "-inf").replace("-0.5", "-5E-1"),
        SMALL.replace("a b </s>", "a b </s>\t-1"),
    ],
)
def test_other_ways_to_write_a_file(imported, text):
    sentences = ["a b", "b a b x a"]
    assert imported(text).score(sentences).total == imported(SMALL).score(sentences).total


def test_a_file_without_unk_makes_unknown_words_dear(imported):
    model = imported(SMALL.replace("-1.5\t<unk>\n", "").replace("1=5", "1=4"))
    assert model.log_prob("x") / math.log(10) == pytest.approx(-0.5 - 100 - 0.75)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("\\data\\", "data", 22, "not an ARPA file"),
        ("ngram 2=3", "ngram 3=3", 3, "expected ngram 2=COUNT"),
        ("ngram 2=3", "ngram 2=many", 3, "expected"),
        ("ngram 2=3", "ngram 2=999999999999", 18, "the header says 999,999,999,999"),
        ("\\2-grams:", "\\3-grams:", 13, "expected \\2-grams:"),
        ("-0.2\ta b\t-0.1", "-0.2\ta", 14, "2 word(s)"),
        ("-0.2\ta b\t-0.1", "-0.2\ta b a", 14, "'a' is not a number"),
        ("-0.2\t", "-0,2\t", 14, "'-0,2' is not a number"),
        ("-0.2\t", "nan\t", 14, "0 or less"),
        ("-0.2\t", "0.2\t", 14, "0 or less"),
        ("\t-0.1\n", "\tinf\n", 14, "out of range"),
        ("b a\t", "b c\t", 16, "'c' is not among the 1-grams"),
        ("b a\t", "a b\t", 16, "already given"),
        ("-0.4\tb a\t", "\n \n-0.4\ta b\t", 18, "already given"),
        ("<unk>", "b", 9, "already given"),
        ("a b </s>", "a a </s>", 19, "not a 2-gram"),
        ("\t</s>", "\tc", 11, "without </s>"),
        ("\\end\\\n", "\\end\\\n\\data\\\n", 23, "after \\end\\"),
    ],
)
def test_a_malformed_file_gives_its_line(imported, old, new, line, cause):
    with pytest.raises(sm.InputError, match=f"line {line}: .*{re.escape(cause)}"):
        imported(SMALL.replace(old, new))


def test_a_file_cut_anywhere_gives_its_last_line(imported):
    for size in range(len(SMALL) - 1):
        last = max(len(SMALL[:size].splitlines()), 1)
        with pytest.raises(sm.InputError, match=f"line {last}: "):
            imported(SMALL[:size])


@given(st.integers(0, len(SMALL)), st.integers(0, 8), st.text("\n\t\\-019.abe<>s/\0é", max_size=4))
def test_an_altered_file_is_refused_or_gives_a_model_that_loads(imported, at, cut, new):
    model = None
    with contextlib.suppress(sm.InputError):
        model = imported(SMALL[:at] + new + SMALL[at + cut :])
    assert model is None or math.isfinite(sm.from_bytes(model.to_bytes()).log_prob("a b x"))


def test_what_the_format_cannot_hold_is_refused(tmp_path):
    model = sm.train_ngrams([["New York"]])
    with pytest.raises(sm.InputError, match="New York"):
        sm.export(model, tmp_path / "model.arpa")
    with pytest.raises(sm.InputError, match="mixture"):
        sm.export(sm.interpolate([model], weights=[1]), tmp_path / "model.arpa")
    assert not list(tmp_path.iterdir())


def test_the_commands(cli, tmp_path):
    (tmp_path / "lm.txt").write_text(SMALL)
    cli("import", "lm.txt", "-o", "lm")
    cli("export", "lm", "-o", "again.arpa")
    assert ArpaTwin((tmp_path / "again.arpa").read_text()).__dict__ == ArpaTwin(SMALL).__dict__
    cut = cli("import", "-", "--format", "arpa", "-o", "lm", stdin=SMALL[:-7].encode(), status=1)
    assert b"line 20: the file is incomplete" in cut.stderr
    assert b"not apply" in cli("import", "lm.txt", "--smoothing", 1, "-o", "x", status=1).stderr


def test_a_long_sentence_is_scored_across_windows(tmp_path):
    model, tokens = (
        sm.train_ngrams(TRAIN, order=6),
        [token for each in TRAIN[:200] for token in each],
    )
    sm.export(model, tmp_path / "model.arpa")
    twin = ArpaTwin((tmp_path / "model.arpa").read_text())
    assert model.log_prob(tokens) == pytest.approx(twin.log_prob(tokens), abs=1e-3)


@given(st.lists(st.floats(-1e6, 1e6, width=32) | st.floats(-9, 0, width=32), min_size=1))
@example([-(10.0**power) * math.log(10) for power in range(-5, 5)])
def test_numbers_are_written_to_seven_digits(values):
    logs, nodes = np.array(values, np.float32), np.zeros(len(values), np.int32)
    written = [f"{value / math.log(10):.7g}" for value in logs.tolist()]
    expected = [f"{x}\tä\t{x}" if float(x) else f"{x}\tä" for x in written]
    writer = LineWriter("ä ".encode(), nodes, nodes, logs, logs)
    assert writer.lines(1, 0, len(values)).decode().splitlines() == expected


@given(st.from_regex(r"([0-9]{1,20}\.?|[0-9]{0,9}\.[0-9]{1,20})(e-?[0-9])?", fullmatch=True))
def test_numbers_are_read_as_python_reads_them(number):
    reader = SectionReader(new_vocabulary(), 1, 1, 1)
    reader.read(f"-{number} a -{number}\n", 0)
    expected = np.float32(max(-float(number) * math.log(10), -1e6))
    assert [column.item() for column in reader.take_arrays()[1:]] == [expected] * 2


@pytest.mark.parametrize("letter", "äя😀")
def test_a_file_of_many_blocks(imported, tmp_path, letter):
    words = [f"{letter * (i % 3 * 30)}{i}" for i in range(5000)]
    model = sm.train_ngrams([words], order=3)
    sm.export(model, tmp_path / "model.arpa")
    text = (tmp_path / "model.arpa").read_text("utf-8")
    assert ArpaTwin(text).log_prob(words[:99]) == pytest.approx(model.log_prob(words[:99]), 1e-5)
    assert imported(text).log_prob(words) == pytest.approx(model.log_prob(words), 1e-5)
    lines = text.split("\n")
    lines[-9] = "-1 0 3 never"
    with pytest.raises(sm.InputError, match=f"line {len(lines) - 8}: 'never' is not among"):
        imported("\r\n".join(lines))
