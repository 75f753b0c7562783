"""The analyzer beside Snowball and Baseline: stems, base forms, labels and speed."""

import random
import re
import tempfile
from itertools import islice
from pathlib import Path

import Stemmer

import spacy_morphs as sm
from spacy_morphs.io.files import read_lines
from tools.gold_sets import GOLD_CAPITALS, dictionary_lemmas, treebank_lemmas, word_counts

from .harness import case, measure, percent, print_table

SNOWBALL = {"en": "english", "fi": "finnish", "tr": "turkish", "de": "german"}
# The shipped networks were fitted on none of these.
UNSEEN = {"it": "italian", "pt": "portuguese", "ca": "catalan", "id": "indonesian"}
CHALLENGE = {"en": "eng", "fi": "fin", "tr": "tur"}
TEXTS = {"en": "en.novels", "fi": "fi.books"}
SAMPLED_TOKENS = 30_000

_models = {}


def _counts(data, lang):
    """German keeps its umlauts here."""
    return sm.read_counts(data / "wordlists" / f"{lang}.txt.gz")


def _analyzer(data, lang):
    if lang not in _models:
        _models[lang] = sm.train_analyzer(_counts(data, lang), lang=lang)
    return _models[lang]


def _grouping(lemmas, stem):
    gold = {word: [lemma] for word, lemma in lemmas.items()}
    return sm.evaluate(gold, {word: [stem(word)] for word in gold}, "b-cubed")


def _stem_row(lang, lemmas, analyzer, snowball):
    ours = _grouping(lemmas, analyzer.stem)
    exact = sum(analyzer.lemma(word) == lemma for word, lemma in lemmas.items()) / len(lemmas)
    peers = (_grouping(lemmas, stem).f_score for stem in (Stemmer.Stemmer(snowball).stemWord, str))
    return [lang, *map(percent, [ours.precision, ours.recall, ours.f_score, *peers, exact])]


def _unseen_row(lang):
    counts = sm.wordfreq_counts(lang)
    words = random.Random(0).choices(list(counts), list(counts.values()), k=SAMPLED_TOKENS)
    lemmas = dictionary_lemmas(lang, sorted(filter(str.isalpha, set(words))))
    return _stem_row(lang, lemmas, sm.train_analyzer(counts, lang=lang), UNSEEN[lang])


@case
def stems(data):
    header = ["Language", "Precision", "Recall", "F1", "Snowball", "No stemming", "Exact lemma"]
    print_table(
        "Stem grouping on the treebanks' dev files (B-cubed)",
        header,
        (
            _stem_row(lang, treebank_lemmas(data, lang, "dev"), _analyzer(data, lang), name)
            for lang, name in SNOWBALL.items()
        ),
    )
    print_table("Languages that the networks never saw", header, map(_unseen_row, UNSEEN))


@case
def base_forms(data):
    gold = sm.read_annotations(data / "canonical" / "eng.word.dev.tsv.gz")
    gold = {
        word.lower(): [morpheme.lower() for morpheme in analyses[0]]
        for word, analyses in gold.items()
        if word.isalpha()
    }
    counts = _counts(data, "en")
    baseline = sm.train_segmenter(counts, method="baseline")
    allomorfessor = sm.train_analyzer(counts, method="allomorfessor")
    systems = {
        "Default analyzer": lambda word: _analyzer(data, "en").analyze(word).base_forms,
        "Its segmenter alone": _analyzer(data, "en").segmenter.segment,
        "Allomorfessor": lambda word: allomorfessor.analyze(word).base_forms,
        "Baseline": baseline.segment,
    }
    print_table(
        f"Base forms of {len(gold):,} English words",
        ["System", "F1", "Changed words wholly right", "Hidden morphemes restored"],
        ([name, *_base_form_scores(gold, system)] for name, system in systems.items()),
    )
    commonest = islice(allomorfessor.transformations.items(), 8)
    print_table("Allomorfessor's transformations on English", ["Transformation", "Uses"], commonest)


def _base_form_scores(gold, system):
    """A word is changed if its morphemes do not spell it. One that it lacks is hidden."""
    predicted = {word: system(word) for word in gold}
    right = [predicted[word] == gold[word] for word in gold if "".join(gold[word]) != word]
    restored = [each in predicted[word] for word in gold for each in gold[word] if each not in word]
    shares = (f"{percent(sum(each) / len(each))}% of {len(each):,}" for each in (right, restored))
    return percent(sm.evaluate(gold, predicted, "morpheme-f1").f_score), *shares


