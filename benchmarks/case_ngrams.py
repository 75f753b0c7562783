"""N-gram models: training beside VariKN, scoring beside KenLM, and size against entropy."""

import math
import os
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import spacy_morphs as sm
from spacy_morphs.io.files import read_lines

from .harness import case, measure, print_table

SIZE = 1_238_833  # what VariKN's settings below give on the whole training file
SIZES = [10_000, 15_000, 20_000, 30_000, 50_000, 100_000, 200_000, 500_000, SIZE]
LARGEST_CLUSTERED = 200_000
PLOT = Path(__file__).parents[1] / "docs" / "ngram-sizes.svg"


def _lines(data, part):
    return read_lines(data / "language-model" / f"fi.{part}.txt.gz")


def _write(path, lines):
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(line + "\n" for line in lines)
    return path


def _train_varikn(stopwatch, train, held, output):
    import varikn

    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    with stopwatch:
        trainer = varikn.VarigramTrainer(True, False)
        trainer.set_datacost_scale(0.02)
        trainer.set_datacost_scale2(0.04)
        trainer.set_max_order(12)
        trainer.initialize(str(train), 0, 0, -1, str(held), "<s>", False, "")
        trainer.grow(1)
        trainer.write_file(str(output), True)


def _train_ours(stopwatch, train, held, output, **options):
    with stopwatch:
        sm.export(sm.train_ngrams(read_lines(train), held_out=read_lines(held), **options), output)


def _training_row(name, run, arpa, data):
    model = sm.import_arpa(arpa)
    bits = model.score(_lines(data, "test")).cross_entropy
    return (
        name,
        f"{len(model):,}",
        model.order,
        f"{bits:.3f}",
        f"{run.cpu:.1f}",
        f"{run.peak_mb:.0f}",
    )


_TRAINING_HEADER = ["", "N-grams", "Order", "Bits per word", "CPU s", "Peak MB"]


