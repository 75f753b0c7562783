"""Growth to ten times the usual size, inputs past the limits, Ctrl-C, and threads."""

import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

import spacy_morphs as sm
from spacy_morphs.io.corpus.sources import count_files
from spacy_morphs.io.files import read_lines
from tools.gold_sets import word_counts

from .harness import case, measure, print_table

MEMORY_CAP, TIME_CAP = 2 << 30, 120
SAVED = Path(__file__).parent.parent / "tests" / "saved"


def _many_words(data, size):
    """The Finnish list, filled up with made-up compounds of its words."""
    counts = word_counts(data, "fi", size)
    words, rng = list(counts), np.random.default_rng(0)
    while len(counts) < size:
        pairs = rng.integers(0, (20_000, 100_000), (size - len(counts), 2)).tolist()
        counts.update((words[first] + words[second], 1) for first, second in pairs)
    return counts


def _train_on_words(stopwatch, data, size, name, options):
    counts, train = _many_words(data, size), getattr(sm, name)
    with stopwatch:
        train(counts, **options)


def _write_text(data, path, size):
    """Runs of the novels' words from random places, one to a line."""
    words = " ".join(read_lines(data / "text" / "en.novels.txt.gz")).split()
    starts = np.random.default_rng(0).integers(0, len(words) - 20, size // 20).tolist()
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(" ".join(words[start : start + 20]) + "\n" for start in starts)


def _count(path):
    return count_files([path])


def _constructions(path):
    return sm.train_constructions(sm.read_sentences(path))


def _ngrams(path):
    return sm.train_ngrams(read_lines(path), size=1_000_000)


def _time(stopwatch, job, *args):
    with stopwatch:
        job(*args)


def _growth(name, small, large):
    cells = (f"{run.cpu:.1f} s, {run.peak_mb:,.0f} MB" for run in (small, large))
    return [name, *cells, f"{large.cpu / small.cpu:.1f}x", f"{large.peak_mb / small.peak_mb:.1f}x"]


@case
def growth_in_words(data):
    jobs = {
        "Default segmenter": ("train_segmenter", {}),
        "Baseline": ("train_segmenter", {"method": "baseline"}),
        "Analyzer": ("train_analyzer", {}),
    }
    print_table(
        "Training by the number of distinct words (CPU time and peak memory)",
        ["Job", "500,000", "5,000,000", "Time", "Memory"],
        (
            _growth(name, *(measure(_train_on_words, data, n, *job) for n in (500_000, 5_000_000)))
            for name, job in jobs.items()
        ),
    )


@case
def growth_in_tokens(data):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / str(size) for size in (10_000_000, 100_000_000)]
        for path in paths:
            _write_text(data, path, int(path.name))
        jobs = {"Counting": _count, "Constructions": _constructions, "N-grams": _ngrams}
        print_table(
            "Training by the length of the text (CPU time and peak memory)",
            ["Job", "10M words", "100M words", "Time", "Memory"],
            (
                _growth(name, *(measure(_time, job, path) for path in paths))
                for name, job in jobs.items()
            ),
        )


def _capped(*arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (TIME_CAP, TIME_CAP))

    command = [sys.executable, *map(str, arguments)]
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, preexec_fn=cap, text=True, **streams) as process:
        message = process.stderr.read().strip().splitlines()[-1:]
        _, status, usage = os.wait4(process.pid, 0)
    outcome = (
        message[0].rsplit(": ", 1)[-1].split(". ")[0] if status and message else status or "done"
    )
    return outcome, f"{usage.ru_utime + usage.ru_stime:.1f} s", f"{usage.ru_maxrss / 1024:.0f} MB"


@case
def limits(data):
    models = {
        "segment": "1-consensus.morphs",
        "analyze": "1-families.morphs",
        "find": "1-constructions.morphs",
        "score": "1-ngrams.morphs",
    }
    with tempfile.TemporaryDirectory() as folder:
        token, line, out = (Path(folder) / name for name in ("token", "line", "out"))
        token.write_text("walks " + "ab" * 5_000_000 + " walked\n")
        piece = " ".join(islice(read_lines(data / "text" / "fi.books.txt.gz"), 3000)).encode()
        with open(line, "wb") as file:
            file.writelines([piece] * (2**30 // len(piece) + 1))
        commands = {name: [name, SAVED / model] for name, model in models.items()} | {
            "join": ["join"],
            "train segmenter": ["train", "segmenter", "-qo", out],
            "train constructions": ["train", "constructions", "-qo", out],
            "train ngrams": ["train", "ngrams", "-qo", out],
        }
        nbest = f"import spacy_morphs as sm; sm.load({str(SAVED / models['segment'])!r})"
        print_table(
            f"Under caps of {MEMORY_CAP >> 30} GB and {TIME_CAP} s",
            ["Input", "Command", "Outcome", "CPU time", "Peak memory"],
            [
                *(
                    [size, name, *_capped("-m", "spacy_morphs", *command, path)]
                    for size, path in [("10 MB token", token), ("1 GB line", line)]
                    for name, command in commands.items()
                ),
                ["A million best", "nbest", *_capped("-c", nbest + ".nbest('ab' * 99, 10**6)")],
            ],
        )


def _longest_wait(_, data, name):
    """The most CPU time that the main thread went without handling a signal."""
    counts, books = word_counts(data, "fi"), data / "text" / "fi.books.txt.gz"
    words = list(counts)
    jobs = {
        "consensus": partial(sm.train_segmenter, counts),
        "categories": partial(sm.train_segmenter, counts, method="categories"),
        "baseline": partial(sm.train_segmenter, counts, method="baseline"),
        "families": lambda: sm.train_analyzer(counts).analyze_batch(words),
        "allomorfessor": partial(sm.train_analyzer, counts, method="allomorfessor", max_epochs=1),
        "constructions": partial(_constructions, data / "text" / "en.novels.txt.gz"),
        "classes": partial(sm.train_classes, sm.read_sentences(books)),
        "ngrams": partial(_ngrams, data / "language-model" / "fi.train.txt.gz"),
    }
    times = [time.thread_time()]
    signal.signal(signal.SIGALRM, lambda *_: times.append(time.thread_time()))
    signal.setitimer(signal.ITIMER_REAL, 0.02, 0.02)
    jobs[name]()
    signal.setitimer(signal.ITIMER_REAL, 0)
    return np.diff(times).max()


@case
def interruption(data):
    names = ["consensus", "categories", "baseline", "families", "allomorfessor"]
    names += ["constructions", "classes", "ngrams"]
    print_table(
        "The longest that Ctrl-C would wait during training (seconds)",
        names,
        [[f"{measure(_longest_wait, data, name).result:.2f}" for name in names]],
    )


@case
def threads(data):
    words = list(word_counts(data, "fi"))
    model = sm.train_segmenter(word_counts(data, "fi", 100_000))

    def seconds(n_threads):
        started = time.perf_counter()
        with ThreadPoolExecutor(n_threads) as pool:
            list(pool.map(model.segment_batch, [words[:363_000], words[363_000:]] * 2))
        return time.perf_counter() - started

    one, two = (min(seconds(n) for _ in range(3)) for n in (1, 2))
    print_table(
        "`segment_batch` on new words, with one shared model",
        ["One thread", "Two", "Gain"],
        [[f"{one:.2f} s", f"{two:.2f} s", f"{one / two:.2f}x"]],
    )
