"""Letter patterns with weights: the tagger that learns from labels, and the shipped decoder."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..._core.patterns import LONGEST_MORPH, PATTERN_WIDTH, WORD_MARKS, PatternModel, PatternTrainer
from ..._core.shaping import MAX_WORD_LENGTH
from ..._core.strings import StringTable
from ..._core.trie import Trie
from ...model_file import ModelFile
from ...progress import Progress, chunks
from ..word_arrays import FORCED, FREE, Indices, WordArrays, examples_of, offsets_of, shuffled
from .evidence import Floats


@dataclass(frozen=True)
class Schedule:
    longest: int
    """Every string up to this length is a pattern, if it is seen `least_count` times."""
    least_count: int
    least_morph_count: int
    epochs: int
    rate: float
    feature_rate: float = 0.0
    caution: float = 0.1
    """Where AdaGrad's sums of squares start: the more, the less one example can teach."""


@dataclass(frozen=True)
class Patterns:
    strings: StringTable
    weights: Floats
    length_weights: Floats

    @cached_property
    def _trie(self) -> Trie:
        return Trie(self.strings)

    def model(self, bias: float = 0.0) -> PatternModel:
        return PatternModel(self._trie, self.weights, self.length_weights, bias)

    def round_for_saving(self) -> None:
        self.weights[:] = self.weights.astype(np.float16)

    def write(self, file: ModelFile) -> None:
        file.put_strings("patterns", self.strings.texts())
        file.arrays["patterns.weights"] = self.weights[1:].astype(np.float16).ravel()
        file.arrays["patterns.length_weights"] = self.length_weights

    @classmethod
    def read(cls, file: ModelFile) -> "Patterns":
        strings = file.string_table("patterns", MAX_WORD_LENGTH)
        weights = np.zeros((len(strings) + 1, PATTERN_WIDTH), np.float32)
        saved = file.reals("patterns.weights", size=weights[1:].size)
        file.require(saved.dtype == np.float16, "its pattern weights are of the wrong type")
        weights[1:].ravel()[:] = saved
        lengths = file.reals("patterns.length_weights", size=LONGEST_MORPH)
        return cls(strings, weights, lengths.astype(np.float32))


def learn_patterns(
    words: WordArrays,
    targets: Floats,
    order: Indices,
    schedule: Schedule,
    seed: int,
    progress: Progress | None,
    base: Floats | None = None,
    features: Floats | None = None,
    watch: Callable[[Patterns], None] = lambda _: None,
) -> tuple[Patterns, Floats]:
    """Fit patterns, and weights for the features, to the target probabilities of cuts.

    An epoch visits the words of `order`, shuffled. `base` is added to each cut's score. `watch`
    sees the patterns at the start and after each epoch.
    """
    targets = np.where(words.gaps == FREE, targets, words.gaps == FORCED).astype(np.float32)
    strings = _choose_strings(words, np.flatnonzero(targets >= 0.5), schedule)
    weights = np.zeros((len(strings) + 1, PATTERN_WIDTH), np.float32)
    patterns = Patterns(strings, weights, np.zeros(LONGEST_MORPH, np.float32))
    base = np.zeros_like(targets) if base is None else base
    features = np.zeros((len(targets), 0), np.float32) if features is None else features
    trainer = PatternTrainer(
        patterns.model(),
        words.atoms,
        words.gaps,
        words.offsets,
        targets,
        base,
        features,
        schedule.caution,
    )
    lots = np.random.PCG64(seed)
    watch(patterns)
    for epoch in range(schedule.epochs):
        mixed = shuffled(order, lots)
        pace = 1 - 0.7 * epoch / schedule.epochs
        for start, stop in chunks(len(order), f"patterns, epoch {epoch + 1}", progress):
            trainer.learn(mixed[start:stop], pace * schedule.rate, pace * schedule.feature_rate)
        watch(patterns)
    return patterns, np.asarray(trainer.feature_weights)


def _choose_strings(words: WordArrays, cuts: Indices, schedule: Schedule) -> StringTable:
    """Common short strings, and the morphs: alone, and with the word edge that they touch."""
    marks = np.tile(np.array(WORD_MARKS, np.uint32), len(words))
    atoms = np.insert(words.atoms, np.repeat(words.offsets, 2)[1:-1], marks)
    marked = WordArrays(atoms, np.zeros(len(atoms) + 1, np.uint8), offsets_of(words.lengths + 2))
    strings = StringTable()

    def add(starts: Indices, stops: Indices, least: int) -> None:
        numbers = marked.number(StringTable(), starts, stops)
        counts = np.bincount(numbers)
        common = examples_of(numbers, len(counts))[counts >= least]
        marked.number(strings, starts[common], stops[common])

    room = marked.by_atom(marked.offsets[1:]) - np.arange(len(atoms))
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
    return strings
