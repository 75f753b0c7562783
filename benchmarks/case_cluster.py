"""Whole commands in one process and on two Dask workers, start-up included."""

import gzip
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import spacy_morphs as sm
from tools.gold_sets import word_counts

from .harness import case, print_table

PARTS = 32


@case
def cluster_count(data):
    with tempfile.TemporaryDirectory() as name:
        _compare(Path(name), "`count`", ["count"], *_corpus(data, Path(name), 16 * PARTS))


@case
def cluster_model(data):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _segmenter(data).save(folder / "model")
        _compare(
            folder, "`apply`, a segmenter", ["apply", "model"], *_corpus(data, folder, 24 * PARTS)
        )


@case
def cluster_pipeline(data):
    import spacy

    with tempfile.TemporaryDirectory() as name:
        folder, nlp = Path(name), spacy.blank("en")
        nlp.add_pipe("morph_segmenter").model = _segmenter(data)
        nlp.to_disk(folder / "model")
        _compare(folder, "`apply`, a pipeline", ["apply", "model"], *_corpus(data, folder, 4, 8))


def _segmenter(data):
    return sm.train_segmenter(word_counts(data, "en", 20_000))


def _corpus(data, folder, n_files, pieces=1):
    """Parts of the English novels, each in that many `pieces`. Past the last, they repeat."""
    with gzip.open(data / "text/en.novels.txt.gz") as file:
        lines = file.readlines()
    parts, words = PARTS * pieces, []
    (folder / "in").mkdir()
    for number in range(n_files * pieces):
        path = folder / "in" / f"{number:04}.txt"
        if number < parts:
            text = b"".join(lines[number::parts])
            path.write_bytes(text)
            words.append(len(text.split()))
        else:
            os.link(folder / "in" / f"{number % parts:04}.txt", path)
            words.append(words[number % parts])
    return len(words), sum(words)


def _compare(folder, job, command, n_files, n_words):
    def seconds(output, *options):
        program = [sys.executable, "-m", "spacy_morphs", *command]
        started = time.perf_counter()
        subprocess.run([*program, "in", "-q", "-o", output, *options], cwd=folder, check=True)
        return time.perf_counter() - started

    one, two = seconds("one"), seconds("two", "--workers", "2")
    same = subprocess.run(["diff", "-rq", "one", "two"], cwd=folder).returncode == 0
    row = [
        job,
        n_files,
        f"{n_words / 1e6:.1f}M",
        f"{one:.1f} s",
        f"{two:.1f} s",
        f"{one / two:.2f}x",
    ]
    print_table(
        "Wall time of the whole command",
        ["Job", "Files", "Words", "One process", "Two workers", "Speed-up", "Same bytes"],
        [[*row, "yes" if same else "no"]],
    )
