"""Constructions beside gensim's Phrases: what they find, and how quickly."""

import gzip
import math
import subprocess
import sys
import tempfile
from collections import Counter, deque
from itertools import chain, groupby, islice, pairwise
from pathlib import Path

import spacy_morphs as sm
from spacy_morphs.text.privacy import private_tokens

from .harness import case, measure, percent, print_table

NOVELS = "text/en.novels.txt.gz"
GENSIM_SETTINGS = {
    "gensim, defaults": {},
    "gensim, NPMI 0.3": {"scoring": "npmi", "threshold": 0.3},
    "gensim, NPMI 0.5, min_count 2": {"scoring": "npmi", "threshold": 0.5, "min_count": 2},
    "gensim, NPMI 0.5, min_count 3": {"scoring": "npmi", "threshold": 0.5, "min_count": 3},
}


def read_columns(path):
    """The rows of each sentence, without comments, multiword tokens and empty nodes."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        runs = groupby(file, lambda line: bool(line.strip()))
        sentences = [[line.rstrip("\n").split("\t") for line in run] for full, run in runs if full]
    return [[row for row in rows if row[0].isdigit()] for rows in sentences]


def is_word(token):
    return any(map(str.isalnum, token))


def words_of(sentences):
    return [[row[1].lower() for row in rows] for rows in sentences]


def our_spans(model):
    fixed = {row.pattern: sum(word is not None for word in row.words) for row in model.table()}
    return lambda words: [match[:2] for match in model.find(words) if fixed[match.pattern] > 1]


def gensim_spans(sentences, **settings):
    from gensim.models.phrases import Phrases

    frozen = Phrases(sentences, delimiter="\t", **settings).freeze()

    def spans(words):
        start = 0
        for phrase in frozen[words]:
            end = start + phrase.count("\t") + 1
            if end > start + 1 and all(map(is_word, words[start:end])):
                yield start, end
            start = end

    return spans


def connectedness(spans_of, trees):
    """The share of matches with just one head outside them, and the share of words covered."""
    connected = matches = covered = total = 0
    for rows, words in zip(trees, words_of(trees), strict=True):
        total += sum(row[3] != "PUNCT" for row in rows)
        for start, end in spans_of(words):
            matches += 1
            connected += sum(not start < int(row[6]) <= end for row in rows[start:end]) == 1
            covered += sum(row[3] != "PUNCT" for row in rows[start:end])
    return connected / max(matches, 1), covered / total


def expression_scores(spans_of, sentences, gold):
    """Precision, recall and F1, by first and last token."""
    found = {(i, *span) for i, words in enumerate(sentences) for span in spans_of(words)}
    right = len(found & gold)
    return right / len(found), right / len(gold), 2 * right / (len(found) + len(gold))


def dimsum_expressions(sentences):
    gold = set()
    for i, rows in enumerate(sentences):
        firsts, lasts = {}, {}
        for row in rows:
            if parent := int(row[5] or 0):
                first = firsts[int(row[0])] = firsts.get(parent, parent)
                lasts[first] = int(row[0])
        gold |= {(i, first - 1, last) for first, last in lasts.items()}
    return gold


def unigram_bits(train, test):
    """As in `bits_per_word`, rare and private words are one word, and a sentence has an end."""
    fold = sm.train_constructions(train[:1])._options.normalizer.fold
    train, test = ([[fold(word) for word in words] for words in part] for part in (train, test))
    seen = Counter(chain.from_iterable(train))
    for word in private_tokens(seen):
        del seen[word]

    def symbols(sentences):
        for word in chain.from_iterable([*words, ""] for words in sentences):
            yield word if seen[word] > 1 else "<rare>" if is_word(word) else ""

    counts = Counter(symbols(train))
    total = counts.total()
    return sum(math.log2(total / counts[each]) for each in symbols(test)) / sum(map(len, test))


@case
def constructions(data):
    trees = {
        lang: [
            read_columns(data / f"treebanks/{lang}.{part}.conllu.gz") for part in ("train", "dev")
        ]
        for lang in ("en", "fi", "tr")
    }

    def ours(**options):
        return lambda words: our_spans(sm.train_constructions(words, **options))

    tools = {
        "defaults": ours(),
        **{f"threshold {value}": ours(threshold=value) for value in (0.1, 0.3, 0.4, 0.5)},
        "fixed expressions": ours(fixed_expressions=True),
        **{
            name: lambda words, settings=settings: gensim_spans(words, **settings)
            for name, settings in GENSIM_SETTINGS.items()
        },
        "any two neighbours": lambda _: (
            lambda words: [
                (i, i + 2) for i, pair in enumerate(pairwise(words)) if all(map(is_word, pair))
            ]
        ),
    }

    def cell(name, train, dev):
        connected, coverage = connectedness(tools[name](words_of(train)), dev)
        return percent(connected) + ("" if "any" in name else f" at {percent(coverage)}")

    print_table(
        "Connected matches, at coverage",
        ["", *trees],
        ([name, *(cell(name, *parts) for parts in trees.values())] for name in tools),
    )

    dimsum = read_columns(data / "phrases/dimsum16.train.gz")
    words, gold = words_of(dimsum), dimsum_expressions(dimsum)
    text = words + words_of(trees["en"][0])
    # The constants of fixed expressions were chosen on the even blocks of 20 sentences.
    unseen = [each if i // 20 % 2 else [] for i, each in enumerate(words)]
    unseen_gold = {each for each in gold if unseen[each[0]]}

    def expressions(name):
        spans = tools[name](text)
        _, _, on_unseen = expression_scores(spans, unseen, unseen_gold)
        return [name, *map(percent, [*expression_scores(spans, words, gold), on_unseen])]

    print_table(
        "Multiword expressions of DiMSUM",
        ["", "Precision", "Recall", "F1", "F1 on the half not tuned on"],
        map(expressions, ["fixed expressions", *GENSIM_SETTINGS]),
    )

    def bits(lang):
        train, dev = map(words_of, trees[lang])
        models = [sm.train_constructions(train, fixed_expressions=each) for each in (True, False)]
        figures = [unigram_bits(train, dev), *(model.bits_per_word(dev) for model in models)]
        return [lang, *(f"{figure:.3f}" for figure in figures)]

    header = ["", "Unigram", "Fixed expressions", "Defaults"]
    print_table("Held-out bits per word", header, map(bits, trees))


class Lines:
    """Streams a tokenized file, as gensim's LineSentence does."""

    def __init__(self, path, limit=None):
        self.path, self.limit = path, limit

    def __iter__(self):
        with open(self.path, encoding="utf-8") as file:
            yield from map(str.split, islice(file, self.limit))


