"""A trained consensus model."""

import dataclasses
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from ...io.model_file import ModelFile
from ...models.options import Range, TrainingOptions
from .._decoder import Decoder
from ..categories.tagger import CategoryModel
from ..rare_words import RareWords
from ..segmenter import Segmenter, SegmenterState
from ..training_words import AnalysedWords, TrainingJob
from ..word_arrays import WordArrays
from .semi_crf import SemiCrf

_KEPT_WORDS = 100_000  # for exports and suggestions
_GRANULARITY_RANGE = -10.0, 10.0
_TRIED_GRANULARITIES = sorted(np.arange(-3, 3.1, 0.25).tolist(), key=abs)


@dataclass(frozen=True)
class ConsensusOptions(TrainingOptions):
    granularity: Annotated[float | None, Range(*_GRANULARITY_RANGE)] = None
    """Added to the log-odds of every cut. None is 0, or the best value for a dev set."""


class ConsensusSegmenter(Segmenter):
    method = "consensus"
    _options_class = ConsensusOptions

    def __init__(self, state: SegmenterState, crf: SemiCrf) -> None:
        self._crf = crf
        super().__init__(state, crf.model(state.options.granularity or 0))

    @classmethod
    def _train(cls, job: TrainingJob, options: ConsensusOptions) -> "ConsensusSegmenter":
        from ...evaluation.metrics import evaluate
        from .training import train_decoder

        (crf, curve), rules = train_decoder(job, options.seed), job.final_rules()

        def dev_score(granularity: float) -> float:
            segment = Decoder(rules.normalizer, crf.model(granularity)).segment
            return evaluate(job.dev, {word: segment(word) for word in job.dev}).f_score

        if job.dev and options.granularity is None:
            options = dataclasses.replace(
                options, granularity=max(_TRIED_GRANULARITIES, key=dev_score)
            )
        kept = WordArrays.of(job.words).first(_KEPT_WORDS)
        cuts = kept.cut_by(crf.model(options.granularity or 0))
        words = AnalysedWords.from_arrays(kept, job.counts, cuts)
        summary = job.summary() | {"patterns": len(crf.strings), "curve": curve}
        return cls(
            SegmenterState(rules, options, summary, words, CategoryModel.learn(kept, cuts)), crf
        )

    def _drop_own(self, rare: RareWords, state: SegmenterState) -> "ConsensusSegmenter":
        crf = self._crf.without(rare)
        summary = state.summary | {"patterns": len(crf.strings)}
        return ConsensusSegmenter(dataclasses.replace(state, summary=summary), crf)

    def _write(self, file: ModelFile) -> None:
        self._crf.write(file)

    @classmethod
    def _read(cls, file: ModelFile, state: SegmenterState) -> "ConsensusSegmenter":
        return cls(state, SemiCrf.read(file))
