"""Training Morfessor Baseline, and tuning its two weights (thesis 6.4.3 and 6.4.4)."""

import dataclasses
import warnings
from functools import cache, cached_property

from ..annotations import Analyses
from ..errors import MorphsWarning, OptionError
from ..evaluation import evaluate
from .baseline_options import WEIGHT_RANGE, BaselineOptions
from .baseline_search import BaselineSearch
from .training_words import Job
from .tuning import climb, hold_out, solve

# The labelled words as a whole start at this many times the weight of all the others.
_LABEL_SHARE = 6.0
_LABEL_SHARE_RANGE = 0.1, 200.0
_HELD_OUT_SHARE = 0.25
_FEWEST_LABELS_TO_TUNE = 40
# Weights rank after this many epochs much as they do in the end.
_TRIAL_EPOCHS = 2
_TARGET_TOLERANCE = 0.01


class BaselineTraining:
    def __init__(self, job: Job, options: BaselineOptions) -> None:
        self._job = job
        self._options = options
        self._weights = options.weigh(job.counts)

    def run(self) -> BaselineSearch:
        options, job = self._options, self._job
        start = options.corpus_weight or 1.0
        if options.target_morphs or options.target_morph_length:
            if job.dev:
                raise OptionError("tune to a dev set or to a target, not to both")
            return self._meet_target(start)
        labels: Analyses = job.annotations
        held: Analyses = job.dev
        tune_share = bool(labels) and options.annotation_weight is None
        tune_weight = options.corpus_weight is None or bool(held)
        if not held and len(labels) >= _FEWEST_LABELS_TO_TUNE:
            labels, held = hold_out(labels, _HELD_OUT_SHARE, options.seed)
        epochs = _TRIAL_EPOCHS if labels else options.max_epochs

        @cache
        def score(weight: float, share: float) -> float:
            search = self._search(weight, share, labels, epochs)
            segment = search.decoder(job.rules).segment
            return evaluate(held, {word: segment(word) for word in held}).f_score

        weight, share = start, _LABEL_SHARE
        if held and tune_weight:
            factors = [2.0] if labels else [2.0, 2**0.5]
            weight = climb(lambda tried: score(tried, share), start, factors, WEIGHT_RANGE)
        if held and tune_share:
            share = climb(lambda tried: score(weight, tried), share, [3.0], _LABEL_SHARE_RANGE)
        return self._search(weight, share, job.annotations, options.max_epochs)

    def _meet_target(self, start: float) -> BaselineSearch:
        options = self._options
        target = options.target_morphs or options.target_morph_length or 0
        letters = float(self._weights @ self._job.lengths.astype(float))
        latest: dict[float, BaselineSearch] = {}

        def trained(weight: float) -> BaselineSearch:
            if weight not in latest:
                latest.clear()
                latest[weight] = self._search(
                    weight, _LABEL_SHARE, self._job.annotations, options.max_epochs
                )
            return latest[weight]

        def measure(weight: float) -> float:
            trainer = trained(weight).trainer
            return trainer.n_morphs if options.target_morphs else letters / trainer.n_tokens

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
        self, weight: float, share: float, labels: Analyses, epochs: int | None
    ) -> BaselineSearch:
        job = self._job
        options = dataclasses.replace(self._options, corpus_weight=weight, max_epochs=epochs)
        search = BaselineSearch(job.words, self._weights, options)
        if job.earlier:
            search.start_from(job.earlier, job.rules.options.force_split)
        if labels:
            search.label(job.rules.shaper, labels, self._label_weights)
            automatic = (
                share * weight * search.n_words / sum(map(self._label_weights.__getitem__, labels))
            )
            given = options.annotation_weight
            search.trainer.annotation_weight = automatic if given is None else given
        search.converge(job.progress)
        return search

    @cached_property
    def _label_weights(self) -> dict[str, int]:
        """A labelled word counts as often as it does among the training words."""
        job = self._job
        if self._options.weighting == "types":
            return dict.fromkeys(job.annotations, 1)
        weights = dict(zip(job.words.texts(), self._weights.tolist(), strict=True))
        return {word: weights.get(job.rules.shaper.fold(word), 1) for word in job.annotations}
