"""The default segmenter and analyzer through Python and the command line, on every workload."""

import re
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import spacy_morphs as sm
from spacy_morphs.io.files import read_lines

from .harness import Stopwatch, case, measure, print_table
from .matrix import Row, print_matrix, run_command, run_python
from .peers import train_sentencepiece
from .workloads import make_workloads

PIECES = 15_000
DRAWN_WORDS = 50_000
SNOWBALL = {"fi": "finnish"}
PIECES_SCRIPT = """
import sys, sentencepiece
processor = sentencepiece.SentencePieceProcessor(model_file=sys.argv[1])
with open(sys.argv[2], encoding="utf-8") as file:
    while lines := file.readlines(1 << 18):
        for pieces in processor.encode(lines, out_type=str, num_threads=1):
            sys.stdout.write(" ".join(pieces) + "\\n")
"""
PIECES_TRAINING_SCRIPT = f"""
import sys, sentencepiece
sentencepiece.SentencePieceTrainer.train(
    input=sys.argv[1], model_prefix=sys.argv[2], vocab_size={PIECES}, hard_vocab_limit=False,
    max_sentence_length=1 << 30, num_threads=1, minloglevel=2
)
"""
SNOWBALL_SCRIPT = """
import re, sys, Stemmer
stem = Stemmer.Stemmer(sys.argv[1], int(sys.argv[2])).stemWords
split = re.compile(r"\\w+|\\S").findall
with open(sys.argv[3], encoding="utf-8") as file:
    for line in file:
        sys.stdout.write(" ".join(stem(split(line.lower()))) + "\\n")
"""


@case
def interfaces(data):
    def beside(peer, title, job):
        return Row(title, partial(job, ours=True), peer, partial(job, ours=False))

    pieces, snowball = partial(beside, "SentencePiece"), partial(beside, "PyStemmer")
    rows = [
        pieces("`load`, and a first line", _load),
        pieces("`segment`", _segment),
        pieces("`segment_batch`, read as lists", _segment_batch),
        pieces("`segment_text`, by line", _segment_text),
        pieces("`nbest` of 5", _nbest),
        pieces("`sample`", _sample),
        pieces("Command `segment`", _segment_command),
        snowball("`stem`", _stem),
        snowball("`stem_batch`", _stem_batch),
        snowball("Command `analyze --to stems`", _stems_command),
        Row("`analyze`", _analyze),
        Row("`analyze_batch`, base forms read", _analyze_batch),
        Row("Command `analyze`", _analyze_command),
        beside("`Counter` and `re`", "`count_words`", _count),
    ]
    print_matrix("Segmenter and analyzer", data, _prepare, rows)


@case
def file_to_file(data):
    with tempfile.TemporaryDirectory() as name:
        finnish, *_ = make_workloads(data, Path(name))
        _prepare(finnish.folder, finnish.lang)
        statutes = list(read_lines(data / "text" / "fi.statutes.txt.gz"))

        def row(n_lines):
            text = "".join(line + "\n" for line in statutes[:n_lines])
            finnish.text.write_text(text, "utf-8")
            ours, theirs = (
                measure(_segment_command, finnish, each, repeats=5).cpu for each in (True, False)
            )
            times = f"{ours:.2f} s", f"{theirs:.2f} s", f"{theirs / ours:.1f}x"
            return [f"{len(text.split()):,}", *times]

        print_table(
            "`segment` on the statutes, start-up included (CPU time)",
            ["Words", "Time", "A SentencePiece script", "Ratio"],
            map(row, [50_000, 150_000, None]),
        )


@case
def interfaces_training(data):
    rows = [
        Row(
            f"`train segmenter --method {method}`",
            partial(_train_command, method=method),
            "SentencePiece",
            _train_pieces,
        )
        for method in ("consensus", "baseline")
    ]
    print_matrix("From a text file to a model file", data, lambda *_: None, rows)


def _prepare(folder, lang):
    counts = sm.read_counts(folder / "words")
    analyzer = sm.train_analyzer(counts, lang=lang)
    analyzer.save(folder / "analyzer")
    analyzer.segmenter.save(folder / "segmenter")
    (folder / "pieces").write_bytes(train_sentencepiece(Stopwatch(), counts, PIECES))


def _open(workload, ours):
    if ours:
        return sm.load(workload.folder / "segmenter")
    import sentencepiece

    return sentencepiece.SentencePieceProcessor(model_file=str(workload.folder / "pieces"))


