import json
import math

import numpy as np
import pytest
from scipy.stats import pearsonr

import spacy_morphs as sm


@pytest.fixture(scope="module")
def times(counts, baseline):
    rng = np.random.default_rng(0)
    return {
        word: 400 * math.exp(0.02 * baseline.nbest(word, 1)[0].cost + rng.normal(0, 0.02))
        for word in list(counts)[:300]
    }


def test_correlations_are_pearsons(times, counts, baseline):
    listed = sm.train_ngrams(list(counts), units="letters", order=3)
    letters = sm.train_ngrams(zip(counts, reversed(counts), strict=True), units="letters", order=3)
    models = {"morphs": baseline, "letters": letters, "listed": listed}
    upper = {word.upper(): count for word, count in counts.items()}
    results = sm.evaluate_reaction_times(times, models, upper)
    predictors = {
        "length": [len(word) for word in times],
        "log frequency": [math.log1p(counts[word]) for word in times],
        "morphs": [baseline.nbest(word, 1)[0].cost for word in times],
        "letters": letters.word_surprisals(times),
        "listed": [-listed.log_prob([word]) for word in times],
    }
    observed = np.log(list(times.values()))
    assert [row.predictor for row in results] == list(predictors)
    for row in results:
        assert row.r == pytest.approx(pearsonr(predictors[row.predictor], observed)[0])
        assert row.interval.low < row.r < row.interval.high
    precision = np.linalg.inv(np.cov([observed, *list(predictors.values())[:3]]))
    partial = -precision[0, 3] / math.sqrt(precision[0, 0] * precision[3, 3])
    assert [row.partial for row in results[:3]] == [None, None, pytest.approx(partial)]


def test_only_models_of_word_probability_are_taken(times, model):
    if model.method == "consensus":
        with pytest.raises(sm.OptionError, match="no probability"):
            sm.evaluate_reaction_times(times, model)
    else:
        assert sm.evaluate_reaction_times(times, model, samples=10)[-1].r > 0.2


def test_unusable_times(times):
    for given, message in [
        ({"a": 500}, "10 words"),
        (dict.fromkeys(times, 500), "same time"),
        (times | {"a": -0.3}, "log_times=False"),
        (times | {"a": math.nan}, "numbers"),
        ([500], "must map"),
    ]:
        with pytest.raises(sm.InputError, match=message):
            sm.evaluate_reaction_times(given)


@pytest.mark.parametrize(
    "text",
    [
        "null 500.5\ncat  600\n",
        "500.5\tnull\n600\tcat\n",
        "500.5\tnull\n600\tcat\nNA\taas\n",
        "spelling,rt.sd,rt\nnull,80,500.5\ncat,90,600\n",
        "\ufeffTitle;\r\nsana;aika\r\n\r\nnull;500,5\r\ncat;600\r\n;\r\n",
        'id,"Word",accuracy,mean_RT\n1,null,1,500.5\n2,aas,0,NA\n3,cat,1,550\n4,cat,1,650\n',
    ],
)
def test_tables_as_people_save_them(tmp_path, text):
    (tmp_path / "times").write_bytes(text.encode())
    assert sm.read_reaction_times(tmp_path / "times") == {"null": 500.5, "cat": 600}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("cat\ndog\n", "line 1: expected a column"),
        ("word,rt\n", "no times"),
        ("word,rt\ncat,fast\n", "line 2: 'fast' is not a time"),
        ("word;rt\ncat;1,234\n", "line 2: '1,234' is not a time"),
        ("word,rt\ncat,1,2\n", "line 2: expected 2 columns"),
        ("word,a,b\ncat,1,2\n", "--time-column"),
        ("word,start_time,response_time\ncat,1,2\n", "--time-column"),
        ("rt,accuracy\n500,1\n", "numbers where the words"),
        ("cat,1,2\n", "need a header"),
    ],
)
def test_faulty_tables(tmp_path, text, message):
    (tmp_path / "times").write_text(text)
    with pytest.raises(sm.MorphsError, match=message):
        sm.read_reaction_times(tmp_path / "times")


def test_command(cli, tmp_path, times, counts, baseline, baseline_path):
    rows = "".join(f"{word},1,{time}\n" for word, time in times.items())
    (tmp_path / "times").write_text("word,rt,slow\n" + rows, "utf-8")
    (tmp_path / "counts").write_text("".join(f"{n} {w}\n" for w, n in counts.items()), "utf-8")
    arguments = ["evaluate", "reaction-times", "times", baseline_path, "--time-column", "slow"]
    expected = [row.r for row in sm.evaluate_reaction_times(times, baseline, counts, samples=1)]
    report = json.loads(cli(*arguments, "--counts", "counts", "--json").stdout)
    assert [row["r"] for row in report["results"]] == pytest.approx(expected)
    assert f"{expected[-1]:+.4f} [" in cli(*arguments).stdout.decode()


def test_the_times_are_told_from_their_statistics(tmp_path):
    (tmp_path / "times").write_text("string,blp.rt.zscore,blp.rt\nwalk,0.5,600\n")
    assert sm.read_reaction_times(tmp_path / "times") == {"walk": 600}
