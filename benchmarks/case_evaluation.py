"""The metrics beside morphoeval: agreement, speed and memory."""

import contextlib
import io
import random

from spacy_morphs.io.tables.annotations import read_annotations

from .harness import case, measure, print_table

WORDS = 10_000
# morphoeval compares every pair of words in Python for CoMMA-S, which takes hours on 10,000.
COMMA_S_WORDS = 250
SHARED_METRICS = ["bpr", "bpr-s", "emma-2", "comma-b0", "comma-b1", "comma-s0", "comma-s1"]
OWN_METRICS = ["comma-s0", "comma-s1", "mc", "emma", "emma-2-thesis", "morpheme-f1"]


@case
def evaluation(data):
    print_table(
        "Evaluation beside morphoeval (CPU time, without reading or imports)",
        ["Metric", "Words", "F1", "Largest gap", "Time", "Its time", "Ratio", "Peak", "Its peak"],
        (_beside_morphoeval(data, metric) for metric in SHARED_METRICS),
    )
    print_table(
        f"Evaluation of {WORDS:,} words with no figure from morphoeval",
        ["Metric", "F1", "Time", "Peak"],
        (_alone(data, metric) for metric in OWN_METRICS),
    )


def _morphoeval_scores(stopwatch, gold, predicted, metric):
    import morphoeval

    sets = morphoeval.AnalysisSet(), morphoeval.AnalysisSet()
    for target, analyses in zip(sets, (gold, predicted), strict=True):
        for word, alternatives in analyses.items():
            for morphs in alternatives:
                target.add(word, morphs)
    diagonals = metric.endswith("1")
    with contextlib.redirect_stderr(io.StringIO()), stopwatch:
        if metric.startswith("comma-b"):
            return morphoeval.comma(*sets, diagonals=diagonals)
        if metric.startswith("comma-s"):
            return morphoeval.comma_strict(*sets, diagonals=diagonals)
        if metric == "bpr-s":
            return morphoeval.bpr_strict(*sets)
        return {"bpr": morphoeval.bpr, "emma-2": morphoeval.emma2}[metric](*sets)


def _beside_morphoeval(data, metric):
    n_words = COMMA_S_WORDS if metric.startswith("comma-s") else WORDS
    ours = measure(_ours, data, metric, n_words, repeats=3)
    theirs = measure(_theirs, data, metric, n_words, repeats=3)
    gap = max(abs(a - b) for a, b in zip(ours.result[:2], theirs.result, strict=True))
    return [
        metric,
        f"{n_words:,}",
        f"{ours.result[2]:.4f}",
        f"{gap:.1e}",
        f"{ours.cpu:.3f} s",
        f"{theirs.cpu:.2f} s",
        f"{theirs.cpu / ours.cpu:.0f}x",
        f"{ours.peak_mb:.0f} MB",
        f"{theirs.peak_mb:.0f} MB",
    ]


def _alone(data, metric):
    ours = measure(_ours, data, metric, WORDS)
    return [metric, f"{ours.result[2]:.4f}", f"{ours.cpu:.2f} s", f"{ours.peak_mb:.0f} MB"]


def _ours(stopwatch, data, metric, n_words):
    from spacy_morphs.evaluation.metrics import evaluate

    ambiguous = {"ab": [["ab"], ["a", "b"]]}
    evaluate(ambiguous, ambiguous, metric)  # imports all that the metric can need
    gold, predicted = _test_set(data, n_words)
    with stopwatch:
        score = evaluate(gold, predicted, metric)
    return score.precision, score.recall, score.f_score


def _theirs(stopwatch, data, metric, n_words):
    return _morphoeval_scores(stopwatch, *_test_set(data, n_words), metric)


def _test_set(data, n_words):
    """Gold words of all the languages, and predictions made by damaging their cuts at random."""
    pool = {}
    for path in sorted((data / "segmentation").glob("*.dev.tsv")):
        pool |= read_annotations(path)
    rng = random.Random(0)
    gold = {word: pool[word] for word in rng.sample(list(pool), n_words)}
    predicted = {
        word: [_damage(rng.choice(alternatives), rng) for _ in range(1 + (rng.random() < 0.1))]
        for word, alternatives in gold.items()
    }
    return gold, predicted


def _damage(morphs, rng):
    pieces = []
    for morph in morphs:
        for position, letter in enumerate(morph):
            if not pieces or rng.random() < (0.07 if position else 0.7):
                pieces.append("")
            pieces[-1] += letter
    return pieces
