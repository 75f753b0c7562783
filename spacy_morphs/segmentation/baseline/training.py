"""Training Morfessor Baseline, and tuning its two weights (thesis 6.4.3 and 6.4.4)."""

import dataclasses
import warnings
from functools import cache, cached_property

from ...annotations import AlternativesByWord
from ...errors import MorphsWarning, OptionError
from ...evaluation.metrics import evaluate
from ...evaluation.scores import Score
from .._word_list import WordList
from ..training_words import TrainingJob
from .options import WEIGHT_RANGE, BaselineOptions
from .search import BaselineSearch
from .tuning import balance, climb, hold_out, solve

# The labelled words as a whole start at this many times the weight of all the others.
# A handful would then bend the whole lexicon, so n labels get at most the square root of n.
_LABEL_SHARE = 9.0
_LABEL_SHARE_RANGE = 0.1, 200.0
_HELD_OUT_SHARE = 0.25
_FEWEST_LABELS_TO_TUNE = 40
# Weights rank after this many epochs much as they do in the end.
_TRIAL_EPOCHS = 2
# While the labels keep their share, the best weights move little with the length of the list.
_TRIAL_WORDS = 10_000
_STUCK_SHARE = 0.9  # of the words still whole
_TARGET_TOLERANCE = 0.01


class BaselineTraining:
    def __init__(self, job: TrainingJob, options: BaselineOptions) -> None:
        self._job = job
        self._options = options
        self._weights = options.weigh(job.counts)
        self._share = min(_LABEL_SHARE, len(job.annotations) ** 0.5)

    def run(self) -> BaselineSearch:
        options, job = self._options, self._job
        start = options.corpus_weight or 1.0
        if options.target_morphs or options.target_morph_length:
            if job.dev:
                raise OptionError("tune to a dev set or to a target, not to both")
            return self._meet_target(start)
        return self._search(*self._tune(start), job.annotations, options.max_epochs)

    def _tune(self, start: float) -> tuple[float, float]:
        """The corpus weight, and the labelled words' share."""
        options, job = self._options, self._job
        labels: AlternativesByWord = job.annotations
        # A word that is learned from says little about the others.
        held: AlternativesByWord = {
            word: each for word, each in job.dev.items() if word not in labels
        }
        tune_share = bool(labels) and options.annotation_weight is None
        tune_weight = options.corpus_weight is None or bool(held)
        if not held and len(labels) >= _FEWEST_LABELS_TO_TUNE:
            labels, held = hold_out(labels, _HELD_OUT_SHARE, options.seed)
        weight, share = start, self._share
        if not held or not (tune_weight or tune_share):
            return weight, share
        epochs = options.max_epochs
        if labels:
            epochs = _TRIAL_EPOCHS if epochs is None else min(epochs, _TRIAL_EPOCHS)
        trial = self._on_commonest_words() if tune_share else self

        @cache
        def score(weight: float, share: float) -> Score:
            search = trial._search(weight, share, labels, epochs)
            segment = search.decoder(job.rules).segment
            return evaluate(held, {word: segment(word) for word in held})

        if tune_weight:
            factors = [2.0] if labels else [2.0, 2**0.5]
            weight = balance(lambda tried: score(tried, share), start, WEIGHT_RANGE)
            weight = climb(lambda tried: score(tried, share).f_score, weight, factors, WEIGHT_RANGE)
        if tune_share:
            share = climb(
                lambda tried: score(weight, tried).f_score, share, [3.0], _LABEL_SHARE_RANGE
            )
        return weight, share

    def _on_commonest_words(self) -> "BaselineTraining":
        job, normalizer = self._job, self._job.rules.normalizer
        if len(job.words) <= _TRIAL_WORDS:
            return self
        labelled = set(map(normalizer.fold, job.annotations))
        items = (
            (word, int(job.counts[rank]))
            for rank, word in enumerate(job.words.texts())
            if rank < _TRIAL_WORDS or word in labelled
        )
        words = WordList(normalizer, items, 1, self._options.seed)
        return BaselineTraining(dataclasses.replace(job, words=words), self._options)

    def _meet_target(self, start: float) -> BaselineSearch:
        options, rare = self._options, self._job.rare
        target = options.target_morphs or options.target_morph_length or 0
        letters = float(self._weights @ self._job.lengths.astype(float))
        latest: dict[float, BaselineSearch] = {}

        def trained(weight: float) -> BaselineSearch:
            if weight not in latest:
                latest.clear()
                latest[weight] = self._search(
                    weight, self._share, self._job.annotations, options.max_epochs
                )
            return latest[weight]

        def measure(weight: float) -> float:
            trainer = trained(weight).trainer
            if not options.target_morphs:
                return letters / trainer.n_tokens
            dropped = rare.betrayed_by(trainer.lexicon()[0]).sum() if rare else 0
            return trainer.n_morphs - int(dropped)

        weight = solve(measure, target, start, _TARGET_TOLERANCE, WEIGHT_RANGE)
        if abs(measure(weight) / target - 1) > 5 * _TARGET_TOLERANCE:
            what = "lexicon size" if options.target_morphs else "mean morph length"
            warnings.warn(
                f"these words do not allow a {what} of {target:g}: "
                f"the nearest found is {measure(weight):g}",
                MorphsWarning,
                stacklevel=2,
            )
        return trained(weight)

    def _search(
        self, weight: float, share: float, labels: AlternativesByWord, epochs: int | None
    ) -> BaselineSearch:
        search = self._start(weight, share, labels, epochs)
        search.converge(self._job.progress)
        trainer, options = search.trainer, search.options
        is_open_ended = (
            epochs is None and options.algorithm == "recursive" and not self._job.earlier
        )
        if is_open_ended and trainer.n_morphs > _STUCK_SHARE * trainer.n_parts:
            # In long runs of unspaced text no one cut pays, though many together would.
            eased = self._start(weight, share, labels, epochs)
            eased.trainer.corpus_weight = weight / 2
            eased.converge(self._job.progress)
            eased.trainer.corpus_weight = weight
            eased.converge(self._job.progress)
            if eased.trainer.cost < trainer.cost:
                return eased
        return search

    def _start(
        self, weight: float, share: float, labels: AlternativesByWord, epochs: int | None
    ) -> BaselineSearch:
        job = self._job
        options = dataclasses.replace(self._options, corpus_weight=weight, max_epochs=epochs)
        search = BaselineSearch(job.words, self._weights, options)
        if job.earlier:
            search.start_from(job.earlier, job.rules.options.force_split)
        if labels:
            search.label(job.rules.normalizer, labels, self._label_weights)
            automatic = (
                share * weight * search.n_words / sum(map(self._label_weights.__getitem__, labels))
            )
            given = options.annotation_weight
            search.trainer.annotation_weight = automatic if given is None else given
        return search

    @cached_property
    def _label_weights(self) -> dict[str, int]:
        """A labelled word counts as often as it does among the training words."""
        job = self._job
        if self._options.weighting == "types":
            return dict.fromkeys(job.annotations, 1)
        weights = dict(zip(job.words.texts(), self._weights.tolist(), strict=True))
        return {word: weights.get(job.rules.normalizer.fold(word), 1) for word in job.annotations}
