"""A semi-Markov CRF: the tagger that learns from labels, and the decoder that is saved."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..._core.arrays import Float32s
from ..._core.strings import StringTable
from ..._core.trie import Trie
from ...io.model_file import ModelFile
from ...text._normalizer import MAX_WORD_LENGTH
from ..rare_words import RareWords
from ._semi_crf import FEATURE_WIDTH, LONGEST_MORPH, SemiCrfModel


@dataclass(frozen=True)
class SemiCrf:
    strings: StringTable
    weights: Float32s
    length_weights: Float32s

    @cached_property
    def _trie(self) -> Trie:
        return Trie(self.strings)

    def model(self, bias: float = 0.0) -> SemiCrfModel:
        return SemiCrfModel(self._trie, self.weights, self.length_weights, bias)

    def round_for_saving(self) -> None:
        self.weights[:] = self.weights.astype(np.float16)

    def without(self, rare: RareWords) -> "SemiCrf":
        strings, kept = rare.drop_from(self.strings)
        return SemiCrf(strings, self.weights[np.append(True, kept)], self.length_weights)

    def write(self, file: ModelFile) -> None:
        file.put_strings("patterns", self.strings.texts())
        file.arrays["patterns.weights"] = self.weights[1:].astype(np.float16).ravel()
        file.arrays["patterns.length_weights"] = self.length_weights

    @classmethod
    def read(cls, file: ModelFile) -> "SemiCrf":
        strings = file.string_table("patterns", MAX_WORD_LENGTH)
        weights = np.zeros((len(strings) + 1, FEATURE_WIDTH), np.float32)
        saved = file.reals("patterns.weights", size=weights[1:].size)
        file.require(saved.dtype == np.float16, "its feature weights are of the wrong type")
        weights[1:].ravel()[:] = saved
        lengths = file.reals("patterns.length_weights", size=LONGEST_MORPH)
        return cls(strings, weights, lengths.astype(np.float32))
