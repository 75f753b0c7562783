"""Inputs of several shapes that nothing was tuned to, each with text of its language to learn."""

import gzip
import random
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

KNOWN_WORDS = 100_000
WORDS_PER_LINE = 20


@dataclass(frozen=True)
class Workload:
    name: str
    lang: str
    text: Path
    """A document to a line."""
    folder: Path
    """For the language: `words` is a word list, `corpus` is running text, and models go here."""

    def lines(self):
        return self.text.read_text("utf-8").splitlines()

    def words(self):
        return self.text.read_text("utf-8").split()


def make_workloads(data, folder):
    statutes = _lines(data / "text" / "fi.statutes.txt.gz", 25_000)
    tokens = " ".join(statutes).split()
    finnish = _lines(data / "wordlists" / "fi.txt.gz", 4 * KNOWN_WORDS)
    georgian = _lines(data / "wordlists" / "ka.txt.gz", KNOWN_WORDS)
    for lang, words, corpus in [
        ("fi", finnish[:KNOWN_WORDS], _lines(data / "text" / "fi.books.txt.gz", 40_000)),
        ("ka", georgian, _draw(georgian, seed=0)),
    ]:
        (folder / lang).mkdir()
        _write(folder / lang / "words", words)
        _write(folder / lang / "corpus", corpus)
    shapes = [
        ("Ten lines", "fi", statutes[:10]),
        ("Statutes", "fi", statutes),
        ("Georgian", "ka", _draw(georgian, seed=1)),
        ("Short documents", "fi", _in_lines(tokens[:150_000], 3)),
        ("One document", "fi", [" ".join(tokens)]),
        ("New words", "fi", _in_lines([row.split()[1] for row in finnish[KNOWN_WORDS:]])),
    ]
    return [
        Workload(name, lang, _write(folder / name, lines), folder / lang)
        for name, lang, lines in shapes
    ]


def _lines(path, count):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [line.rstrip("\n") for line in islice(file, count)]


def _draw(rows, seed):
    """Stands in for running text: words as often as their counts say."""
    counts, words = zip(*map(str.split, rows), strict=True)
    return _in_lines(random.Random(seed).choices(words, list(map(int, counts)), k=500_000))


def _in_lines(words, size=WORDS_PER_LINE):
    return [" ".join(words[start : start + size]) for start in range(0, len(words), size)]


def _write(path, lines):
    path.write_text("".join(line + "\n" for line in lines), "utf-8")
    return path
