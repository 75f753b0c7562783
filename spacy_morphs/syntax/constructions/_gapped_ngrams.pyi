from typing import final

from ..._core.arrays import Float32s, Float64s, Int32s, Int64s, UInt8s, UInt32s

@final
class GappedNgrams:
    def __init__(
        self, text: UInt32s, roles: UInt8s, min_count: int, max_length: int, slots: bool
    ) -> None: ...
    def __len__(self) -> int: ...
    def words(self) -> tuple[UInt32s, Int32s]:
        """The atoms of each n-gram, padded with 0, and its length."""
    def parts(self, weights: Float32s | None = None) -> Float64s:
        """The count of each n-gram, and of its two parts where their product is largest.

        With `weights`, each place counts for its weight.
        """
    def count_pauses(self, chosen: Int64s) -> Int64s:
        """How often a pause comes before each of these n-grams, and how often after it."""
