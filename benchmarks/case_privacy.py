"""What it costs a model of running text to leave out its rare words."""

from collections import Counter, defaultdict
from itertools import chain
from statistics import fmean

import spacy_morphs as sm
from tools.gold_sets import labelled_words, treebank_lemmas

from .case_constructions import connectedness, our_spans, read_columns
from .harness import case, print_table

TEXTS = {"en": "text/en.novels.txt.gz", "fi": "text/fi.books.txt.gz"}
SIZES = (100_000, 1_000_000, 3_000_000)
N_CLASSES, N_SEEDS = 50, 3


def opening(path, size):
    """The first sentences, with about `size` words."""
    sentences, words = [], 0
    for sentence in sm.read_sentences(path):
        sentences.append(sentence)
        if (words := words + sum(map(str.isalpha, sentence))) >= size:
            break
    return sentences


def tag_accuracy(model, train, dev):
    """Each class stands for its commonest tag in `train`. So do the words with no class."""
    tags = defaultdict(Counter)
    for row in chain.from_iterable(train):
        tags[model.class_of(row[1])][row[3]] += 1
    guesses = {number: own.most_common(1)[0][0] for number, own in tags.items()}
    rows = list(chain.from_iterable(dev))
    return sum(guesses.get(model.class_of(row[1])) == row[3] for row in rows) / len(rows)


def scorers(data, lang, sentences):
    """For each kind of model, a function from its options to its score."""
    counts = sm.count_words(map(" ".join, sentences))
    cuts = labelled_words(data, lang, "dev")
    lemmas = {word: [lemma] for word, lemma in treebank_lemmas(data, lang, "dev").items()}
    train, dev = (read_columns(data / f"treebanks/{lang}.{p}.conllu.gz") for p in ("train", "dev"))

    def segmenter(method):
        return lambda **options: (
            sm.evaluate(
                cuts, sm.train_segmenter(counts, method=method, lang=lang, **options)
            ).f_score
        )

    def analyzer(method):
        def score(**options):
            model = sm.train_analyzer(counts, method=method, lang=lang, **options)
            stems = {word: [model.stem(word)] for word in lemmas}
            return sm.evaluate(lemmas, stems, "b-cubed").f_score

        return score

    def classes(**options):
        return tag_accuracy(sm.train_classes(sentences, n_classes=N_CLASSES, **options), train, dev)

    def constructions(**options):
        return connectedness(our_spans(sm.train_constructions(sentences, **options)), dev)[0]

    return {
        **{name: segmenter(name) for name in ("consensus", "categories", "baseline")},
        **{name: analyzer(name) for name in ("families", "allomorfessor")},
        "classes": classes,
        "constructions": constructions,
    }


def gain(score):
    seeds = range(N_SEEDS)
    return fmean(score(seed=seed) - score(seed=seed, keep_private=True) for seed in seeds)


@case
def privacy(data):
    columns, titles = [], []
    for lang, name in TEXTS.items():
        for size in SIZES:
            scores = scorers(data, lang, opening(data / name, size))
            titles.append(f"{lang}, {size / 1e6:g}M")
            columns.append({kind: gain(score) for kind, score in scores.items()})

    def row(kind):
        changes = [100 * column[kind] for column in columns]
        return [kind, *(f"{each:+.2f}" for each in [*changes, fmean(changes)])]

    print_table("Points gained over keep_private", ["", *titles, "Mean"], map(row, columns[0]))