def _time_each(stopwatch, function, items):
    with stopwatch:
        for item in items:
            function(item)


def _load(stopwatch, workload, ours):
    _open(workload, ours)  # for the imports
    line = " ".join(workload.words()[:20])
    with stopwatch:
        model = _open(workload, ours)
        (model.segment_text if ours else model.encode_as_pieces)(line)


def _segment(stopwatch, workload, ours):
    model = _open(workload, ours)
    _time_each(stopwatch, model.segment if ours else model.encode_as_pieces, workload.words())


def _segment_batch(stopwatch, workload, ours):
    model, lines = _open(workload, ours), workload.lines()
    with stopwatch:
        if ours:
            found = model.segment_batch(" ".join(lines).split())
        else:
            found = model.encode(lines, out_type=str, num_threads=1)
        for _ in found:
            pass


def _segment_text(stopwatch, workload, ours):
    model = _open(workload, ours)
    mark = model.segment_text if ours else lambda line: " ".join(model.encode_as_pieces(line))
    _time_each(stopwatch, mark, workload.lines())


def _nbest(stopwatch, workload, ours):
    model = _open(workload, ours)
    nbest = model.nbest if ours else model.nbest_encode_as_pieces
    _time_each(stopwatch, lambda word: nbest(word, 5), workload.words()[:DRAWN_WORDS])


def _sample(stopwatch, workload, ours):
    model = _open(workload, ours)
    draw = model.sample if ours else lambda word: model.sample_encode_as_pieces(word, -1, 1.0)
    _time_each(stopwatch, draw, workload.words()[:DRAWN_WORDS])


def _segment_command(stopwatch, workload, ours):
    if ours:
        run_command(stopwatch, "segment", workload.folder / "segmenter", workload.text)
    else:
        run_python(stopwatch, "-c", PIECES_SCRIPT, workload.folder / "pieces", workload.text)


def _train_command(stopwatch, workload, method):
    options = "--method", method, "-q", "-o", workload.folder / "trained"
    run_command(stopwatch, "train", "segmenter", workload.text, *options)


def _train_pieces(stopwatch, workload):
    run_python(stopwatch, "-c", PIECES_TRAINING_SCRIPT, workload.text, workload.folder / "trained")


def _stemmers(workload, ours):
    """For a word and for many. None where Snowball lacks the language."""
    if ours:
        analyzer = sm.load(workload.folder / "analyzer")
        return analyzer.stem, analyzer.stem_batch
    import Stemmer

    if workload.lang not in SNOWBALL:
        return None
    stemmer = Stemmer.Stemmer(SNOWBALL[workload.lang], _snowball_cache(workload))
    return stemmer.stemWord, stemmer.stemWords


def _snowball_cache(workload):
    """It is quickest with room for every word, or with none where no word comes twice."""
    return 0 if workload.name == "New words" else 1 << 20


def _plain_words(text):
    """Snowball needs its words without capitals and punctuation."""
    return re.findall(r"\w+", text.lower())


def _stem(stopwatch, workload, ours):
    if stemmers := _stemmers(workload, ours):
        _time_each(stopwatch, stemmers[0], _plain_words(workload.text.read_text("utf-8")))


def _stem_batch(stopwatch, workload, ours):
    if stemmers := _stemmers(workload, ours):
        _time_each(stopwatch, stemmers[1], list(map(_plain_words, workload.lines())))


def _stems_command(stopwatch, workload, ours):
    if ours:
        model = workload.folder / "analyzer"
        run_command(stopwatch, "analyze", model, workload.text, "--to", "stems")
    elif workload.lang in SNOWBALL:
        settings = SNOWBALL[workload.lang], _snowball_cache(workload)
        run_python(stopwatch, "-c", SNOWBALL_SCRIPT, *settings, workload.text)


def _analyze(stopwatch, workload):
    _time_each(stopwatch, sm.load(workload.folder / "analyzer").analyze, workload.words())


def _analyze_batch(stopwatch, workload):
    analyzer, words = sm.load(workload.folder / "analyzer"), workload.words()
    with stopwatch:
        analyzer.analyze_batch(words).base_forms  # noqa: B018


def _analyze_command(stopwatch, workload):
    run_command(stopwatch, "analyze", workload.folder / "analyzer", workload.text)


def _count(stopwatch, workload, ours):
    count, lines = sm.count_words, workload.lines()
    with stopwatch:
        count(lines) if ours else Counter(re.findall(r"\w+", "\n".join(lines)))
