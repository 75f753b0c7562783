from typing import final

from ..._core.arrays import Float32s, Float64s, Int32s, Int64s, UInt8s

@final
class Sampler:
    """`strings[first_strings[i] + n - 1]` numbers the n atoms that end with atom i.

    `counts`, by string and state, holds any prior counts and is kept up to date in place.
    `length_weights`, by length and state, already includes the concentrations.
    """

    def __init__(
        self,
        letter_weights: Float64s,
        constraints: UInt8s,
        offsets: Int64s,
        strings: Int32s,
        first_strings: Int64s,
        counts: Float32s,
        length_weights: Float64s,
        concentrations: Float64s,
        transition_factors: Float64s,
        seed: int,
    ) -> None: ...
    def sweep(self, start: int, stop: int) -> None:
        """Draw new analyses for a range of words."""
    def state_counts(self) -> Float64s: ...
    def transitions(self) -> Float64s: ...