def tokenize_novels(data, path):
    """Write a sentence a line, in lower case, and return the number of tokens in each."""
    lengths = []
    with open(path, "w", encoding="utf-8") as file:
        for sentence in sm.read_sentences(data / NOVELS):
            file.write(" ".join(sentence).lower() + "\n")
            lengths.append(len(sentence))
    return lengths


def learn_ours(stopwatch, lines, output=None):
    train = sm.train_constructions
    with stopwatch:
        model = train(lines)
    if output:
        model.save(output)
    return len(model)


def learn_gensim(stopwatch, lines, output):
    from gensim.models.phrases import Phrases

    with stopwatch:
        first = Phrases(lines).freeze()  # freezing frees the counts, which keeps the peak low
        Phrases(first[lines])
    first.save(str(output))


def apply_model(stopwatch, how, path, lines):
    if how == "gensim":
        from gensim.models.phrases import FrozenPhrases

        find = FrozenPhrases.load(str(path)).__getitem__
    else:
        model = sm.load(path)
        find = model.find
    sentences = iter(lines)
    while batch := list(islice(sentences, 10_000)):
        with stopwatch:
            if how == "batch":
                model.find_batch(batch)
            else:
                deque(model.find_batch(batch) if how == "lists" else map(find, batch), 0)


@case
def construction_speed(data):
    with tempfile.TemporaryDirectory() as name:
        text, ours, theirs = (Path(name) / each for each in ("text", "ours", "theirs"))
        lengths = tokenize_novels(data, text)
        peer = measure(learn_gensim, Lines(text), theirs)

        def learning():
            for share in (14, 7, 3.5, 2, 1):
                limit = round(len(lengths) / share)
                run, size = measure(learn_ours, Lines(text, limit), ours), sum(lengths[:limit])
                rate = f"{1e6 * run.cpu / size:.2f} s"
                yield ["ours", f"{size:,}", f"{run.cpu:.1f} s", rate, f"{run.peak_mb:.0f} MB"]
            rate = f"{1e6 * peer.cpu / size:.2f} s"
            yield [
                "gensim, two passes",
                f"{size:,}",
                f"{peer.cpu:.1f} s",
                rate,
                f"{peer.peak_mb:.0f} MB",
            ]

        print_table("Learning", ["", "Tokens", "CPU", "A million", "Peak"], learning())
        runs = {
            title: measure(apply_model, how, theirs if how == "gensim" else ours, Lines(text)).cpu
            for title, how in [
                ("frozen gensim, one pass", "gensim"),
                ("find", "find"),
                ("find_batch", "batch"),
                ("find_batch, read as lists", "lists"),
            ]
        }
        slowest = next(iter(runs.values()))
        rows = ([title, f"{cpu:.2f} s", f"{slowest / cpu:.1f}x"] for title, cpu in runs.items())
        print_table("Finding", ["", "CPU", "Speed-up"], rows)


def run_command(stopwatch, *arguments):
    with stopwatch:
        command = [sys.executable, "-m", "spacy_morphs", *map(str, arguments)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def run_pipeline(stopwatch, path, lines):
    import spacy

    nlp = spacy.blank("en")
    if path:
        nlp.add_pipe("construction_detector").model = sm.load(path)
    for _ in nlp.pipe(lines):  # fills the caches
        pass
    with stopwatch:
        return sum(map(len, nlp.pipe(lines)))


@case
def construction_interfaces(data):
    with tempfile.TemporaryDirectory() as name:
        model = Path(name) / "model"
        commands = {
            "train constructions, the novels": [
                "train",
                "constructions",
                data / NOVELS,
                "-qo",
                model,
            ],
            "train classes, the novels": ["train", "classes", data / NOVELS, "-qo", f"{model}2"],
            "find, the novels": ["find", model, data / NOVELS],
            "concordance, the novels": ["concordance", model, "as _ as", data / NOVELS],
        }
        rows = (
            [title, f"{measure(run_command, *each).wall:.2f} s"] for title, each in commands.items()
        )
        print_table("Commands", ["", "Wall"], rows)

        with gzip.open(data / NOVELS, "rt", encoding="utf-8") as file:
            paragraphs = list(islice(file, 5000))
        inputs = {
            "paragraphs": paragraphs,
            "100 paragraphs each": ["".join(paragraphs[i : i + 100]) for i in range(0, 5000, 100)],
        }

        def row(title):
            bare, ours = (
                measure(run_pipeline, each, inputs[title], repeats=2) for each in (None, model)
            )
            return [title, f"{bare.cpu:.2f} s", f"{ours.cpu:.2f} s", f"{ours.cpu / bare.cpu:.2f}x"]

        print_table(
            "spaCy", ["Documents", "Tokenizer", "With the detector", "Ratio"], map(row, inputs)
        )
