"""Quick models with different leanings, each of which gives every cut a probability."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import Float32s
from ...models.options import TextOptions
from ...progress import Progress
from .._word_list import WordList
from ..baseline.options import BaselineOptions
from ..baseline.search import BaselineSearch, unigram_model
from ..word_arrays import WordArrays
from .samplers import SamplerData, SamplerPriors

Columns = dict[str, NDArray[np.floating]]
"""Named evidence, with a value before each atom of the classified words."""

# The corpus weight, and how many of the commonest words are learned from.
_BASELINES = [(1.0, 150_000), (0.2, 100_000), (1.0, 30_000), (0.4, 30_000), (1.0, 8_000)]
_BASELINE_EPOCHS = 3
_SAMPLERS = [
    SamplerPriors(),
    SamplerPriors(word_prior=0.05, second_stem=0.1),
    SamplerPriors(1, 4, 3_000, word_prior=0.15),
    SamplerPriors(3, 4, 20_000, 200, mean_stem=7, second_stem=0.1),
    SamplerPriors(1, 2, 20_000, 30, word_prior=0.3),
    SamplerPriors(3, 4, 8_000, 100, longest_affix=3, affix_decay=0.3),
    SamplerPriors(1, 1, 10_000, 0.1),
    SamplerPriors(2, 4, 10_000, 0.1, second_stem=0.03),
    SamplerPriors(1, 1, 1_000, 0.1, second_stem=0.01),
    SamplerPriors(2, 2, 30_000, 10, second_stem=0.001, longest_affix=2),
]


def voters(
    words: WordList, log_inverse_rank: Float32s, classified: WordArrays, seed: int
) -> list[Callable[[Progress], Columns]]:
    def baseline(weight: float, size: int, progress: Progress) -> Columns:
        options = BaselineOptions(seed=seed, corpus_weight=weight, max_epochs=_BASELINE_EPOCHS)
        search = BaselineSearch(words, np.ones(min(size, len(words)), np.int64), options)
        search.converge(progress)
        morphs, counts = search.trainer.lexicon()
        text = TextOptions(protect=False)
        model = unigram_model(morphs, counts, search.n_words, weight, options, text)
        return {f"baseline {weight:g} on {size}": classified.cut_probabilities(model)[:-1]}

    def sampler(number: int, progress: Progress) -> Columns:
        model = data.learn(_SAMPLERS[number], seed + number, progress)
        return {f"sampler {number}": classified.cut_probabilities(model)[:-1]}

    data = SamplerData(WordArrays.of(words), log_inverse_rank)
    return [
        *(partial(baseline, *settings) for settings in _BASELINES),
        *(partial(sampler, number) for number in range(len(_SAMPLERS))),
    ]
