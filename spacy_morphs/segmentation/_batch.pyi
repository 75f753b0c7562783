import numpy as np
from numpy.typing import NDArray

from .._core.strings import StringTable
from .._core.trie import Trie
from ._decoder import EdgeModel

def best_cuts(
    model: EdgeModel,
    atoms: NDArray[np.uint32],
    constraints: NDArray[np.uint8],
    offsets: NDArray[np.int64],
    cuts: NDArray[np.uint8],
) -> None:
    """Write 1 where each word's best morphs end."""

def cut_probabilities(
    model: EdgeModel,
    atoms: NDArray[np.uint32],
    constraints: NDArray[np.uint8],
    offsets: NDArray[np.int64],
    found: NDArray[np.float32],
) -> None: ...
def number_slices(
    table: StringTable,
    atoms: NDArray[np.uint32],
    starts: NDArray[np.int64],
    stops: NDArray[np.int64],
    add: bool,
) -> NDArray[np.int32]: ...
def number_pairs(
    table: StringTable, firsts: NDArray[np.int32], seconds: NDArray[np.int32], add: bool
) -> NDArray[np.int32]: ...
def best_matches(
    trie: Trie, scores: NDArray[np.float32], atoms: NDArray[np.uint32], offsets: NDArray[np.int64]
) -> NDArray[np.float32]:
    """By position: the top scores of the strings that end there, start there and run across it.

    `scores` has a row for each string. A string that is the whole word does not count.
    """

def count_occurrences(
    trie: Trie,
    atoms: NDArray[np.uint32],
    offsets: NDArray[np.int64],
    weights: NDArray[np.int64],
    totals: NDArray[np.int64],
) -> None:
    """Add each word's weight, once, to the total of every string that lies within it."""
