from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class Sampler:
    """`strings[first_strings[i] + n - 1]` numbers the n atoms that end with atom i.

    `counts`, by string and state, holds any prior counts and is kept up to date in place.
    `length_weights`, by length and state, already includes the concentrations.
    """

    def __init__(
        self,
        letter_weights: NDArray[np.float64],
        constraints: NDArray[np.uint8],
        offsets: NDArray[np.int64],
        strings: NDArray[np.int32],
        first_strings: NDArray[np.int64],
        counts: NDArray[np.float32],
        length_weights: NDArray[np.float64],
        concentrations: NDArray[np.float64],
        transition_factors: NDArray[np.float64],
        seed: int,
    ) -> None: ...
    def sweep(self, start: int, stop: int) -> None:
        """Draw new analyses for a range of words."""
    def state_counts(self) -> NDArray[np.float64]: ...
    def transitions(self) -> NDArray[np.float64]: ...
