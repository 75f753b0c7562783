"""One run of Baseline training: epochs until the cost settles."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..._core.arrays import Int64s, to_atoms
from ..._core.strings import StringTable
from ...models.options import TextOptions
from ...progress import Progress, chunks
from ...text._normalizer import Normalizer
from .._decoder import Decoder
from .._word_list import WordList
from ..text_rules import TextRules
from ..training_words import AnalysedWords
from ._trainer import BaselineTrainer
from ._unigram import UnigramModel
from .options import BaselineOptions

_MISSING_MORPH_COST = 9999.9
_MOST_EPOCHS = 100  # for a tolerance of 0, under which the search can wander for ever


class BaselineSearch:
    def __init__(self, words: WordList, weights: Int64s, options: BaselineOptions) -> None:
        self.options = options
        self.n_words = int(weights.sum())
        self.trainer = BaselineTrainer(words, weights, options.corpus_weight or 1.0, options.seed)
        self.costs: list[float] = []
        self._labels: _Labels | None = None

    def start_from(self, earlier: AnalysedWords, force_split: str) -> None:
        atoms, cuts = to_atoms(earlier.text), earlier.cuts.copy()
        forced = np.flatnonzero(np.isin(atoms, to_atoms(force_split)))
        cuts[np.concatenate([np.cumsum(earlier.lengths), forced, forced + 1])] = 2
        self.trainer.start_from(atoms, cuts)

    def label(
        self,
        normalizer: Normalizer,
        annotations: Mapping[str, Sequence[Sequence[str]]],
        weights: Mapping[str, int],
    ) -> None:
        self._labels = _Labels(self.trainer, normalizer, annotations, weights)

    def epoch(self, progress: Progress | None = None) -> float:
        """Reconsider every word, and return how far the cost fell. Labels can make it rise."""
        if self._labels:
            self._labels.choose()
        before = self.trainer.cost
        for start, stop in chunks(self.trainer.n_parts, f"epoch {len(self.costs) + 1}", progress):
            self.trainer.visit(start, stop, self.options.algorithm == "viterbi")
        self.costs.append(self.trainer.cost)
        return before - self.costs[-1]

    def converge(self, progress: Progress | None = None) -> None:
        limit = self.options.max_epochs
        for epoch in range(_MOST_EPOCHS if limit is None else limit):
            if self.epoch(progress) <= self.options.tolerance * self.n_words and epoch > 0:
                break

    def decoder(self, rules: TextRules) -> Decoder:
        morphs, counts = self.trainer.lexicon()
        weight = self.trainer.corpus_weight
        model = unigram_model(morphs, counts, self.n_words, weight, self.options, rules.options)
        return Decoder(rules.normalizer, model)


def unigram_model(
    morphs: StringTable,
    counts: Int64s,
    n_words: int,
    corpus_weight: float,
    options: BaselineOptions,
    text: TextOptions,
) -> UnigramModel:
    return UnigramModel(
        morphs,
        counts,
        n_words,
        corpus_weight,
        options.smoothing,
        options.max_morph_length,
        # Morfessor admits long unseen morphs once it has a no-split rule.
        long_fallbacks=text.no_split is not None,
        undoes_oversegmentation=text.protect and options.smoothing > 0,
    )


class _Labels:
    """The labelled words' analyses, of which each word's cheapest counts (thesis 6.4.4.1)."""

    def __init__(
        self,
        trainer: BaselineTrainer,
        normalizer: Normalizer,
        annotations: Mapping[str, Sequence[Sequence[str]]],
        weights: Mapping[str, int],
    ) -> None:
        words = sorted(annotations)
        analyses = [analysis for word in words for analysis in annotations[word]]
        self._trainer = trainer
        self._morphs = trainer.register(normalizer, [morph for each in analyses for morph in each])
        self._analysis_of = np.repeat(np.arange(len(analyses)), list(map(len, analyses)))
        sizes = [len(annotations[word]) for word in words]
        self._word_of = np.repeat(np.arange(len(words)), sizes)
        self._first_analyses = np.cumsum(sizes) - sizes
        self._weights = np.array([weights[word] for word in words], np.int64)

    def choose(self) -> None:
        counts = self._trainer.morph_counts(self._morphs)
        costs = np.log(self._trainer.n_tokens / np.maximum(counts, 1))
        costs[counts == 0] = _MISSING_MORPH_COST
        ranking = np.lexsort((np.bincount(self._analysis_of, costs), self._word_of))
        uses = np.zeros(len(self._word_of), np.int64)
        uses[ranking[self._first_analyses]] = self._weights
        self._trainer.set_labels(self._morphs, uses[self._analysis_of].tolist(), len(self._weights))
