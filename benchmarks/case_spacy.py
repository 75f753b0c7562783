"""The plugin: taggers on morph embeddings, the cost of the components, and memory."""

import gzip
import mmap
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import deque
from itertools import islice
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import spacy
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed

import spacy_morphs as sm
from spacy_morphs.io.files import read_lines

from .harness import case, print_table

WIDTH, STEPS, BATCH = 64, 400, 32
HASH_EMBED = {
    "@architectures": "spacy.MultiHashEmbed.v2",
    "attrs": ["NORM", "PREFIX", "SUFFIX", "SHAPE"],
    "rows": [5000, 1000, 2500, 2500],
    "include_static_vectors": False,
}
ENCODE = {
    "@architectures": "spacy.MaxoutWindowEncoder.v2",
    "width": WIDTH,
    "depth": 2,
    "window_size": 1,
    "maxout_pieces": 3,
}
HEAD = {
    "@architectures": "spacy.Tagger.v2",
    "tok2vec": {"@architectures": "spacy.Tok2VecListener.v1", "width": WIDTH},
}


def read_treebank(path, vocab):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    for block in blocks:
        rows = [line.split("\t") for line in block.split("\n")]
        words, tags, features = zip(
            *((row[1], row[3], row[5]) for row in rows if row[0].isdigit()), strict=True
        )
        gold = Doc(vocab, words=list(words), tags=list(tags), pos=list(tags), morphs=list(features))
        yield Example(Doc(vocab, words=list(words)), gold)


def make_tagger(lang, model_path):
    nlp = spacy.blank(lang)
    ours = {"@architectures": "spacy_morphs.MorphEmbed.v1", "model_path": model_path}
    embed = {**(ours if model_path else HASH_EMBED), "width": WIDTH}
    model = {"@architectures": "spacy.Tok2Vec.v2", "embed": embed, "encode": ENCODE}
    nlp.add_pipe("tok2vec", config={"model": model})
    for name in ("tagger", "morphologizer"):
        nlp.add_pipe(name, config={"model": HEAD})
    return nlp


def run_tagger(data, lang, model_path, seed):
    """Percent of wrong tags and of wrong feature sets on dev."""
    fix_random_seed(seed)
    nlp = make_tagger(lang, model_path)
    train = list(read_treebank(data / f"treebanks/{lang}.train.conllu.gz", nlp.vocab))
    optimizer = nlp.initialize(lambda: train)
    optimizer.learn_rate = 0.005
    for _ in range(STEPS):
        nlp.update(random.sample(train, BATCH), sgd=optimizer, drop=0.1)
    dev = list(read_treebank(data / f"treebanks/{lang}.dev.conllu.gz", nlp.vocab))
    deque(nlp.pipe((each.predicted for each in dev), batch_size=256), maxlen=0)
    pairs = [pair for each in dev for pair in zip(each.predicted, each.reference, strict=True)]
    wrong_tags = mean(found.tag != gold.tag for found, gold in pairs)
    wrong_features = mean(str(found.morph) != str(gold.morph) for found, gold in pairs)
    return 100 * wrong_tags, 100 * wrong_features


def embeddings(data):
    """Each language, with the name and the model's path of both its embeddings."""
    for lang in ("fi", "tr"):
        with TemporaryDirectory() as folder:
            counts = sm.read_counts(data / f"wordlists/{lang}.txt.gz")
            sm.train_segmenter(counts, lang=lang).save(path := f"{folder}/model")
            yield lang, {"MultiHashEmbed": None, "MorphEmbed": path}


@case
def spacy_tagger(data):
    rows = []
    for lang, paths in embeddings(data):
        for name, path in paths.items():
            runs = [run_tagger(data, lang, path, seed) for seed in range(3)]
            rows.append([lang, name, *(f"{mean(x):.2f}" for x in zip(*runs, strict=True))])
    print_table("Taggers", ["", "Embedding", "Tag errors", "Feature errors"], rows)


def tagging_speeds(data, lang, paths):
    """Words a second on dev, in two passes of a pipeline that has just been loaded."""
    saved, runs = {}, {name: [] for name in paths}
    for name, path in paths.items():
        nlp = make_tagger(lang, path)
        train = list(read_treebank(data / f"treebanks/{lang}.train.conllu.gz", nlp.vocab))
        nlp.initialize(train.copy)  # the weights have no bearing on the speed
        saved[name] = nlp.to_bytes()
    del train
    for name in [*paths] * 5:
        nlp = make_tagger(lang, paths[name]).from_bytes(saved[name])
        dev = read_treebank(data / f"treebanks/{lang}.dev.conllu.gz", nlp.vocab)
        docs, speeds = [each.predicted for each in dev], []
        for _ in range(2):
            started = time.process_time()
            deque(nlp.pipe(docs, batch_size=256), maxlen=0)
            speeds.append(sum(map(len, docs)) / (time.process_time() - started))
        runs[name].append(speeds)
    for name, speeds in runs.items():
        yield [lang, name, *(f"{max(each):,.0f}" for each in zip(*speeds, strict=True))]


