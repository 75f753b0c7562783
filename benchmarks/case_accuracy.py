"""Accuracy on the dev files. Each language gets a combiner that was fitted without it."""

import random
from collections import defaultdict
from functools import cache
from itertools import accumulate
from statistics import mean
from unittest import mock

import spacy_morphs as sm
from spacy_morphs.io.files import read_lines
from spacy_morphs.segmentation.consensus import combiner
from tools import fit_combiner
from tools.gold_sets import GOLD_CAPITALS, LANGUAGES, labelled_words, word_counts

from .harness import case, measure, percent, print_table
from .peers import train_flatcat

LABELLED_LANGUAGES = ["en", "fi", "tr", "de", "cs", "id", "zu"]
CATEGORY_FILES = {"en": "eng", "fi": "fin", "tr": "tur", "de": "ger", "id": "ind", "zu": "zul"}
SENTENCE_FILES = {"en": "eng", "cs": "ces"}
FLATCAT_WORDS = 30_000
DRAWS = 3


@case
def accuracy(data):
    def f1(size=None, **options):
        return lambda lang: _f1(data, lang, _unlabelled(data, lang, size, **options))

    def without_counts(lang):
        return _f1(data, lang, _train(data, lang, list(word_counts(data, lang))))

    rows = {
        "consensus": f1(),
        "categories": f1(method="categories"),
        "baseline": f1(method="baseline"),
        "consensus, counts removed": without_counts,
        "consensus, 100,000 words": f1(100_000),
        "consensus, 30,000 words": f1(30_000),
        "consensus, 5,000 words": f1(5_000),
        "baseline, 5,000 words": f1(5_000, method="baseline"),
        "consensus, 1,000 words": f1(1_000),
        "baseline, 1,000 words": f1(1_000, method="baseline"),
    }
    _print_by_language("Boundary F1 with no labels", LANGUAGES, rows)


@case
def running_text(data):
    def scorer(gold_of, **options):
        def score(lang):
            model = _unlabelled(data, lang, None, **options)
            tokens = gold_of(lang, model)
            return mean(model.segment("".join(morphs)) == morphs for morphs in tokens)

        return score

    def tokens(lang, _):
        path = data / "canonical" / f"{SENTENCE_FILES[lang]}.sentence.dev.tsv.gz"
        for line in read_lines(path):
            words, marked = line.lower().split("\t")
            for word, cut in zip(words.split(), marked.replace(" @@", "|").split(), strict=False):
                if word.isalpha() and cut.replace("|", "") == word:
                    yield cut.split("|")

    def rows(lang, model):
        words = [word for word in map("".join, tokens(lang, model)) if len(word) > 2]
        for start in range(0, len(words), 3):
            yield [morph for word in words[start : start + 3] for morph in model.segment(word)]

    _print_by_language(
        "Share that is cut exactly right",
        list(SENTENCE_FILES),
        {
            f"{title}, {method}": scorer(gold_of, **options)
            for title, gold_of in [("Tokens", tokens), ("Three words run together", rows)]
            for method, options in [("consensus", {}), ("baseline", {"method": "baseline"})]
        },
    )


@case
def labels(data):
    def with_labels(lang, words):
        gold = labelled_words(data, lang, "train")
        annotations = {word: gold[word] for word in words}
        return _f1(data, lang, _train(data, lang, word_counts(data, lang), annotations=annotations))

    def first(size):
        return lambda lang: with_labels(lang, labelled_words(data, lang, "train", size))

    def drawn(lang):
        pool = list(labelled_words(data, lang, "train"))
        return mean(with_labels(lang, random.Random(i).sample(pool, 100)) for i in range(DRAWS))

    def suggested(lang):
        pool = labelled_words(data, lang, "train")
        return with_labels(lang, sm.suggest(_unlabelled(data, lang, None), 100, pool))

    rows = {
        "1,000 labels": first(None),
        "the first 100": first(100),
        f"100 at random, mean of {DRAWS}": drawn,
        "100 suggested": suggested,
    }
    _print_by_language("Boundary F1 of consensus with labels", LABELLED_LANGUAGES, rows)


@case
def categories(data):
    def scorer(**options):
        return lambda lang: _category_accuracy(data, lang, _unlabelled(data, lang, None, **options))

    _print_by_language(
        "Share of the rightly cut morphs that get the right category",
        list(CATEGORY_FILES),
        {
            "consensus": scorer(),
            "categories": scorer(method="categories"),
            "baseline": scorer(method="baseline"),
        },
    )


@case
def flatcat(data):
    def row(lang):
        ours, theirs = measure(_categories, data, lang, repeats=3), measure(_flatcat, data, lang)
        times = [f"{ours.cpu:.2f} s", f"{theirs.cpu:.0f} s", f"{theirs.cpu / ours.cpu:.0f}x"]
        return [lang, percent(ours.result), percent(theirs.result), *times]

    print_table(
        f"Categories-MAP beside FlatCat on {FLATCAT_WORDS:,} words (CPU time, with Baseline)",
        ["Language", "F1", "Its F1", "Time", "Its time", "Ratio"],
        map(row, ["en", "tr"]),
    )


def _print_by_language(title, languages, scorers):
    def row(name):
        scores = [scorers[name](lang) for lang in languages]
        return [name, *map(percent, [*scores, mean(scores)])]

    print_table(title, ["", *languages, "Mean"], map(row, scorers))


@cache
def _lessons(data):
    return list(fit_combiner.gather_training_sets(data))


@cache
def _combiner_without(data, lang):
    return fit_combiner.fit(
        [training_set for training_set in _lessons(data) if training_set.lang != lang]
    )


def _train(data, lang, words, **options):
    with mock.patch.object(combiner, "shipped_combiner", lambda: _combiner_without(data, lang)):
        return sm.train_segmenter(words, lang=lang, **options)


@cache
def _unlabelled(data, lang, size, **options):
    return _train(data, lang, word_counts(data, lang, size), **options)


def _f1(data, lang, model):
    return sm.evaluate(labelled_words(data, lang, "dev"), model).f_score


def _category_accuracy(data, lang, model):
    """A morph is right if any of its word's analyses gives it that category."""
    gold = defaultdict(lambda: defaultdict(set))
    path = data / "analyses" / f"categories.{CATEGORY_FILES[lang]}.dev"
    letters = {ord(capital): letter for letter, capital in GOLD_CAPITALS.get(lang, {}).items()}
    for line in path.read_text("utf-8").splitlines():
        word, analysis = line.split("\t")
        morphs, tags = zip(*(each.split(":", 1) for each in analysis.split()), strict=True)
        for morph, end, tag in zip(morphs, accumulate(map(len, morphs)), tags, strict=True):
            for name, category in [("PREFIX", "prefix"), ("ROOT", "stem"), ("SUFFIX", "suffix")]:
                if name in tag and "".join(morphs) == word:
                    gold[word.translate(letters)][end - len(morph), end].add(category)
    return mean(
        morph.category in spans[morph.start, morph.end]
        for word, spans in gold.items()
        for morph in model.morphs(word)
        if (morph.start, morph.end) in spans and morph.category != "other"
    )


def _categories(stopwatch, data, lang):
    counts, train = word_counts(data, lang, FLATCAT_WORDS), sm.train_segmenter
    with stopwatch:
        model = train(counts, method="categories", lang=lang)
    return _f1(data, lang, model)


def _flatcat(stopwatch, data, lang):
    segment = train_flatcat(stopwatch, word_counts(data, lang, FLATCAT_WORDS))
    gold = labelled_words(data, lang, "dev")
    return sm.evaluate(gold, {word: segment(word) for word in gold}).f_score
