import csv
import io
import json

import pytest

import spacy_morphs as sm
from planted_text import as_text, planted_text
from spacy_morphs.formats.tables import format_table

SENTENCES, _ = planted_text(2000)
TEXT = 'She said: "As adj1 as\tNew York!"\n\nnew\nyork, there  lived noun2'


@pytest.fixture(scope="module")
def con():
    return sm.train_constructions(SENTENCES)


@pytest.fixture(autouse=True)
def _saved(con, tmp_path):
    con.save(tmp_path / "con")


def test_training_gives_the_same_model_as_python(cli, con, tmp_path):
    result = cli("train", "constructions", "-", "-o", "new", stdin=as_text(SENTENCES).encode())
    assert f"Learned {len(con)} constructions".encode() in result.stderr
    assert (tmp_path / "new").read_bytes() == con.to_bytes()


def test_training_options_and_documents(cli, tmp_path):
    (tmp_path / "texts").mkdir()
    for i in range(4):
        (tmp_path / "texts" / str(i)).write_text(as_text(SENTENCES[i::4]))
    cli("train", "constructions", "texts", "-o", "a", "--fixed-expressions", "--min-count", 5)
    info = sm.load(tmp_path / "a").info()
    assert (info["documents"], info["with_slots"], info["options"]["min_count"]) == (4, 0, 5)
    cli("train", "constructions", "texts", "-o", "a", "--documents", "line", "--tokenized")
    assert sm.load(tmp_path / "a").info()["documents"] == len(SENTENCES)


def test_bad_input_gets_a_message_and_loses_nothing(cli, con, tmp_path, baseline_path):
    assert b"no words" in cli("train", "constructions", "-", "-o", "con", status=1).stderr
    assert (tmp_path / "con").read_bytes() == con.to_bytes()
    assert b"train constructions" in cli("find", baseline_path, status=1).stderr
    assert b"no construction" in cli("concordance", "con", "as _ is", status=1).stderr


def test_find_gives_a_line_for_each_line(cli, con):
    lines = cli("find", "con", stdin=TEXT.encode()).stdout.decode().splitlines()
    expected = [
        [match._replace(score=round(match.score, 3))._asdict() for match in con.find_text(line)]
        for line in TEXT.split("\n")
    ]
    assert list(map(json.loads, lines)) == expected
    assert [[match["text"] for match in line] for line in expected] == [
        ["As adj1 as", "New York"],
        [],
        [],
        ["there  lived noun2"],
    ]


def test_find_as_a_table(cli):
    output = cli("find", "con", "--format", "tsv", stdin=b"\nas\tadj1 as").stdout.decode()
    [row] = csv.DictReader(io.StringIO(output), delimiter="\t")
    assert (row["line"], row["text"], row["filler"]) == ("2", r"as\tadj1 as", "adj1")


def test_the_table(cli, con):
    output = cli("constructions", "con", "--slots", "--sort", "count", "--format", "csv").stdout
    rows = list(csv.DictReader(io.StringIO(output.decode())))
    expected = con.table("count", slots=True)
    assert [(row["pattern"], int(row["count"])) for row in rows] == [row[:2] for row in expected]
    assert rows[0]["fillers"].startswith("{} ({}), ".format(*expected[0].fillers[0]))
    lines = cli("constructions", "con", "--top", 2).stdout.decode().splitlines()
    assert len(lines) == 3 and lines[1].startswith(con.table()[0].pattern)


def test_concordance(cli):
    result = cli("concordance", "con", "as _ as", "--width", 13, stdin=TEXT.encode())
    assert result.stdout == b'      1    She said: "[As adj1 as] New York!"\n'


@pytest.mark.parametrize(("format", "delimiter"), [("csv", ","), ("tsv", "\t")])
def test_cells_stay_text(format, delimiter):
    row = ["=1+1", " @x", "-a", "a\tb\nc", 'say "a,b"', "\ud800", -1.5]
    text = "".join(format_table(list("abcdefg"), [[row]], format))
    [_, cells] = csv.reader(text.encode().decode().splitlines(), delimiter=delimiter)
    assert cells == ["'=1+1", "' @x", "'-a", r"a\tb\nc", 'say "a,b"', r"\ud800", "-1.5"]
