import json

import pytest
from typer.testing import CliRunner

import spacy_morphs as sm
from spacy_morphs import MorphsError
from spacy_morphs.cli.program import build_app
from spacy_morphs.evaluation.metrics import METRICS


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "gold": "walked\twalk:walk_V ed:+PAST\ntalked\ttalk:talk_V ed:+PAST\n",
        "good": "walked\twalk ed\ntalked\ttalk ed\nother\tother\n",
        "poor": "walked\twalk ed\ntalked\ttalked\n",
        "short": "walked\twalk ed\n",
        "misspelt": "walked\twalk ed\ntalked\ttalk d\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return lambda line: (
        CliRunner().invoke(build_app(), f"evaluate {line}", catch_exceptions=False).stdout
    )


def test_table(run):
    rows = [line.split() for line in run("gold poor --errors 5").splitlines()]
    assert ["bpr", "poor", "1.0000", "0.5000", "0.6667"] in rows
    assert rows[-1] == ["talked", "talk", "ed", "talked", "1.0000", "0.0000"]


def test_two_systems(run):
    line = "gold poor good -m bpr,emma -m comma-b0 --intervals --mapping --errors 1"
    report = json.loads(run(f"{line} --json"))
    results = {(result["metric"], result["system"]): result for result in report["results"]}
    assert len(results) == 6
    assert results["bpr", "poor"]["intervals"]["recall"] == [0, 1]
    assert results["emma", "good"]["mapping"] == {"walk": "walk_V", "talk": "talk_V", "ed": "+PAST"}
    assert report["comparisons"][0]["difference"] == pytest.approx(1 / 3)
    assert "+0.3333 [+0.0000, +1.0000]" in run(line)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("gold good short", "short: the gold word 'talked' is missing"),
        ("gold misspelt", "misspelt, line 2: the morphs 'talk d' do not spell"),
        ("gold misspelt --system-format labels", "cannot score misspelt by bpr"),
        ("gold good -m nonsense", "--metric must be one of"),
        ("gold good --mapping", "needs --metric emma"),
        ("gold good --samples 0", "samples must be"),
        ("absent good", "cannot read absent"),
    ],
)
def test_faults(run, line, message):
    with pytest.raises(MorphsError, match=message):
        run(line)


def test_help_lists_every_metric(run):
    text = "".join(run("analyses --help").split())
    assert [metric for metric in METRICS if metric not in text] == []


def test_help_lists_every_kind_of_evaluation(run):
    assert {"analyses", "vectors", "reaction-times", "GOLD"} <= set(run("--help").split())


def test_a_model_must_cut_words_or_carry_one_that_does(run, baseline):
    baseline.save("segmenter")
    sm.train_ngrams(["walked"], segmenter=baseline).save("morphs")
    sm.train_ngrams(["walked"]).save("words")
    assert run("gold morphs").split()[-3:] == run("gold segmenter").split()[-3:]
    with pytest.raises(MorphsError, match="words is a model of kind 'ngrams'"):
        run("gold words")
