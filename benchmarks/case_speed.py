"""Training and decoding beside Morfessor, SentencePiece and Hugging Face tokenizers."""

import gzip
import json
import tempfile
from itertools import islice
from pathlib import Path

from .harness import case, measure, print_table
from .peers import train_morfessor, train_sentencepiece

WORDS = 100_000
METHODS = ["consensus", "categories", "baseline"]
WORDS_PER_LINE = 100


@case
def baseline_training(data):
    print_table(
        f"Baseline on the commonest {WORDS:,} words (CPU time; peak memory of the process)",
        ["Language", "Tool", "Time", "Times ours", "Peak", "Cost", "Ours above it"],
        (row for lang in ["fi", "en"] for row in _baseline_rows(data, lang)),
    )


@case
def finnish(data):
    with tempfile.TemporaryDirectory() as folder:
        paths = {method: Path(folder, method) for method in METHODS}
        ours = {
            method: measure(_train_ours, data, "fi", None, method, path, repeats=2)
            for method, path in paths.items()
        }
        pieces = measure(_train_pieces, data, "fi", None, ours["baseline"].result["morphs"])
        spacy_import = measure(_import_spacy, repeats=5).cpu
        print_table(
            "Training on the whole Finnish list",
            ["Tool", "CPU", "Wall", "SentencePiece's CPU over it", "Peak", "File", "Loading"],
            [
                *(_training_row(m, ours[m], pieces, paths[m], spacy_import) for m in METHODS),
                ["SentencePiece", *_training_cells(pieces, pieces), "", ""],
            ],
        )
        print_table(
            "Decoding Finnish from a cold cache, one thread (million words per CPU second)",
            ["Input", "Peer", "Its speed", *METHODS],
            _decoding_rows(data, paths, pieces.result),
        )


def _baseline_rows(data, lang):
    ours = measure(_train_ours, data, lang, WORDS, "baseline", repeats=5)
    cost = ours.result["cost"]
    morfessor = measure(_train_morfessor, data, lang)
    pieces = measure(_train_pieces, data, lang, WORDS, ours.result["morphs"])
    for name, run, cells in [
        ("spacy-morphs", ours, [f"{cost:,.0f}", ""]),
        (
            "Morfessor",
            morfessor,
            [f"{morfessor.result:,.0f}", f"{cost / morfessor.result - 1:.3%}"],
        ),
        ("SentencePiece", pieces, ["", ""]),
    ]:
        times = f"{run.cpu / ours.cpu:.0f}x"
        yield [lang, name, f"{run.cpu:.2f} s", times, f"{run.peak_mb:.0f} MB", *cells]


def _training_cells(run, pieces):
    ratio = f"{pieces.cpu / run.cpu:.1f}x"
    return [f"{run.cpu:.1f} s", f"{run.wall:.1f} s", ratio, f"{run.peak_mb:.0f} MB"]


def _training_row(method, run, pieces, path, spacy_import):
    loading = measure(_load, path, repeats=5).cpu
    return [
        method,
        *_training_cells(run, pieces),
        f"{path.stat().st_size / 1e6:.1f} MB",
        f"{1000 * loading:.0f} ms, {loading / spacy_import:.0%} of `import spacy`",
    ]


def _decoding_rows(data, paths, pieces):
    for source, title, peers in [
        ("text", "Books", [("tokenizers, by paragraph", _decode_tokenizers, ())]),
        (
            "types",
            "Each word once",
            [
                ("SentencePiece, by word", _decode_pieces, (1,)),
                (f"SentencePiece, {WORDS_PER_LINE} to a line", _decode_pieces, (WORDS_PER_LINE,)),
            ],
        ),
    ]:
        ours = [measure(_decode_ours, data, source, path, repeats=3) for path in paths.values()]
        millions = ours[0].result / 1e6
        for name, job, arguments in peers:
            peer = measure(job, data, pieces, *arguments, repeats=3).cpu
            cells = [f"{millions / run.cpu:.1f} ({peer / run.cpu:.1f}x)" for run in ours]
            yield [title, name, f"{millions / peer:.1f}", *cells]


def _counts(data, lang, size=None):
    """Without our reader, so that a peer's process holds none of our memory."""
    with gzip.open(data / "wordlists" / f"{lang}.txt.gz", "rt", encoding="utf-8") as lines:
        return {word: int(count) for count, word in map(str.split, islice(lines, size))}


def _books(data):
    with gzip.open(data / "text" / "fi.books.txt.gz", "rt", encoding="utf-8") as file:
        return file.read()


def _train_ours(stopwatch, data, lang, size, method, path=None):
    from spacy_morphs import train_segmenter

    counts = _counts(data, lang, size)
    with stopwatch:
        model = train_segmenter(counts, method=method)
        model.segment("a")
    if path:
        model.save(path)
    return model.info()


def _train_morfessor(stopwatch, data, lang):
    return train_morfessor(stopwatch, _counts(data, lang, WORDS)).get_cost()


def _train_pieces(stopwatch, data, lang, size, n_pieces):
    return train_sentencepiece(stopwatch, _counts(data, lang, size), n_pieces)


def _import_spacy(stopwatch):
    with stopwatch:
        import spacy  # noqa: F401


def _load(stopwatch, path):
    from spacy_morphs import load

    with stopwatch:
        load(path).segment("a")


def _decode_ours(stopwatch, data, source, path):
    from spacy_morphs import load

    model = load(path)
    words = _books(data).split() if source == "text" else list(_counts(data, "fi"))
    with stopwatch:
        model.segment_batch(words)
    return len(words)


def _decode_pieces(stopwatch, data, pieces, per_line):
    import sentencepiece

    processor = sentencepiece.SentencePieceProcessor(model_proto=pieces)
    words = list(_counts(data, "fi"))
    lines = [" ".join(words[i : i + per_line]) for i in range(0, len(words), per_line)]
    with stopwatch:
        processor.encode(lines, num_threads=1)


def _decode_tokenizers(stopwatch, data, pieces):
    """With SentencePiece's vocabulary, and text that is lower-cased beforehand."""
    import sentencepiece
    import tokenizers

    processor = sentencepiece.SentencePieceProcessor(model_proto=pieces)
    vocab = [[processor.id_to_piece(i), processor.get_score(i)] for i in range(len(processor))]
    spec = {
        "version": "1.0",
        "pre_tokenizer": {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"},
        "model": {"type": "Unigram", "unk_id": processor.unk_id(), "vocab": vocab},
    }
    tokenizers.set_max_threads(1)
    tokenizer = tokenizers.Tokenizer.from_str(json.dumps(spec)).compile()
    paragraphs = _books(data).lower().splitlines()
    with stopwatch:
        tokenizer.encode_batch(paragraphs)
