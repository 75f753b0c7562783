"""A trained consensus model."""

import dataclasses
from dataclasses import dataclass

import numpy as np

from ...checks import real_number
from ...io.model_file import ModelFile
from ...models.options import MethodOptions
from .._decoder import Decoder
from ..categories.tagger import CategoryModel
from ..rare_words import RareWords
from ..segmenter import Segmenter, State
from ..training_words import AnalysedWords, Job
from ..word_arrays import WordArrays
from .semi_crf import Patterns

_KEPT_WORDS = 100_000  # for exports and suggestions
_GRANULARITY_RANGE = -10.0, 10.0
_TRIED_GRANULARITIES = sorted(np.arange(-3, 3.1, 0.25).tolist(), key=abs)


@dataclass(frozen=True)
class ConsensusOptions(MethodOptions):
    granularity: float | None = None
    """Added to the log-odds of every cut. None is 0, or the best value for a dev set."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check("granularity", real_number, *_GRANULARITY_RANGE, optional=True)


class ConsensusSegmenter(Segmenter):
    method = "consensus"
    options_class = ConsensusOptions

    def __init__(self, state: State, patterns: Patterns) -> None:
        self._patterns = patterns
        super().__init__(state, patterns.model(state.options.granularity or 0))

    @classmethod
    def train(cls, job: Job, options: ConsensusOptions) -> "ConsensusSegmenter":
        from ...evaluation import evaluate
        from .training import train_patterns

        (patterns, curve), rules = train_patterns(job, options.seed), job.final_rules()

        def dev_score(granularity: float) -> float:
            segment = Decoder(rules.shaper, patterns.model(granularity)).segment
            return evaluate(job.dev, {word: segment(word) for word in job.dev}).f_score

        if job.dev and options.granularity is None:
            options = dataclasses.replace(
                options, granularity=max(_TRIED_GRANULARITIES, key=dev_score)
            )
        kept = WordArrays.of(job.words).first(_KEPT_WORDS)
        cuts = kept.cut_by(patterns.model(options.granularity or 0))
        words = AnalysedWords.from_arrays(kept, job.counts, cuts)
        summary = job.summary() | {"patterns": len(patterns.strings), "curve": curve}
        return cls(State(rules, options, summary, words, CategoryModel.learn(kept, cuts)), patterns)

    def _without(self, rare: RareWords, state: State) -> "ConsensusSegmenter":
        patterns = self._patterns.without(rare)
        summary = state.summary | {"patterns": len(patterns.strings)}
        return ConsensusSegmenter(dataclasses.replace(state, summary=summary), patterns)

    def _write(self, file: ModelFile) -> None:
        self._patterns.write(file)

    @classmethod
    def _read(cls, file: ModelFile, state: State) -> "ConsensusSegmenter":
        return cls(state, Patterns.read(file))
