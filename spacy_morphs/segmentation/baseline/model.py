"""A trained Morfessor Baseline model."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ..._core.arrays import Int64s, offsets_of, to_atoms
from ..._core.strings import StringTable
from ...about import __version__
from ...checks import real_number, whole_number
from ...io.model_file import ModelFile
from ...text._normalizer import MAX_WORD_LENGTH
from .._word_list import MAX_TOTAL_COUNT
from ..categories.tagger import CategoryModel
from ..rare_words import RareWords
from ..segmenter import Segmenter, SegmenterState
from ..text_rules import TextRules
from ..training_words import AnalysedWords, TrainingJob
from ..word_arrays import WordArrays
from ._trainer import baseline_cost
from .options import WEIGHT_RANGE, BaselineOptions
from .search import unigram_model
from .training import BaselineTraining

_TAGGED_WORDS = 15_000  # more would cost a noticeable share of the training time


class BaselineSegmenter(Segmenter):
    """A segmenter of the method "baseline", which is Morfessor Baseline.

    Attributes
    ----------
    cost : float
        Of the lexicon and the training words, in nats.
    corpus_weight : float
        As it was given or tuned.
    """

    method = "baseline"
    _options_class = BaselineOptions
    _options: BaselineOptions

    def __init__(self, state: SegmenterState, morphs: StringTable, counts: Int64s) -> None:
        fact = state.summary.get
        self.corpus_weight = real_number("corpus_weight", fact("corpus_weight"), *WEIGHT_RANGE)
        self.cost = real_number("cost", fact("cost"), -1e300, 1e300)
        self._n_words = whole_number("weighted_words", fact("weighted_words"), 1)
        self._morphs, self._counts = morphs, counts
        edges = unigram_model(
            morphs, counts, self._n_words, self.corpus_weight, state.options, state.rules.options
        )
        super().__init__(state, edges)

    def log_prob(self, word: str) -> float:
        """Find the probability of a token, summed over all the ways to cut it.

        Parameters
        ----------
        word : str
            One token, as it is written.

        Returns
        -------
        float
            Its natural logarithm.

        Raises
        ------
        InputError
            If `word` is not a string.
        """
        cost = self._decoder.total_cost(word)
        return -np.inf if cost is None else -cost

    @classmethod
    def _train(cls, job: TrainingJob, options: BaselineOptions) -> "BaselineSegmenter":
        search = BaselineTraining(job, options).run()
        trainer = search.trainer
        morphs, counts = trainer.lexicon()
        summary = job.summary() | {
            "morphs": len(morphs),
            "cost": trainer.cost,
            "curve": search.costs,
            "weighted_words": search.n_words,
            "corpus_weight": trainer.corpus_weight,
        }
        if job.annotations:
            summary["annotation_weight"] = trainer.annotation_weight
        cuts = trainer.cuts()
        del search, trainer  # by far the largest objects, so let them go before making more
        words = AnalysedWords.from_arrays(WordArrays.of(job.words), job.counts, cuts)
        categories = CategoryModel.learn(
            WordArrays.of(job.words).first(_TAGGED_WORDS), cuts.view(bool)
        )
        return cls(
            SegmenterState(job.final_rules(), options, summary, words, categories), morphs, counts
        )

    @classmethod
    def _from_lexicon(
        cls,
        lexicon: Mapping[str, int],
        n_words: int,
        words: AnalysedWords,
        rules: TextRules,
        options: BaselineOptions,
    ) -> "BaselineSegmenter":
        """A model that was trained elsewhere. `words` may be empty."""
        morphs = sorted(lexicon)
        counts = np.array([lexicon[morph] for morph in morphs], np.int64)
        letter_counts = np.fromiter(Counter("".join(morphs)).values(), np.int64)
        weight = options.corpus_weight or 1.0
        summary = {
            "version": __version__,
            "word_types": len(words),
            "word_tokens": n_words,
            "morphs": len(morphs),
            "cost": baseline_cost(counts, letter_counts, n_words, weight),
            "weighted_words": n_words,
            "corpus_weight": weight,
        }
        categories = CategoryModel.empty()
        if len(words):
            arrays = WordArrays(to_atoms(words.text), words.cuts, offsets_of(words.lengths))
            categories = CategoryModel.learn(arrays, words.cuts > 0)
        return cls(
            SegmenterState(rules, options, summary, words, categories), StringTable(morphs), counts
        )

    def _count_morphs(self) -> Mapping[str, int]:
        return dict(zip(self._morphs.texts(), self._counts.tolist(), strict=True))

    def _drop_own(self, rare: RareWords, state: SegmenterState) -> "BaselineSegmenter":
        morphs, kept = rare.drop_from(self._morphs)
        summary = state.summary | {"morphs": len(morphs)}
        return BaselineSegmenter(replace(state, summary=summary), morphs, self._counts[kept])

    def _write(self, file: ModelFile) -> None:
        file.put_strings("morphs", self._morphs.texts())
        file.put_integers("morphs.counts", self._counts)

    @classmethod
    def _read(cls, file: ModelFile, state: SegmenterState) -> "BaselineSegmenter":
        morphs = file.string_table("morphs", MAX_WORD_LENGTH)
        file.require(len(morphs), "its lexicon is empty")
        most = MAX_TOTAL_COUNT * MAX_WORD_LENGTH
        counts = file.integers("morphs.counts", size=len(morphs), least=1, most=most)
        return cls(state, morphs, counts)
