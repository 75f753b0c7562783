"""The default model through each interface, on Finnish statutes, which nothing was tuned to."""

import gzip
import resource
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

import spacy_morphs as sm
from tools.gold_sets import word_counts

from .harness import Stopwatch, case, measure, print_table
from .peers import train_sentencepiece

LINES = {"small": 10, "large": 50_000}
PIECES_SCRIPT = """
import sys, sentencepiece
processor = sentencepiece.SentencePieceProcessor(model_file=sys.argv[1])
with open(sys.argv[2], encoding="utf-8") as file:
    while lines := file.readlines(1 << 18):
        for pieces in processor.encode(lines, out_type=str, num_threads=1):
            sys.stdout.write(" ".join(pieces) + "\\n")
"""


@case
def interfaces(data):
    with tempfile.TemporaryDirectory() as name:
        folder, counts = Path(name), word_counts(data, "fi", 100_000)
        sm.train_segmenter(counts).save(folder / "ours")
        (folder / "pieces").write_bytes(train_sentencepiece(Stopwatch(), counts, 15_000))
        print_table(
            "Segmenting statutes through each interface (CPU time; strings out)",
            ["Input", "Interface", "Time", "Beside", "Its time", "Its time over ours"],
            (row for size in LINES for row in _rows(data, folder, size)),
        )


def _rows(data, folder, size):
    with gzip.open(data / "text" / "fi.statutes.txt.gz", "rt", encoding="utf-8") as file:
        text = "".join(islice(file, LINES[size]))
    (folder / "text").write_text(text, "utf-8")
    commands = [
        ["-m", "spacy_morphs", "segment", folder / "ours", folder / "text"],
        ["-c", PIECES_SCRIPT, folder / "pieces", folder / "text"],
    ]

    def pair(job):
        return [measure(job, folder, ours, repeats=3).cpu for ours in (True, False)]

    for interface, peer, (ours, theirs) in [
        ("`segment`, word by word", "SentencePiece", pair(_word_by_word)),
        ("command, start-up included", "a SentencePiece script", map(_command, commands)),
        ("`nlp.pipe`", "the bare tokenizer", pair(_pipe)),
    ]:
        times = [
            f"{1000 * ours:,.1f} ms",
            peer,
            f"{1000 * theirs:,.1f} ms",
            f"{theirs / ours:.1f}x",
        ]
        yield [f"{len(text.split()):,} words", interface, *times]


def _command(arguments):
    def once():
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL, check=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    return min(once() for _ in range(3))


def _word_by_word(stopwatch, folder, ours):
    import sentencepiece

    processor = sentencepiece.SentencePieceProcessor(model_file=str(folder / "pieces"))
    segment = sm.load(folder / "ours").segment if ours else processor.encode_as_pieces
    words = (folder / "text").read_text("utf-8").split()
    with stopwatch:
        for word in words:
            segment(word)


def _pipe(stopwatch, folder, ours):
    import spacy

    nlp = spacy.blank("fi")
    if ours:
        nlp.add_pipe("morph_segmenter").model = sm.load(folder / "ours")
    lines = (folder / "text").read_text("utf-8").splitlines()
    with stopwatch:
        for _ in nlp.pipe(lines):
            pass
