"""Our units in retrieval, classification, parallel vector spaces and lexical decision."""

import json
import math
import random
from functools import cache
from itertools import chain, groupby

import numpy as np
import sentencepiece
import Stemmer

import spacy_morphs as sm
from examples.classify import make_classifier, read_examples
from examples.search import Index
from spacy_morphs.evaluation.uncertainty import estimate
from spacy_morphs.io.files import read_lines

from .case_analyzer import SNOWBALL, _analyzer, _counts
from .harness import Stopwatch, case, print_table
from .peers import train_sentencepiece

OUR_UNITS = ("morphs", "stems", "stems+morphs")
TUNING_ARTICLES_EVERY = 3
SEARCH_BREADTH = 2  # the best of 0, 1 and 2 on the tuning articles
PIECES = (8000, 32000)
SAMPLED_TOKENS = 2_000_000


@case
def applications(data):
    tasks = _retrieval, _classification, _vectors, _reaction_times
    print_table(
        "The units at work, with 95% intervals",
        ["Task", "System", "Score", "Gain over the system in bold"],
        chain.from_iterable(task(data) for task in tasks),
    )


def _shown(value, interval, form):
    return f"{value:{form}} [{interval[0]:{form}}, {interval[1]:{form}}]"


def _systems(data, lang):
    """Peers get the same folded words as our units."""
    words = sm.TextUnits(lang=lang)
    stemmer = Stemmer.Stemmer(SNOWBALL[lang])
    peers = {
        "Words": words,
        "First five letters": lambda text: [word[:5] for word in words(text)],
        "Snowball": lambda text: stemmer.stemWords(words(text)),
    }
    return peers, {f"`{units}`": sm.TextUnits(_analyzer(data, lang), units) for units in OUR_UNITS}


def _mean_rows(task, peers, ours, credit, sizes=None):
    """`credit(units)` has a sum for each group of `sizes` items. Gains are over the best peer."""
    earned = {name: np.array(credit(units), float) for name, units in (peers | ours).items()}
    best = max(peers, key=lambda name: earned[name].sum())
    sizes = np.ones(len(earned[best])) if sizes is None else np.array(sizes)

    def mean(values, form):
        found = estimate(lambda rows: 100 * values[rows].sum() / sizes[rows].sum(), len(sizes))
        return _shown(*found, form)

    for name, values in earned.items():
        gain = mean(values - earned[best], "+.1f") if name in ours else ""
        yield task, f"**{name}**" if name == best else name, mean(values, ".1f"), gain
        task = ""


def _retrieval(data):
    for lang in "tr", "de":
        yield from _retrieval_rows(data, lang, lambda article: article % TUNING_ARTICLES_EVERY)


def _retrieval_rows(data, lang, is_reported):
    articles = json.loads("".join(read_lines(data / "applications" / f"xquad.{lang}.json.gz")))
    paragraphs = [(i, each) for i, own in enumerate(articles["data"]) for each in own["paragraphs"]]
    questions = {
        number: [each["question"] for each in paragraph["qas"]]
        for number, (article, paragraph) in enumerate(paragraphs)
        if is_reported(article)
    }

    def reciprocal_ranks(units):
        index = Index([paragraph["context"] for _, paragraph in paragraphs], units)

        def rank(question, right):
            """The right paragraph loses all ties."""
            scores = index.scores(question)
            return sum(scores[number] >= scores[right] for number in range(index.size))

        return [sum(1 / rank(each, right) for each in own) for right, own in questions.items()]

    sizes = list(map(len, questions.values()))
    task = f"XQuAD {lang}, {sum(sizes)} questions: mean reciprocal rank"
    peers, ours = _systems(data, lang)
    segmenter = _analyzer(data, lang).segmenter
    broad = sm.train_analyzer(_counts(data, lang), segmenter=segmenter, breadth=SEARCH_BREADTH)
    for units in "stems", "stems+morphs":
        ours[f"`{units}`, `breadth={SEARCH_BREADTH}`"] = sm.TextUnits(broad, units)
    return _mean_rows(task, peers, ours, reciprocal_ranks, sizes)


