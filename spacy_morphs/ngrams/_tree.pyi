from typing import final

from .._core.arrays import Float32s, Float64s, Int32s

_Integers = Int32s

@final
class NgramTree:
    """A text here is whole sentences of units below `n_units`. One thread owns a tree."""

    def __init__(self, corpus: _Integers, n_units: int, unknown_weight: float) -> None:
        """The unigrams of the corpus.

        Below them every unit has weight 1, but <unk>. Its weight must be 1 if the corpus has it.
        """
    def __len__(self) -> int: ...
    @property
    def order(self) -> int: ...
    @property
    def order_starts(self) -> list[int]:
        """The first node of each order from 0, and then the number of nodes."""
    def arrays(self) -> tuple[_Integers, _Integers, _Integers, _Integers]:
        """By node: its first child (and one more at the end), last unit, suffix and count."""
    def estimates(self) -> tuple[Float32s, Float32s]:
        """By node: its probability, and its back-off weight as a history."""
    def counts_of_counts(self, order: int) -> list[int]:
        """How many n-grams of this order have a continuation count of 1, 2, 3 and 4."""
    def smooth(self, discounts: Float64s) -> None:
        """Work out the probabilities. This must follow every change."""
    def grow(self, threshold: float, promise: float) -> int:
        """Add the next order, all of it if `threshold` is 0. Returns how many n-grams came.

        Each repeat of an n-gram is credited with `promise` bits beyond what it gains.
        """
    def stop_growing(self) -> None: ...
    def losses(self) -> Float32s:
        """For each n-gram above order 1, about the least threshold that would prune it."""
    def prune(self, threshold: float, most: int) -> int:
        """Remove up to `most` n-grams that are worth at most `threshold` nats. Returns how many."""
    def absorb(self, text: _Integers) -> None:
        """Count more text, without adding n-grams."""
    def trace(self, text: _Integers) -> tuple[_Integers, Float64s, _Integers, _Integers, _Integers]:
        """The history of each row, and the fields of a `Trace`."""
