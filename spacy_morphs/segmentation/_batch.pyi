from .._core.arrays import Float32s, Int32s, Int64s, UInt8s, UInt32s
from .._core.strings import StringTable
from .._core.trie import Trie
from ._decoder import EdgeModel

def best_cuts(
    model: EdgeModel, atoms: UInt32s, constraints: UInt8s, offsets: Int64s, cuts: UInt8s
) -> None:
    """Write 1 where each word's best morphs end."""

def cut_probabilities(
    model: EdgeModel, atoms: UInt32s, constraints: UInt8s, offsets: Int64s, found: Float32s
) -> None: ...
def number_slices(
    table: StringTable, atoms: UInt32s, starts: Int64s, stops: Int64s, add: bool
) -> Int32s: ...
def number_pairs(table: StringTable, firsts: Int32s, seconds: Int32s, add: bool) -> Int32s: ...
def best_matches(trie: Trie, scores: Float32s, atoms: UInt32s, offsets: Int64s) -> Float32s:
    """By position: the top scores of the strings that end there, start there and run across it.

    `scores` has a row for each string. A string that is the whole word does not count.
    """

def count_occurrences(
    trie: Trie, atoms: UInt32s, offsets: Int64s, weights: Int64s, totals: Int64s
) -> None:
    """Add each word's weight, once, to the total of every string that lies within it."""