def _classification(data):
    train, (texts, labels) = (
        read_examples(data / "applications" / f"eduskunta.{part}.csv.bz2")
        for part in ("train", "dev")
    )
    peers, ours = _systems(data, "fi")
    folded = cache(lambda text: " ".join(peers["Words"](text)))
    for size in PIECES:
        model = train_sentencepiece(Stopwatch(), map(folded, train[0]), size)
        cut = sentencepiece.SentencePieceProcessor(model_proto=model).encode_as_pieces
        peers[f"SentencePiece, {size:,}"] = lambda text, cut=cut: cut(folded(text))

    def right(units):
        return make_classifier(units).fit(*train).predict(texts) == np.array(labels)

    return _mean_rows(f"Eduskunta, {len(texts):,} sentences: accuracy", peers, ours, right)


def _constructions(data, lang):
    """The Finnish treebank holds the parallel sentences, so Finnish learns from books."""
    if lang == "fi":
        return sm.train_constructions(sm.read_sentences(data / "text" / "fi.books.txt.gz"))
    lines = read_lines(data / "treebanks" / f"{lang}.train.conllu.gz")
    sentences = (
        [row[1] for row in (line.split("\t") for line in block) if row[0].isdigit()]
        for is_sentence, block in groupby(lines, bool)
        if is_sentence
    )
    return sm.train_constructions(sentences, lang=lang)


def _vectors(data):
    rows = (line.split("\t") for line in read_lines(data / "applications" / "parallel.tsv"))
    texts = {lang: own for lang, *own in zip(*rows, strict=True)}
    phrases = {lang: _constructions(data, lang) for lang in ("en", "fi", "tr")}
    names = ["words", *OUR_UNITS]
    names += [f"{name}+constructions" for name in names]

    def score(lang, name, translations):
        sides = (
            sm.TextUnits(_analyzer(data, side), name, constructions=phrases[side])
            for side in ("en", lang)
        )
        return sm.evaluate_vectors(texts["en"], translations, *sides)

    for lang in "fi", "tr":
        scores = {f"`{name}`": score(lang, name, texts[lang]) for name in names}
        words = scores.pop("`words`")
        shuffled = random.Random(0).sample(texts[lang], len(texts[lang]))
        task = f"CCA en-{lang}: sum of 20 correlations"
        yield task, "**Words**", _shown(*words.estimate(), ".2f"), ""
        for name, own in scores.items():
            yield "", name, _shown(*own.estimate(), ".2f"), _shown(*own.estimate(words), "+.2f")
        yield "", "Shuffled pairs", _shown(*score(lang, "stems", shuffled).estimate(), ".2f"), ""


def _reaction_times(data):
    times = sm.read_reaction_times(data / "applications" / "blp.csv.gz")
    # This copy has lost its accented letters, as in caf_.
    times = {word: time for word, time in times.items() if word.isalpha()}
    counts = _counts(data, "en")
    # An n-gram model takes text, so a word is repeated to give it weight.
    texts = {
        "types": list(counts),
        "log": [word for word, count in counts.items() for _ in range(round(math.log2(1 + count)))],
        "tokens": random.Random(0).choices(list(counts), list(counts.values()), k=SAMPLED_TOKENS),
    }
    models = {
        f"Baseline, {weighting}": sm.train_segmenter(counts, method="baseline", weighting=weighting)
        for weighting in texts
    }
    models["Categories, types"] = sm.train_segmenter(counts, method="categories")
    for weighting, words in texts.items():
        models[f"Letter 9-grams, {weighting}"] = sm.train_ngrams(words, units="letters", order=9)
    results = sm.evaluate_reaction_times(times, models, counts)
    task = f"British Lexicon Project, {results[0].words:,} words: r"
    for name, r, interval, partial, _ in results:
        beyond = "" if partial is None else f"partial r {partial:+.3f}"
        yield task, name[0].upper() + name[1:], _shown(r, interval, "+.3f"), beyond
        task = ""
