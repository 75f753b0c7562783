from collections.abc import Iterable
from typing import final

import numpy as np
from numpy.typing import NDArray

from ..._core.strings import StringTable
from ...text._normalizer import Normalizer
from .._word_list import WordList

def baseline_cost(
    morph_counts: NDArray[np.int64],
    letter_counts: NDArray[np.int64],
    n_words: float,
    corpus_weight: float,
) -> float: ...

@final
class BaselineTrainer:
    """Learns from the first `len(weights)` words, which start whole. Weights are positive."""

    corpus_weight: float
    annotation_weight: float
    def __init__(
        self, words: WordList, weights: NDArray[np.int64], corpus_weight: float, seed: int
    ) -> None: ...
    @property
    def n_parts(self) -> int:
        """How many visits make an epoch."""
    @property
    def n_morphs(self) -> int: ...
    @property
    def n_tokens(self) -> int: ...
    @property
    def cost(self) -> float: ...
    def visit(self, start: int, stop: int, viterbi: bool) -> None:
        """Reconsider a range of parts. Starting from 0 opens a new epoch."""
    def start_from(self, atoms: NDArray[np.uint32], cuts: NDArray[np.uint8]) -> None:
        """Adopt earlier analyses. Before each atom and at the end: 1 for a cut, 2 between parts."""
    def cuts(self) -> NDArray[np.uint8]:
        """Beside the word list's constraints: 1 where a morph starts, and after the last word."""
    def lexicon(self) -> tuple[StringTable, NDArray[np.int64]]: ...
    def register(self, normalizer: Normalizer, morphs: list[str]) -> NDArray[np.int32]:
        """Number some strings. One with a forced cut inside can be no morph, and gets -1."""
    def morph_counts(self, indices: NDArray[np.int32]) -> NDArray[np.int64]: ...
    def set_labels(self, indices: NDArray[np.int32], uses: Iterable[int], n_words: float) -> None:
        """Say how often the chosen analyses of the labelled words use each morph."""