def _beside_varikn(data, every):
    """Both go from text files to an ARPA file. Ours is asked for as many n-grams as VariKN made."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        train = _write(folder / "train", islice(_lines(data, "train"), 0, None, every))
        held = _write(folder / "held", _lines(data, "held"))
        theirs = measure(_train_varikn, train, held, folder / "theirs.arpa")
        size = len(sm.import_arpa(folder / "theirs.arpa"))
        ours = measure(_train_ours, train, held, folder / "ours.arpa", size=size)
        rows = [
            _training_row("VariKN", theirs, folder / "theirs.arpa", data),
            _training_row("spacy-morphs", ours, folder / "ours.arpa", data),
        ]
    print_table(f"Growing and pruning, on 1/{every} of the text", _TRAINING_HEADER, rows)
    speed, memory = theirs.cpu / ours.cpu, ours.peak_mb / theirs.peak_mb
    print(f"\n{speed:.0f} times as fast, in {memory:.2f} times the memory")


@case
def ngrams_varikn(data):
    _beside_varikn(data, 1)


@case
def ngrams_varikn_tenth(data):
    _beside_varikn(data, 10)


@case
def ngrams_training(data):
    settings = {
        f"size={SIZE}": {"size": SIZE},
        f"size={SIZE}, order=6": {"size": SIZE, "order": 6},
        "no options": {},
        "order=3": {"order": 3},
    }
    with tempfile.TemporaryDirectory() as name:
        train, held = (_write(Path(name, part), _lines(data, part)) for part in ("train", "held"))
        arpa = Path(name, "ours.arpa")
        rows = (
            _training_row(label, measure(_train_ours, train, held, arpa, **options), arpa, data)
            for label, options in settings.items()
        )
        print_table("From text files to an ARPA file", _TRAINING_HEADER, rows)


def _quickest(job, repeats=3):
    times = []
    for _ in range(repeats):
        started = time.process_time()
        job()
        times.append(time.process_time() - started)
    return min(times)


def _largest_gap(model, peer, lines):
    """In log10, over every token and sentence end."""
    scores, gap = model.score(lines), 0.0
    for i, line in enumerate(lines):
        ours = scores.surprisals[scores.offsets[i] : scores.offsets[i + 1]] * -math.log10(2)
        ours = [*ours, scores.log_probs[i] / math.log(10) - ours.sum(dtype=float)]
        theirs = [each[0] for each in peer.full_scores(line)]
        gap = max(gap, *(abs(a - b) for a, b in zip(ours, theirs, strict=True)))
    return gap


@case
def ngrams_kenlm(data):
    import kenlm

    config = kenlm.Config()
    config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
    train, held = list(_lines(data, "train")), list(_lines(data, "held"))
    # KenLM adds <s> and </s> itself. Both files are used, so that less of the model stays cached.
    lines = [line[4:-5] for line in [*_lines(data, "test"), *held]]
    lists = [line.split() for line in lines]
    tokens = sum(map(len, lists)) + len(lines)

    def row(label, options, arpa):
        trained = sm.train_ngrams(train, held_out=held, **options)
        sm.export(trained, arpa)
        ours, peer = sm.import_arpa(arpa), kenlm.Model(str(arpa), config)
        jobs = [
            lambda: list(map(peer.score, lines)),
            lambda: ours.score(lines).log_probs,
            lambda: list(map(ours.log_prob, lines)),
            lambda: list(map(ours.log_prob, lists)),
        ]
        # In turns, so that noise falls on all alike and each finds the caches as another left them.
        rounds = [[_quickest(job, 1) for job in jobs] for _ in range(9)]
        theirs, *times = map(min, zip(*rounds, strict=True))
        checked = [*lines, "<w> never-seen <w> talo never-seen"]
        gap = max(_largest_gap(model, peer, checked) for model in (trained, ours))
        speeds = (f"{tokens / each / 1e6:.1f} ({theirs / each:.1f}x)" for each in times)
        return label, f"{len(ours):,}", f"{tokens / theirs / 1e6:.1f}", *speeds, f"{gap:.0e}"

    settings = {
        "grown, order 6": {"size": SIZE, "order": 6},
        "all of order 3": {"order": 3},
        "grown, order 4": {"size": 100_000, "order": 4},
        "clustered, order 4": {"size": 20_000, "order": 4, "cluster": True},
        "order 1": {"order": 1},
    }
    header = [
        "Model",
        "N-grams",
        "KenLM",
        "`score`",
        "`log_prob`, line",
        "`log_prob`, list",
        "Gap",
    ]
    with tempfile.TemporaryDirectory() as name:
        rows = (row(*each, Path(name, "model.arpa")) for each in settings.items())
        print_table("Millions of tokens a second, on one ARPA file", header, rows)


@case
def ngrams_sizes(data):
    train, held, test = (list(_lines(data, part)) for part in ("train", "held", "test"))
    settings = {
        "pruned 3-grams": {"order": 3, "grow": False},
        "pruned 5-grams": {"order": 5, "grow": False},
        "grown": {},
        "grown and clustered": {"cluster": True},
    }
    bits = {name: {} for name in settings}

    def row(size):
        for name, options in settings.items():
            if size <= LARGEST_CLUSTERED or "cluster" not in options:
                model = sm.train_ngrams(train, held_out=held, size=size, **options)
                bits[name][size] = model.score(test).cross_entropy
        return f"{size:,}", *(f"{by[size]:.3f}" if size in by else "" for by in bits.values())

    print_table("Bits per word", ["Size", *settings], map(row, SIZES))
    _plot(bits)


def _plot(bits):
    import matplotlib
    from matplotlib.figure import Figure

    matplotlib.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "0", "font.size": 9}
    figure = Figure(figsize=(8, 3.2), layout="constrained")
    left, right = figure.subplots(1, 2)
    for (name, by_size), marker in zip(bits.items(), "^so*", strict=True):
        style = {"marker": marker, "markersize": 4, "linewidth": 1, "label": name}
        left.plot(list(by_size), list(by_size.values()), **style)
        right.plot(
            list(by_size), [by_size[size] - bits["grown"][size] for size in by_size], **style
        )
    left.set(xscale="log", xlabel="size", ylabel="bits per word")
    right.set(xscale="log", xlabel="size", ylabel="bits per word above the grown model")
    left.legend(frameon=False)
    figure.savefig(PLOT, metadata={"Date": None, "Creator": None})


@case
def ngrams_interfaces(data):
    import spacy

    lines = [line for line in read_lines(data / "text" / "fi.books.txt.gz") if line.strip()]
    # In runs of 200 paragraphs, so that every book is in each part and a cache has text to follow.
    train, held, test = (
        [line for i, line in enumerate(lines) if i // 200 % 20 in part]
        for part in (range(17), [17], [18, 19])
    )
    segmenter = sm.train_segmenter(sm.count_words(train), method="baseline", lang="fi")
    models, rows = {}, []
    for name, options in {
        "words": {"fold_case": True, "normalize": True, "spell_unknown": True},
        "letters": {"units": "letters"},
        "morphs": {"segmenter": segmenter},
    }.items():
        started = time.process_time()
        models[name] = sm.train_ngrams(train, held_out=held, size=1_000_000, **options)
        rows.append((name, time.process_time() - started, models[name]))
    for name, parts, cache in [
        ("morphs and a cache of 1,000", ["morphs"], 1000),
        ("all three and the cache", list(models), 1000),
    ]:
        started = time.process_time()
        mixture = sm.interpolate([models[part] for part in parts], held, cache=cache)
        rows.append((name, time.process_time() - started, mixture))
    totals = ((name, seconds, model.score(test).total) for name, seconds, model in rows)
    print_table(
        "Units, with a million n-grams each",
        ["Model", "CPU s", "Bits per word", "Unknown words"],
        (
            (name, f"{s:.1f}", f"{t.cross_entropy:.2f}", f"{t.unknown_words / t.words:.2%}")
            for name, s, t in totals
        ),
    )

    nlp, bare = spacy.blank("fi"), spacy.blank("fi")
    nlp.add_pipe("morph_surprisal").model = models["morphs"]
    texts = [["Seitsemän veljestä asui Jukolan talossa."], test]

    def milliseconds(pipeline, text):
        return f"{1000 * _quickest(lambda: list(pipeline.pipe(text))):,.2f}"

    print_table(
        "Milliseconds with the model of morphs",
        ["", *(f"{sum(len(line.split()) for line in text):,} words" for text in texts)],
        (
            (label, *(milliseconds(pipeline, text) for text in texts))
            for label, pipeline in [
                ("spaCy's tokenizer alone", bare),
                ("with `morph_surprisal`", nlp),
            ]
        ),
    )
