import random
import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from statistics import mean
from types import SimpleNamespace

import pytest
from morphoeval.__main__ import main as morphoeval_main

from spacy_morphs import MorphsError
from spacy_morphs.annotations import Annotations, format_annotations
from spacy_morphs.evaluation.metrics import METRICS, evaluate
from spacy_morphs.evaluation.uncertainty import bootstrap, compare

MORPHOEVAL_METRICS = ["bpr", "bpr-s", "emma-2", "comma-b0", "comma-b1", "comma-s0", "comma-s1"]


def random_analyses(seed, n_words, letters="abcd", longest=7, most_alternatives=3):
    """Gold and predicted cuts of the same words; the predictions are in another order."""
    rng = random.Random(seed)
    words = sorted(
        {"".join(rng.choices(letters, k=rng.randint(1, longest))) for _ in range(n_words)}
    )

    def cut(word):
        return tuple("".join(letter + " " * (rng.random() < 0.4) for letter in word).split())

    def analyse():
        rng.shuffle(words)
        return {
            word: [list(m) for m in dict.fromkeys(cut(word) for _ in range(count))]
            for word in words
            for count in [rng.choice([1, 1, rng.randint(1, most_alternatives)])]
        }

    return analyse(), analyse()


def both(score):
    return score.precision, score.recall


@pytest.mark.parametrize("metric", MORPHOEVAL_METRICS)
@pytest.mark.parametrize(("seed", "beta"), [(0, 1.0), (1, 0.5), (2, 2.0)])
def test_scores_equal_morphoevals(metric, seed, beta, tmp_path, monkeypatch, capsys):
    gold, predicted = random_analyses(seed, 40 if metric.startswith("comma-s") else 400)
    paths = tmp_path / "gold", tmp_path / "predicted"
    for path, analyses in zip(paths, (gold, predicted), strict=True):
        path.write_text(format_annotations(analyses))
    monkeypatch.setattr(sys, "argv", ["", "-m", metric, "--beta", str(beta), *map(str, paths)])
    morphoeval_main()
    printed = dict(re.findall(r"(precision|recall|score): ([\d.]+)", capsys.readouterr().out))
    score = evaluate(gold, predicted, metric, beta)
    expected = [float(printed[name]) for name in ("precision", "recall", "score")]
    assert [*both(score), score.f_score] == pytest.approx(expected, abs=1e-4)  # it prints 4 digits


def shared(first, second):
    return sum(min(first.count(morph), second.count(morph)) for morph in set(first))


def slow_mc_side(sampled, other):
    def mean_of(values):
        values = [value for value in values if value is not None]
        return mean(values) if values else None

    def pair_score(word, morphs, partner):
        claimed = max(shared(morphs, theirs) for theirs in sampled[partner])
        confirmed = max(shared(a, b) for a, b in product(other[word], other[partner]))
        return min(claimed, confirmed) / claimed

    def partners(word, morph):
        return [w for w in sampled if w != word and any(morph in a for a in sampled[w])]

    return mean_of(
        mean_of(
            mean_of(mean_of(pair_score(word, morphs, w) for w in partners(word, m)) for m in morphs)
            for morphs in sampled[word]
        )
        for word in sampled
    )


@pytest.mark.parametrize(("seed", "n_words"), [(0, 30), (1, 30), (2, 300)])
def test_mc_equals_enumeration(seed, n_words):
    gold, predicted = random_analyses(seed, n_words)
    expected = slow_mc_side(predicted, gold), slow_mc_side(gold, predicted)
    assert both(evaluate(gold, predicted, "mc")) == pytest.approx(expected)


def slow_emma_word(gold, predicted, mapping):
    """Precision and recall under each matching of alternatives that has the best F-score."""
    outcomes = []
    for order in permutations(range(max(len(gold), len(predicted)))):
        f_score = precision = recall = 0
        for right, index in zip(gold, order, strict=False):
            if index < len(predicted):
                guess = [mapping.get(morph) for morph in predicted[index]]
                hits = Fraction(shared(right, guess))
                f_score += 2 * hits / (len(right) + len(guess))
                precision += hits / len(guess) / len(predicted)
                recall += hits / len(right) / len(gold)
        outcomes.append((f_score, precision, recall))
    return [outcome[1:] for outcome in outcomes if outcome[0] == max(outcomes)[0]]