@case
def spacy_tagger_speed(data):
    rows = [row for lang, paths in embeddings(data) for row in tagging_speeds(data, lang, paths)]
    print_table("Words tagged a second", ["", "Embedding", "First pass", "Second pass"], rows)


PIPES = ("morph_segmenter", "allomorph_analyzer", "construction_detector")


def paragraphs(data, start, stop):
    path = sorted((data / "text").glob("en*"))[0]
    return list(islice(filter(str.strip, read_lines(path)), start, stop))


def english_models(data):
    nlp = spacy.blank("en")
    sentences = [[token.text for token in doc] for doc in nlp.pipe(paragraphs(data, 0, 8000))]
    analyzer = sm.train_analyzer([word for words in sentences for word in words], lang="en")
    return analyzer.segmenter, analyzer, sm.train_constructions(sentences)


def pipeline(models):
    nlp = spacy.blank("en")
    for name, model in zip(PIPES, models, strict=False):
        nlp.add_pipe(name).model = sm.from_bytes(model.to_bytes())
    return nlp


def pipe_rows(models, texts):
    """CPU time of a first and a second pass, as a multiple of the bare tokenizer's."""
    times = {n: [] for n in (0, 1, 3)}
    for _ in range(3):
        for n, runs in times.items():
            nlp, passes = pipeline(models[:n]), []
            for _ in range(2):
                started = time.process_time()
                deque(nlp.pipe(texts) if n else nlp.tokenizer.pipe(texts), maxlen=0)
                passes.append(time.process_time() - started)
            runs.append(passes)
    best = {n: [min(each) for each in zip(*runs, strict=True)] for n, runs in times.items()}
    return [[n, *(f"{a / b:.2f}" for a, b in zip(best[n], best[0], strict=True))] for n in (1, 3)]


@case
def spacy_pipe(data):
    rows = pipe_rows(english_models(data), paragraphs(data, 8000, 14000))
    print_table("Time against the tokenizer", ["Components", "First pass", "Second pass"], rows)


_BLANK = """
import importlib.metadata, sys, time
if sys.argv[1] == "hidden":
    found = importlib.metadata.entry_points(group="spacy_factories")
    others = [each for each in found if "spacy_morphs" not in each.value]
import spacy
if sys.argv[1] == "hidden":
    spacy.util.registry._entry_point_factories.get_all = lambda: {e.name: e.load() for e in others}
started = time.process_time()
spacy.blank("en")
assert ("spacy_morphs" in sys.modules) == (sys.argv[1] != "hidden")
print(time.process_time() - started)
"""


@case
def spacy_start(_):
    """With compiled bytecode, as pip leaves an installed package."""
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        runs = [
            [
                float(subprocess.check_output([sys.executable, "-c", _BLANK, state], env=env))
                for state in ("hidden", "installed")
            ]
            for _ in range(25)
        ]
    without, with_us = map(min, zip(*runs, strict=True))
    cells = [f"{1000 * without:.1f} ms", f"{1000 * with_us:.1f} ms", f"{with_us / without - 1:.1%}"]
    print_table("The first `spacy.blank`", ["Without us", "With us", "Added"], [cells])


def memory_rows(models, n_tokens):
    """Resident memory after each tenth of a stream in which words hardly ever repeat."""
    nlp, rng, batch = pipeline(models), random.Random(0), 10_000
    syllables = [consonant + vowel for consonant in "bdfghklmnprstv" for vowel in "aeiou"]
    for done in range(batch, n_tokens + 1, batch):
        words = map("".join, zip(*[iter(rng.choices(syllables, k=5 * batch))] * 5, strict=True))
        texts = list(map(" ".join, zip(*[words] * 100, strict=True)))
        with nlp.memory_zone():
            deque(nlp.pipe(texts), maxlen=0)
        if done % (n_tokens // 10) == 0:
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            yield [done, pages * mmap.PAGESIZE >> 20]


@case
def spacy_memory(data):
    print_table("Memory", ["Tokens", "MB"], list(memory_rows(english_models(data), 10_000_000)))
