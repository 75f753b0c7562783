"""Learning from labelled words: Baseline beside Morfessor, and the findings of the thesis."""

import spacy_morphs as sm
from tools.gold_sets import GOLD_CAPITALS, labelled_words, word_counts

from .harness import case, measure, percent, print_table
from .peers import train_morfessor

WORDS = 50_000
LANGUAGES = {"en": "eng", "fi": "fin", "tr": "tur"}
LABEL_METRICS = ["mc", "emma", "comma-s0"]


@case
def semi_supervised(data):
    print_table(
        f"Baseline beside Morfessor, with 1,000 labels and the commonest {WORDS:,} words "
        "(CPU time; ours includes tuning, and Morfessor keeps its default weights)",
        ["Language", "F1", "Its F1", "Time", "Its time", "Ratio"],
        (_beside_morfessor(data, lang) for lang in LANGUAGES),
    )


@case
def thesis_findings(data):
    weightings, sizes = ["types", "log", "tokens"], [0, 100, 1000]
    print_table(
        f"Boundary F1 by how the commonest {WORDS:,} words are counted (thesis, Table 6.10)",
        ["Language", *weightings],
        (
            [lang, *(_boundary_f1(data, lang, 0, weighting=name) for name in weightings)]
            for lang in LANGUAGES
        ),
    )
    print_table(
        "Boundary F1 by the number of labelled words (thesis, Table 6.11)",
        ["Language", *(f"{size:,}" for size in sizes)],
        ([lang, *(_boundary_f1(data, lang, size) for size in sizes)] for lang in LANGUAGES),
    )
    print_table(
        "Morphs, then their labels, against labelled gold (thesis, last row of Table 6.11)",
        ["Language", "Metric", "Precision", "Recall", "F1"],
        (row for lang in LANGUAGES for row in _labelling(data, lang)),
    )


def _beside_morfessor(data, lang):
    ours = measure(_ours, data, lang, WORDS, repeats=3)
    theirs = measure(_theirs, data, lang, WORDS)
    return [
        lang,
        percent(ours.result),
        percent(theirs.result),
        f"{ours.cpu:.2f} s",
        f"{theirs.cpu:.1f} s",
        f"{theirs.cpu / ours.cpu:.0f}x",
    ]


def _ours(stopwatch, data, lang, n_words):
    counts, labels = word_counts(data, lang, n_words), labelled_words(data, lang, "train")
    train = sm.train_segmenter  # imports the models
    with stopwatch:
        model = train(counts, method="baseline", lang=lang, annotations=labels)
    return sm.evaluate(labelled_words(data, lang, "dev"), model).f_score


def _theirs(stopwatch, data, lang, n_words):
    counts, labels = word_counts(data, lang, n_words), labelled_words(data, lang, "train")
    model = train_morfessor(stopwatch, counts, labels)
    gold = labelled_words(data, lang, "dev")
    return sm.evaluate(gold, {word: model.viterbi_segment(word, 0)[0] for word in gold}).f_score


def _boundary_f1(data, lang, n_labels, **options):
    labels = labelled_words(data, lang, "train", n_labels)
    model = sm.train_segmenter(
        word_counts(data, lang, WORDS), method="baseline", lang=lang, annotations=labels, **options
    )
    return percent(sm.evaluate(labelled_words(data, lang, "dev"), model).f_score)


def _labelling(data, lang):
    train, gold = (
        sm.read_annotations(
            data / "analyses" / f"goldstd_{part}.segmentation.{LANGUAGES[lang]}", encoding="latin-1"
        )
        for part in ("trainset", "combined")
    )
    for word in train:
        gold.pop(word, None)
    letters = str.maketrans(GOLD_CAPITALS.get(lang, {}))
    counts = {word.translate(letters): n for word, n in word_counts(data, lang, WORDS).items()}
    model = sm.train_segmenter(counts, method="baseline", annotations=train, fold_case=False)
    morphs = {word: model.segment(word) for word in gold}
    for metric in LABEL_METRICS:
        scores = [sm.evaluate(gold, system, metric) for system in (morphs, model)]
        yield [lang, metric] + [
            " to ".join(percent(getattr(score, name)) for score in scores)
            for name in ("precision", "recall", "f_score")
        ]