def slow_best_weight(weights, sources, taken=frozenset()):
    if not sources:
        return 0
    options = [
        weight + slow_best_weight(weights, sources[1:], taken | {target})
        for (source, target), weight in weights.items()
        if source == sources[0] and target not in taken
    ]
    return max([slow_best_weight(weights, sources[1:], taken), *options])


@pytest.mark.parametrize("seed", range(15))
def test_emma_equals_enumeration(seed):
    gold, predicted = random_analyses(seed, 7, letters="ab", longest=4)
    weights = Counter()
    for word in gold:
        for right, guess in product(gold[word], predicted[word]):
            for edge in product(set(guess), set(right)):
                weights[edge] += Fraction(1, len(gold[word]) * len(predicted[word]))
    score = evaluate(gold, predicted, "emma")
    assert len(set(score.mapping.values())) == len(score.mapping)
    best = slow_best_weight(weights, sorted({source for source, _ in weights}))
    assert sum(weights[edge] for edge in score.mapping.items()) == best
    by_word = [slow_emma_word(gold[word], predicted[word], score.mapping) for word in gold]
    allowed = [tuple(map(mean, zip(*choice, strict=True))) for choice in product(*by_word)]
    assert any(both(score) == pytest.approx(tuple(map(float, pair))) for pair in allowed)


def test_emma_2_as_published_compares_morphemes():
    gold = {"1": ["A"], "2": ["A"], "3": ["B", "C"], "4": ["B"], "5": ["B"]}
    predicted = {"1": ["x"], "2": ["x"], "3": ["x", "y"], "4": ["z"], "5": ["z"]}
    # In word 3, x maps to A, which is absent; and B maps to z, which is absent.
    assert both(evaluate(gold, predicted, "emma-2-thesis")) == pytest.approx((0.9, 0.9))
    assert both(evaluate(gold, predicted, "emma-2")) == (1, 1)


# morphoeval's EMMA-2 can map a morph to a neighbour that a word repeats, and so fall short.
@pytest.mark.parametrize("metric", sorted(set(METRICS) - {"b-cubed", "emma-2"}))
def test_right_answers_get_full_marks(metric):
    gold, _ = random_analyses(0, 200, most_alternatives=1)
    score = evaluate(gold, gold, metric)
    assert (*both(score), score.f_score) == pytest.approx((1, 1, 1))
    assert score.errors() == []


def test_many_shared_morphs_do_not_overflow():
    gold = {"x": ["a"] * 300, "y": ["a"] * 300}
    predicted = {"x": ["a"] * 150, "y": ["a"] * 150}
    assert both(evaluate(gold, predicted, "comma-s0")) == (1, 0.5)


def test_morpheme_f1_is_micro_averaged_over_multisets():
    gold = {"tried": [["tried"], ["try", "ed"]], "bonbons": ["bon", "bon", "s"]}
    predicted = {"tried": ["tri", "ed"], "bonbons": ["bon", "bons"]}
    assert both(evaluate(gold, predicted, "morpheme-f1")) == (2 / 4, 2 / 5)


def test_b_cubed():
    gold = {"run": "run", "runs": "run", "ran": "run", "rune": "rune"}
    predicted = {"run": "run", "runs": "run", "ran": ["ran"], "rune": "run"}
    assert both(evaluate(gold, predicted, "b-cubed")) == pytest.approx((2 / 3, 2 / 3))


def test_labels_serve_where_they_apply():
    labels = {
        "as": [[("a", "A"), ("s", "+PL")], [("a", "A"), ("s", "+3SG")]],
        "bes": [[("b", "B"), ("es", "+PL")]],
    }
    gold = Annotations({"as": [["a", "s"], ["a", "s"]], "bes": [["b", "es"]]}, labels=labels)
    predicted = {"as": ["a", "s"], "bes": ["b", "es"]}
    assert evaluate(gold, predicted, "comma-b0").recall == 0
    assert evaluate(gold, predicted, "comma-b0", use_labels=False).recall == 1
    assert evaluate(gold, predicted, "bpr-s").recall == 1
    assert evaluate(gold, predicted, "morpheme-f1").recall == 1


