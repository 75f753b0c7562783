"""A trained Morfessor Categories-MAP model."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from ..._core.strings import StringTable
from ...checks import real_number
from ...io.model_file import ModelFile
from ...models.options import Range, TrainingOptions
from ..baseline.options import WEIGHT_RANGE, BaselineOptions
from ..baseline.training import BaselineTraining
from ..labelled_words import LabelledWords
from ..rare_words import RareWords
from ..segmenter import Segmenter, SegmenterState
from ..training_words import AnalysedWords, TrainingJob
from ..word_arrays import FORBIDDEN, FORCED, WordArrays
from .morph_usage import Tokens, perplexity_threshold
from .tagger import CategoryModel
from .training import CategoriesTraining

# The labelled words together count as this share of all the others, and each at least twice.
_LABEL_SHARE = 1.0


@dataclass(frozen=True)
class CategoriesOptions(TrainingOptions):
    corpus_weight: Annotated[float | None, Range(*WEIGHT_RANGE)] = None
    """Of the Baseline model that training starts from."""
    perplexity_threshold: Annotated[float | None, Range(1, 1e9)] = None


class CategoriesSegmenter(Segmenter):
    """A segmenter of the method "categories", which is Morfessor Categories-MAP.

    Attributes
    ----------
    cost : float
        Of the hierarchical lexicon and the training words, in nats.
    """

    method = "categories"
    _options_class = CategoriesOptions

    def __init__(self, state: SegmenterState) -> None:
        self.cost = real_number("cost", state.summary.get("cost"), -1e300, 1e300)
        super().__init__(state, state.categories.edges)

    @classmethod
    def _train(cls, job: TrainingJob, options: CategoriesOptions) -> "CategoriesSegmenter":
        start = BaselineOptions(seed=options.seed, corpus_weight=options.corpus_weight)
        cuts = BaselineTraining(job, start).run().trainer.cuts().view(bool)
        words = WordArrays.of(job.words)
        weights = np.ones(len(words), np.int64)
        labelled = LabelledWords.of(words, job.annotations, job.rules.normalizer)
        if len(labelled.indices):
            at, constraints = words.positions(labelled.indices), words.constraints.copy()
            cuts[at] = labelled.nearest_cuts(cuts[at])
            constraints[at] = np.where(cuts[at], FORCED, FORBIDDEN)
            words = WordArrays(words.atoms, constraints, words.offsets)
            weights[labelled.indices] = max(_LABEL_SHARE * len(words) / len(labelled.indices), 2)
        threshold = options.perplexity_threshold or perplexity_threshold(len(words))
        training = CategoriesTraining(words, cuts, weights, threshold)
        curve = training.learn(job.progress)
        cost, cuts = curve[-1], training.final_cuts()
        tokens = Tokens.of(words, cuts, StringTable())
        token_weights = np.repeat(weights, np.diff(tokens.offsets))
        categories = CategoryModel.from_tokens(words, tokens, token_weights)
        summary = job.summary() | {
            "morphs": len(categories.lengths),
            "cost": cost,
            "curve": curve,
            "perplexity_threshold": threshold,
        }
        analysed = AnalysedWords.from_arrays(WordArrays.of(job.words), job.counts, cuts)
        return cls(SegmenterState(job.final_rules(), options, summary, analysed, categories))

    def _drop_own(self, rare: RareWords, state: SegmenterState) -> "CategoriesSegmenter":
        summary = state.summary | {"morphs": len(state.categories.lengths)}
        return CategoriesSegmenter(replace(state, summary=summary))

    def _write(self, file: ModelFile) -> None:
        """The state that every segmenter has is all there is."""

    @classmethod
    def _read(cls, file: ModelFile, state: SegmenterState) -> "CategoriesSegmenter":
        return cls(state)
