"""Types of arrays, and the operations on them that several subjects use."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

UInt8s = NDArray[np.uint8]
UInt32s = NDArray[np.uint32]
Int32s = NDArray[np.int32]
Int64s = NDArray[np.int64]
Float32s = NDArray[np.float32]
Float64s = NDArray[np.float64]
Flags = NDArray[np.bool_]
Numbers = NDArray[Any]
_SLICE = 1 << 20  # NumPy widens an index to 64 bits, so a large one goes in slices


def ranges(starts: Int64s, lengths: Int64s) -> Int64s:
    """The numbers of many ranges, end to end."""
    return np.arange(lengths.sum()) + np.repeat(starts - np.cumsum(lengths) + lengths, lengths)


def offsets_of(lengths: Int64s) -> Int64s:
    return np.concatenate([[0], np.cumsum(lengths)])


def examples_of(numbers: Int32s, size: int) -> Int64s:
    """For each number below `size`, an index at which it occurs, or 0 if it does not."""
    examples = np.zeros(size, np.int64)
    examples[numbers] = np.arange(len(numbers))
    return examples


def shuffled(items: Int64s, lots: "np.random.PCG64") -> Int64s:
    """By the raw stream, which NumPy keeps the same from version to version."""
    return items[np.argsort(lots.random_raw(len(items)), kind="stable")]


def to_text(atoms: NDArray[np.integer]) -> str:
    return str(np.ascontiguousarray(atoms, "<u4").data, "utf-32-le", "surrogatepass")


def to_atoms(text: str) -> UInt32s:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def renumber(text: NDArray[np.integer[Any]], numbers: NDArray[np.integer[Any]]) -> None:
    for start in range(0, len(text), _SLICE):
        text[start : start + _SLICE] = numbers.take(text[start : start + _SLICE])


def count_numbers(text: NDArray[np.integer[Any]], size: int | None = None) -> Int64s:
    size = int(text.max()) + 1 if size is None else size
    counts = np.zeros(size, np.int64)
    for start in range(0, len(text), _SLICE):
        counts += np.bincount(text[start : start + _SLICE], minlength=size)
    return counts


def logistic(x: NDArray[np.floating]) -> Float64s:
    return 0.5 + 0.5 * np.tanh(np.asarray(x, np.float64) / 2)