@pytest.mark.parametrize("metric", ["bpr", "comma-b0"])
def test_forms_of_predictions_agree(metric):
    gold, predicted = random_analyses(3, 50, most_alternatives=1)
    flat = {word: alternatives[0] for word, alternatives in predicted.items()}
    segmenter = SimpleNamespace(segment_batch=lambda words: (flat[word] for word in words))
    tuples = {word: tuple(morphs) for word, morphs in flat.items()}
    for system in flat, tuples, segmenter, flat | {"other": ["a"]}:
        assert evaluate(gold, system, metric) == evaluate(gold, predicted, metric)


def test_errors_come_worst_first():
    gold = {"abc": ["a", "b", "c"], "de": ["d", "e"], "fgh": ["f", "gh"]}
    predicted = {"abc": ["a", "bc"], "de": ["d", "e"], "fgh": ["fg", "h"]}
    assert evaluate(gold, predicted).errors() == [
        ("fgh", [["f", "gh"]], [["fg", "h"]], 0, 0),
        ("abc", [["a", "b", "c"]], [["a", "bc"]], 1, 0.5),
    ]


@pytest.mark.parametrize(
    ("predicted", "options", "message"),
    [
        ({"b": ["b"]}, {}, "the gold word 'ab' is missing"),
        ({"AB": ["AB"]}, {"metric": "emma"}, "There is 'AB', in another case"),
        ({"ab": ["a", "c"]}, {}, "predictions: the morphs 'a c' do not spell the word 'ab'"),
        ({"ab": ["a"]}, {}, "do not spell"),
        ({"ab": ["ab", "b"]}, {}, "do not spell"),
        ({"ab": ["ab", ""]}, {}, "'ab' needs a list of morphs"),
        ({"ab": [[]]}, {}, "'ab' needs a list of morphs"),
        ({"ab": [["a", 1]]}, {}, "'ab' needs a list of morphs"),
        ({"ab": "ab"}, {}, "'ab' needs a list of morphs"),
        ("file.tsv", {}, "read_annotations"),
        (SimpleNamespace(segment_batch=lambda words: []), {}, "0 analyses of 1 words"),
        ({"ab": ["ab"]}, {"metric": "b-cubed"}, "one stem or lemma"),
        ({"ab": ["ab"]}, {"metric": "f1"}, "metric must be one of"),
        ({"ab": ["ab"]}, {"beta": float("nan")}, "beta must be"),
    ],
)
def test_faults_name_their_cause(predicted, options, message):
    with pytest.raises(MorphsError, match=message):
        evaluate({"ab": ["a", "b"]}, predicted, **options)


def test_empty_gold_is_refused():
    with pytest.raises(MorphsError, match="no words"):
        evaluate({}, {})


def right_on(numbers, n_words=400):
    """The score of a system that gets these words right and the others wholly wrong."""
    gold = {f"{n}ab": [str(n), "ab"] for n in range(n_words)}
    predicted = {w: gold[w] if n in numbers else [w[:-1], "b"] for n, w in enumerate(gold)}
    return evaluate(gold, predicted)


def test_interval_has_the_binomial_width():
    score = right_on(range(200))
    margin = 1.96 * (0.25 / 400) ** 0.5
    for interval in bootstrap(score, samples=4000):
        assert interval == pytest.approx((0.5 - margin, 0.5 + margin), abs=0.005)
    assert bootstrap(score, seed=1) == bootstrap(score, seed=1) != bootstrap(score, seed=2)


def test_comparison_is_paired():
    first = right_on(range(200))
    assert compare(first, first) == (0, (0, 0), 1)
    result = compare(first, right_on(range(205)), samples=8000)
    assert result.difference == pytest.approx(5 / 400)
    assert 0 < result.interval.low < result.difference < result.interval.high < 0.03
    assert result.p_value == pytest.approx(2 / 2**5, abs=0.01)  # the exact sign test


def test_unlike_scores_are_not_compared():
    with pytest.raises(MorphsError, match="same gold"):
        compare(right_on([], 5), right_on([], 6))
    with pytest.raises(MorphsError, match="confidence"):
        bootstrap(right_on([]), confidence=95)


def test_scipy_is_imported_only_when_needed():
    program = """
import sys, spacy_morphs.cli.evaluate.analyses, spacy_morphs as e
e.evaluate({"ab": ["a", "b"]}, {"ab": ["ab"]})
sys.exit("scipy" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
