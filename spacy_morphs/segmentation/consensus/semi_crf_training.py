"""Choosing the semi-CRF's features, and fitting their weights."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..._core.arrays import Float32s, Int64s, examples_of, shuffled
from ..._core.strings import StringTable
from ...progress import Progress, chunks
from ..word_arrays import FORCED, FREE, WordArrays
from ._semi_crf import FEATURE_WIDTH, LONGEST_MORPH, SemiCrfTrainer
from .distillation_data import DistillationData
from .semi_crf import SemiCrf


@dataclass(frozen=True)
class Schedule:
    longest: int
    """Every string up to this length is a feature, if it is seen `least_count` times."""
    least_count: int
    least_morph_count: int
    epochs: int
    rate: float
    feature_rate: float = 0.0
    caution: float = 0.1
    """Where AdaGrad's sums of squares start: the more, the less one example can teach."""


def learn_semi_crf(
    data: DistillationData,
    schedule: Schedule,
    seed: int,
    progress: Progress | None,
    base: Float32s | None = None,
    features: Float32s | None = None,
    watch: Callable[[SemiCrf], None] = lambda _: None,
) -> tuple[SemiCrf, Float32s]:
    """Fit the semi-CRF, and weights for the dense features, to the target probabilities of cuts.

    `base` adds to each cut's score. `watch` sees the semi-CRF at the start and after each epoch.
    """
    words, order = data.words, data.order
    targets = np.where(words.constraints == FREE, data.targets, words.constraints == FORCED).astype(
        "f4"
    )
    strings = _choose_strings(words, np.flatnonzero(targets >= 0.5), data.memorized, schedule)
    weights = np.zeros((len(strings) + 1, FEATURE_WIDTH), np.float32)
    crf = SemiCrf(strings, weights, np.zeros(LONGEST_MORPH, np.float32))
    base = np.zeros_like(targets) if base is None else base
    features = np.zeros((len(targets), 0), np.float32) if features is None else features
    trainer = SemiCrfTrainer(
        crf.model(),
        words.atoms,
        words.constraints,
        words.offsets,
        targets,
        base,
        features,
        schedule.caution,
    )
    lots = np.random.PCG64(seed)
    watch(crf)
    for epoch in range(schedule.epochs):
        mixed = shuffled(order, lots)
        pace = 1 - 0.7 * epoch / schedule.epochs
        for start, stop in chunks(len(order), f"semi-CRF, epoch {epoch + 1}", progress):
            trainer.learn(mixed[start:stop], pace * schedule.rate, pace * schedule.feature_rate)
        watch(crf)
    return crf, np.asarray(trainer.feature_weights)


def _choose_strings(
    words: WordArrays, cuts: Int64s, memorized: Int64s, schedule: Schedule
) -> StringTable:
    """Common short strings, and the morphs: alone, and with the word edge that they touch."""
    marked, strings = words.with_edge_marks(), StringTable()

    def add(starts: Int64s, stops: Int64s, least: int) -> None:
        numbers = marked.number(StringTable(), starts, stops)
        counts = np.bincount(numbers)
        common = examples_of(numbers, len(counts))[counts >= least]
        marked.number(strings, starts[common], stops[common])

    room = marked.by_atom(marked.offsets[1:]) - np.arange(len(marked.atoms))
    for length in range(1, schedule.longest + 1):
        starts = np.flatnonzero(room >= length)
        add(starts, starts + length, schedule.least_count)
    short = np.diff(cuts) <= LONGEST_MORPH
    starts, stops = cuts[:-1][short], cuts[1:][short]
    word = np.searchsorted(words.offsets, starts, "right") - 1
    first, last = starts == words.offsets[word], stops == words.offsets[word + 1]
    starts, stops = starts + 2 * word + 1, stops + 2 * word + 1
    add(starts, stops, schedule.least_morph_count)
    add((starts - first)[first ^ last], (stops + last)[first ^ last], 2)
    add(marked.offsets[memorized], marked.offsets[memorized + 1], 1)
    return strings
