import json
import math
import pickle
import random

import numpy as np
import pytest
from sklearn.cross_decomposition import CCA

import spacy_morphs as sm
from parallel_text import parallel_text
from spacy_morphs.evaluation.extrinsic.correlation import correlate, fit_cca

FIRST, SECOND = parallel_text()
SMALL = ["a b b", "a c", "a b d d d", "a e c"]


def test_cca_agrees_with_scikit_learn_on_new_rows():
    rng = np.random.default_rng(0)
    shared = rng.normal(size=(600, 3)) * [3, 1, 0.4]
    x, y = (shared @ rng.normal(size=(3, n)) + rng.normal(size=(600, n)) + 5 for n in (6, 4))
    to_x, to_y = fit_cca(x[:400], y[:400], regularization=0)
    peer = CCA(4, max_iter=5000, tol=1e-14).fit(x[:400], y[:400])
    their_x, their_y = peer.transform(x[400:], y[400:])
    expected = [np.corrcoef(a, b)[0, 1] for a, b in zip(their_x.T, their_y.T, strict=True)]
    assert correlate(x[400:] @ to_x, y[400:] @ to_y) == pytest.approx(expected, abs=1e-4)
    assert abs(correlate(x[400:] @ to_x, their_x)) == pytest.approx(1, abs=1e-4)


def test_global_weights():
    idf = sm.train_vectors(SMALL, str.split, dimensions=2)
    assert idf.weights == pytest.approx(np.log([1, 2, 2, 4, 4]))
    entropy = sm.train_vectors(SMALL, str.split, dimensions=2, weighting="entropy")
    b = 1 + (2 / 3 * math.log(2 / 3) + 1 / 3 * math.log(1 / 3)) / math.log(4)
    assert entropy.weights == pytest.approx([0, b, 0.5, 1, 1])


def test_vectors_are_those_of_a_dense_svd():
    space = pickle.loads(pickle.dumps(sm.train_vectors(SMALL, sm.TextUnits(), dimensions=3)))
    counts = [[text.count(unit) for unit in "abcde"] for text in SMALL]
    weighted = np.log1p(counts) * space.weights
    left, strengths, _ = np.linalg.svd(weighted / np.linalg.norm(weighted, axis=1)[:, None])
    expected = left[:, :3] * strengths[:3]
    expected /= np.linalg.norm(expected, axis=1)[:, None]
    vectors = space.transform(SMALL)
    assert vectors @ vectors.T == pytest.approx(expected @ expected.T)
    assert not space.transform(["", "unknown", "a"]).any()
    assert space.transform([]).shape == (0, 3)


@pytest.mark.parametrize("weighting", ["idf", "entropy"])
def test_stems_beat_words_and_shuffled_pairs_score_near_zero(analyzer, weighting):
    def score(units, second=SECOND):
        units = sm.TextUnits(analyzer, units)
        return sm.evaluate_vectors(FIRST, second, units, units, dimensions=10, weighting=weighting)

    stems = score("stems")
    assert 9 < stems.total <= 10
    assert stems.estimate(score("words"), samples=100).interval.low > 0
    shuffled = score("stems", random.Random(0).sample(SECOND, len(SECOND)))
    # Chance gives each of 10 correlations over 300 rows a standard deviation of 0.06.
    assert abs(shuffled.total) < 0.5


def test_a_corpus_of_its_own_trains_the_vectors():
    def total(**corpus):
        return sm.evaluate_vectors(
            FIRST, SECOND, str.split, str.split, dimensions=4, **corpus
        ).total

    assert total(first_corpus=iter(SECOND)) != total()
    with pytest.raises(sm.InputError, match="never vary"):
        total(first_corpus=["a b", "c", "d e", "f", "g a", "h"])


def test_faults_are_named():
    def score(first, second, **options):
        return lambda: sm.evaluate_vectors(first, second, str.split, str.split, **options)

    for call, message in [
        (score(FIRST, SECOND[1:]), "300 and 299"),
        (score(FIRST[:51], SECOND[:51]), "51 pairs are too few.* at least 52"),
        (score(FIRST, SECOND, folds=1), "folds"),
        (score(FIRST, SECOND, weighting="tf"), "weighting"),
        (score(FIRST, SECOND, regularization=-1), "regularization"),
        (score("a.txt", "b.txt"), "list of strings"),
        (lambda: sm.train_vectors(SMALL, str.split), "more than 100 documents"),
        (lambda: sm.train_vectors(SMALL, "stems"), "TextUnits"),
        (lambda: sm.train_vectors(["a b c"] * 9, str.split, dimensions=2), "all alike"),
        (lambda: sm.train_vectors(["a b c", "d e"] * 9, str.split, dimensions=3), "only 2 of 3"),
        (lambda: fit_cca(np.eye(4), np.eye(4)), "too few"),
    ]:
        with pytest.raises(sm.MorphsError, match=message):
            call()


def test_command(cli, tmp_path, analyzer):
    analyzer.save(tmp_path / "model")
    for name, lines in ("a", [*FIRST, "", "x"]), ("b", [*SECOND, "y", ""]), ("short", FIRST):
        (tmp_path / name).write_text("\n".join(lines) + "\n", "utf-8")
    arguments = ["evaluate", "vectors", "a", "b", "--second-model", "model", "--samples", 20]
    report = json.loads(cli(*arguments, "--json").stdout)
    totals = {result["units"]: result["total"] for result in report["results"]}
    assert list(totals) == ["words", "morphs", "stems", "stems+morphs"]
    expected = sm.evaluate_vectors(FIRST, SECOND, sm.TextUnits(), sm.TextUnits(analyzer, "stems"))
    assert totals["stems"] == pytest.approx(expected.total)
    assert f"{expected.total:.4f} [" in cli(*arguments, "--units", "stems").stdout.decode()
    error = cli("evaluate", "vectors", "a", "short", status=1).stderr
    assert b"a has 302 lines and short has 300" in error


def test_a_dimension_that_agrees_with_nothing_does_not_depend_on_rounding():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(50, 2))
    unrelated = np.linalg.svd(np.column_stack([x, np.ones(50)]))[0][:, -1]
    y = np.column_stack([x[:, 0], unrelated])
    for projection in fit_cca(x, y):
        assert projection[:, 0].any() and not projection[:, 1].any()
