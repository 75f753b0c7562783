"""Labelled words, found among the training words, with their cuts as positions."""

from dataclasses import dataclass

import numpy as np

from .._core.arrays import Float32s, Int64s, offsets_of
from .._core.strings import StringTable
from ..annotations import Annotations
from ..text._normalizer import Normalizer
from .word_arrays import Cuts, WordArrays


@dataclass(frozen=True)
class LabelledWords:
    """Positions are those of `words.take(indices)`."""

    indices: Int64s
    offsets: Int64s
    alternatives: list[list[list[int]]]

    @classmethod
    def of(
        cls, words: WordArrays, annotations: Annotations, normalizer: Normalizer
    ) -> "LabelledWords":
        by_key: dict[str, list[list[int]]] = {}
        for word, analyses in sorted(annotations.items()):
            known = by_key.setdefault(normalizer.fold(word), [])
            known += (cuts for cuts in map(normalizer.atom_cuts, analyses) if cuts not in known)
        found = np.zeros(0, np.int32)
        if by_key:
            found = words.number(StringTable(by_key), words.offsets[:-1], words.offsets[1:], False)
        indices, alternatives = np.flatnonzero(found >= 0), list(by_key.values())
        return cls(
            indices, offsets_of(words.lengths[indices]), [alternatives[i] for i in found[indices]]
        )

    def mean_cuts(self) -> Float32s:
        """At each position, the share of the word's analyses that cut there."""
        shares = np.zeros(self.offsets[-1] + 1, np.float32)
        shares[self.offsets] = 1
        for start, alternatives in zip(self.offsets[:-1], self.alternatives, strict=True):
            for cuts in alternatives:
                shares[start:][cuts] += 1 / len(alternatives)
        return shares

    def nearest_cuts(self, guessed: Cuts) -> Cuts:
        """For each word, the analysis that agrees best with a guess."""
        chosen = np.zeros_like(guessed)
        chosen[self.offsets] = True
        for start, alternatives in zip(self.offsets[:-1], self.alternatives, strict=True):
            agreement = [(guessed[start:][cuts] - 0.5).sum() for cuts in alternatives]
            chosen[start:][alternatives[int(np.argmax(agreement))]] = True
        return chosen
