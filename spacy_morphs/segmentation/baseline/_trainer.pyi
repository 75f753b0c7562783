from collections.abc import Iterable
from typing import final

from ..._core.arrays import Int32s, Int64s, UInt8s, UInt32s
from ..._core.strings import StringTable
from ...text._normalizer import Normalizer
from .._word_list import WordList

def baseline_cost(
    morph_counts: Int64s, letter_counts: Int64s, n_words: float, corpus_weight: float
) -> float: ...

@final
class BaselineTrainer:
    """Learns from the first `len(weights)` words, which start whole. Weights are positive."""

    corpus_weight: float
    annotation_weight: float
    def __init__(
        self, words: WordList, weights: Int64s, corpus_weight: float, seed: int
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
    def start_from(self, atoms: UInt32s, cuts: UInt8s) -> None:
        """Adopt earlier analyses. Before each atom and at the end: 1 for a cut, 2 between parts."""
    def cuts(self) -> UInt8s:
        """Beside the word list's constraints: 1 where a morph starts, and after the last word."""
    def lexicon(self) -> tuple[StringTable, Int64s]: ...
    def register(self, normalizer: Normalizer, morphs: list[str]) -> Int32s:
        """Number some strings. One with a forced cut inside can be no morph, and gets -1."""
    def morph_counts(self, indices: Int32s) -> Int64s: ...
    def set_labels(self, indices: Int32s, uses: Iterable[int], n_words: float) -> None:
        """Say how often the chosen analyses of the labelled words use each morph."""