@case
def morpheme_labels(data):
    print_table(
        "CoMMA-S0 on the Morpho Challenge labels",
        ["Language", "Baseline", "Analyzer", "With 1,000 labelled words"],
        (_label_row(data, lang) for lang in CHALLENGE),
    )


def _label_row(data, lang):
    letters = str.maketrans(
        {capital: real for real, capital in GOLD_CAPITALS.get(lang, {}).items()}
    )
    folder, name = data / "analyses", CHALLENGE[lang]
    gold = sm.read_annotations(folder / f"goldstd_develset.labels.{name}", encoding="latin-1")
    train = sm.read_annotations(
        folder / f"goldstd_trainset.segmentation.{name}", encoding="latin-1"
    )
    gold = {word.translate(letters): analyses for word, analyses in gold.items()}
    labels = {
        word.translate(letters): [[(m.translate(letters), x) for m, x in pairs] for pairs in given]
        for word, given in train.labels.items()
        if word.translate(letters) not in gold
    }
    morphs = {
        word: [[m for m, _ in pairs if m] for pairs in given] for word, given in labels.items()
    }
    counts = word_counts(data, lang)
    systems = [
        sm.train_segmenter(counts, method="baseline", lang=lang),
        _analyzer(data, lang),
        sm.train_analyzer(counts, lang=lang, annotations=sm.Annotations(morphs, labels=labels)),
    ]
    return [lang, *(percent(sm.evaluate(gold, each, "comma-s0").f_score) for each in systems)]


@case
def analyzer_speed(data):
    with tempfile.TemporaryDirectory() as folder:
        paths = {lang: Path(folder) / lang for lang in TEXTS}
        print_table(
            "Training on the whole word list (CPU time)",
            ["Language", "Analyzer", "Segmenter", "Ratio", "Memory", "Its memory", "File"],
            (_training_row(data, lang, path) for lang, path in paths.items()),
        )
        print_table(
            "Running text, from a freshly loaded model (millions of words a second)",
            [
                "Text",
                "PyStemmer",
                "`stem_batch`",
                "`analyze_batch`",
                "`stem`",
                "`stemWord`",
                "Default cache",
            ],
            (_running_row(data, lang, path) for lang, path in paths.items()),
        )


def _training_row(data, lang, path):
    theirs = measure(_train, data, lang, "train_segmenter", path)
    ours = measure(_train, data, lang, "train_analyzer", path)
    times = f"{ours.cpu:.1f} s", f"{theirs.cpu:.1f} s", f"{ours.cpu / theirs.cpu:.2f}"
    sizes = ours.peak_mb, theirs.peak_mb, path.stat().st_size / 2**20
    return [lang, *times, *(f"{size:.0f} MB" for size in sizes)]


def _train(stopwatch, data, lang, name, path):
    counts, train = _counts(data, lang), getattr(sm, name)
    with stopwatch:
        model = train(counts, lang=lang)
    model.save(path)


def _running_row(data, lang, path):
    jobs = ["stemWords", "stem_batch", "analyze_batch", "stem", "stemWord"]
    runs = [measure(_run, data, lang, path, job) for job in jobs]
    runs.append(measure(_run, data, lang, path, "stemWords", full_cache=False))
    return [TEXTS[lang], *(f"{run.result / run.cpu / 1e6:.1f}" for run in runs)]


def _run(stopwatch, data, lang, path, job, full_cache=True):
    """Both get lower-cased words, which Snowball needs."""
    lines = read_lines(data / "text" / f"{TEXTS[lang]}.txt.gz")
    found = (word for line in lines for word in re.findall(r"[^\W\d_]+", line.lower()))
    words = list(islice(found, 4_000_000))
    is_peer = "Word" in job
    cache = [len(set(words)) + 1] if full_cache else []
    tool = Stemmer.Stemmer(SNOWBALL[lang], *cache) if is_peer else sm.load(path)
    function = getattr(tool, job)
    with stopwatch:
        _ = function(words) if job.endswith(("batch", "Words")) else [function(w) for w in words]
    return len(words)
