"""Labelled words, found among the training words, with their cuts as positions."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import Indices, offsets_of
from .._core.strings import StringTable
from .training_words import TrainingJob
from .word_arrays import Cuts, WordArrays


@dataclass(frozen=True)
class LabelledWords:
    """Positions are those of `words.take(indices)`."""

    indices: Indices
    offsets: Indices
    alternatives: list[list[list[int]]]

    @classmethod
    def of(cls, job: TrainingJob) -> "LabelledWords":
        normalizer, words = job.rules.normalizer, WordArrays.of(job.words)
        by_key: dict[str, list[list[int]]] = {}
        for word, analyses in sorted(job.annotations.items()):
            known = by_key.setdefault(normalizer.fold(word), [])
            known += (cuts for cuts in map(normalizer.atom_cuts, analyses) if cuts not in known)
        found = np.zeros(0, np.int32)
        if by_key:
            found = words.number(StringTable(by_key), words.offsets[:-1], words.offsets[1:], False)
        indices, alternatives = np.flatnonzero(found >= 0), list(by_key.values())
        return cls(
            indices, offsets_of(words.lengths[indices]), [alternatives[i] for i in found[indices]]
        )

    def mean_cuts(self) -> NDArray[np.float32]:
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
