import numpy as np
from numpy.typing import NDArray

def held_out_cost(
    discounts: NDArray[np.float64],
    tallies: NDArray[np.float64],
    lengths: NDArray[np.int32],
    rows: NDArray[np.int32],
    continuations: NDArray[np.int32],
    uniform: float,
) -> tuple[float, NDArray[np.float64]]:
    """In nats, for a `Trace` whose tallies are divided by their total. The last is 1 / total."""
